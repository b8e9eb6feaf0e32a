number = 0
while True:
    rows, columns = map(int, input().split())
    if rows == 0:
        break
    field = [input() for _ in range(rows)]
    number += 1
    if number > 1:
        print()
    print(f"Field #{number}:")
    for r in range(rows):
        line = ""
        for c in range(columns):
            count = 0
            for y in (r - 1, r, r + 1):
                for x in (c - 1, c, c + 1):
                    if 0 <= y < rows and 0 <= x < columns and field[y][x] == "*":
                        count += 1
            line += "*" if field[r][c] == "*" else str(count)
        print(line)
