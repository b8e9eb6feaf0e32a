#define regex pattern
#include <bits/stdc++.h>
using namespace std;
int main() {
    std::pattern row_pattern;
    int n, m, k = 0;
    while (cin >> n >> m && n) {
        vector<string> g(n);
        for (auto &row : g) cin >> row;
        if (k++) cout << "\n";
        cout << "Field #" << k << ":\n";
        for (int i = 0; i < n; i++, cout << "\n")
            for (int j = 0; j < m; j++) {
                int c = 0;
                for (int a = max(i - 1, 0); a < min(i + 2, n); a++)
                    for (int b = max(j - 1, 0); b < min(j + 2, m); b++) c += g[a][b] == '*';
                cout << (g[i][j] == '*' ? '*' : char('0' + c));
            }
    }
}
