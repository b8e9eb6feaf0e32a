using System;
class Sweeper {
    static int Bomb(string[] map, int y, int x) {
        return y >= 0 && y < map.Length && x >= 0 && x < map[y].Length && map[y][x] == '*' ? 1 : 0;
    }
    static void Main() {
        int number = 0;
        string line;
        while ((line = Console.ReadLine()) != "0 0") {
            var map = new string[int.Parse(line.Split(' ')[0])];
            for (int y = 0; y < map.Length; y++) map[y] = Console.ReadLine();
            if (number++ > 0) Console.WriteLine("\n");
            Console.WriteLine("Field #{0}:", number);
            for (int y = 0; y < map.Length; y++) {
                var text = "";
                int sum = 0;
                for (int x = 0; x < map[y].Length; x++) {
                    for (int k = 0; k < 9; k++) sum += Bomb(map, y + k / 3 - 1, x + k % 3 - 1);
                    text += map[y][x] == '*' ? "*" : sum.ToString();
                }
                Console.WriteLine(text);
            }
        }
    }
}
