#include <iostream>
#include <string>
#include <vector>
struct Board {
    int h, w;
    std::string cells;
    int at(int y, int x) const { return y >= 0 && y < h && x >= 0 && x < w && cells[y * h + x] == '*'; }
    char show(int y, int x) const {
        if (at(y, x)) return '*';
        static const int dy[] = {-1, -1, -1, 0, 0, 1, 1, 1}, dx[] = {-1, 0, 1, -1, 1, -1, 0, 1};
        int total = 0;
        for (int k = 0; k < 8; ++k) total += at(y + dy[k], x + dx[k]);
        return '0' + total;
    }
};
int main() {
    Board b;
    for (int id = 1; std::cin >> b.h >> b.w && b.h; ++id) {
        b.cells.clear();
        for (int y = 0; y < b.h; ++y) { std::string row; std::cin >> row; b.cells += row; }
        std::cout << (id > 1 ? "\n" : "") << "Field #" << id << ":\n";
        for (int y = 0; y < b.h; ++y) {
            for (int x = 0; x < b.w; ++x) std::cout << b.show(y, x);
            std::cout << '\n';
        }
    }
}
