#include <iostream>
#include <string>
using namespace std;

int main() {
    int n, m, k = 0;
    while (cin >> n >> m && n > 0) {
        cin.ignore(numeric_limits<streamsize>::max(), '\n');
        string rows[100];
        for (int i = 0; i < n; i++) getline(cin, rows[i]);
        if (k++ > 0) cout << "\n";
        cout << "Field #" << k << ":\n";
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                char count = '0';
                for (int a = i - 1; a <= i + 1; a++)
                    for (int b = j - 1; b <= j + 1; b++)
                        if (a >= 0 && a < n && b >= 0 && b < m) count += rows[a][b] == '*';
                cout << (rows[i][j] == '*' ? '*' : count);
            }
            cout << "\n";
        }
    }
}
