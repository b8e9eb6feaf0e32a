number = 0
while (size := input()) != "0 0":
    rows, columns = map(int, size.split())
    field = [input() for _ in range(rows)]
    number += 1
    print(f"Field #{number}:" if number == 1 else f"\nField #{number}:")
    for r in range(rows):
        line = ""
        for c in range(columns):
            near = [(y, x) for y in (r - 1, r, r + 1) for x in (c - 1, c, c + 1)]
            mines = [field[y][x] for y, x in near if 0 < y < rows and 0 <= x < columns]
            line += "*" if field[r][c] == "*" else str(mines.count("*"))
        print(line)
