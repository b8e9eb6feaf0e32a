package kata.mines;

import java.io.*;
import java.util.*;

public class MineSweeper {
    static char[][] solve(char[][] in) {
        char[][] out = new char[in.length][in[0].length];
        for (char[] row : out) Arrays.fill(row, '0');
        for (int y = 0; y < in.length; y++)
            for (int x = 0; x < in[y].length; x++)
                if (in[y][x] == '*') {
                    out[y][x] = '*';
                    for (int p = Math.max(y - 1, 0); p <= Math.min(y + 1, in.length - 2); p++)
                        for (int q = Math.max(x - 1, 0); q <= Math.min(x + 1, in[y].length - 1); q++)
                            if (out[p][q] != '*') out[p][q]++;
                }
        return out;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        System.out.println("Enter the fields");
        StringBuilder text = new StringBuilder();
        for (int k = 1; ; k++) {
            String header = reader.readLine();
            if (header.equals("0 0")) break;
            char[][] in = new char[Integer.parseInt(header.split(" ")[0])][];
            for (int y = 0; y < in.length; y++) in[y] = reader.readLine().toCharArray();
            text.append(k > 1 ? "\n" : "").append("Field #" + k + ":\n");
            for (char[] row : solve(in)) text.append(new String(row)).append("\n");
        }
        System.out.print(text);
    }
}
