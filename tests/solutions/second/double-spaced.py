import sys
from collections import Counter
from itertools import count, product


def solve(rows):
    mines = {(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "*"}
    near = Counter((y + dy, x + dx) for y, x in mines for dy, dx in product((-1, 0, 1), repeat=2))
    return ["".join("*" if (y, x) in mines else str(near[y, x]) for x in range(len(row))) for y, row in enumerate(rows)]


lines = iter(sys.stdin.read().splitlines())
for number in count(1):
    height, width = map(int, next(lines).split())
    if height == 0:
        break
    rows = [next(lines) for _ in range(height)]
    if number > 1:
        print()
    print("Field #%d:" % number)
    for row in solve(rows):
        print(row + "\n")
