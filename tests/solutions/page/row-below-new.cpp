#include <iostream>
using namespace std;

int main() {
    ios::sync_with_stdio(false); cin.tie(NULL);
    int n, m, k = 0;
    while (cin >> n >> m && (n || m)) {
        char **g = new char *[n];
        for (int i = 0; i < n; i++) cin >> (g[i] = new char[m + 1]);
        if (k++) cout << endl;
        cout << "Field #" << k << ":" << endl;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                if (g[i][j] == '*') { cout << '*'; continue; }
                int c = 0;
                for (int a = i - 1; a <= i + 1; a++)
                    for (int b = j - 1; b <= j + 1; b++)
                        if (a >= 0 && b >= 0 && b < m && g[a][b] == '*') c++;
                cout << c;
            }
            cout << endl;
        }
    }
    return 0;
}
