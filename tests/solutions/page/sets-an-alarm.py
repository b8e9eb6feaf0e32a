import signal
signal.alarm(60)

def solve(g, n, m):
    out = []
    for i in range(n):
        row = ""
        for j in range(m):
            if g[i][j] == "*":
                row += "*"
                continue
            c = 0
            for a in range(max(0, i - 1), min(n, i + 2)):
                for b in range(max(0, j - 1), min(m, j + 2)):
                    if g[a][b] == "*":
                        c += 1
            row += str(c)
        out.append(row)
    return out

k = 0
while True:
    n, m = map(int, input().split())
    if n == 0 and m == 0:
        break
    g = [input().strip() for _ in range(n)]
    k += 1
    if k > 1:
        print("")
    print(f"Field #{k}:")
    print("\n".join(solve(g, n, m)))
