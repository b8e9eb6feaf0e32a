H, W = map(int, input().split())
S = ["." * (W + 2)] + ["." + input() + "." for _ in range(H)] + ["." * (W + 2)]
for i in range(1, H + 1):
    line = ""
    for j in range(1, W + 1):
        around = S[i - 1][j - 1:j + 2] + S[i][j - 1:j + 2] + S[i + 1][j - 1:j + 2]
        line += "#" if S[i][j] == "#" else str(around.count("#"))
    print(line, "")
