#include <stdio.h>
#include <string.h>
#define MAX 102
int hint[MAX][MAX];
char bomb[MAX][MAX];
void mark(int r, int c) {
    hint[r-1][c-1]++; hint[r-1][c]++; hint[r-1][c+1]++;
    hint[r][c-1]++;                   hint[r][c+1]++;
    hint[r+1][c-1]++; hint[r+1][c]++; hint[r+1][c+1]++;
}
int main(void) {
    int rows, cols, r, c, game = 0;
    char ch;
    while (scanf("%d%d", &rows, &cols) == 2 && rows + cols) {
        memset(hint, 0, sizeof hint);
        for (r = 1; r <= rows; r++)
            for (c = 1; c <= cols; c++) {
                scanf(" %c", &ch);
                bomb[r][c] = ch == '*';
                if (bomb[r][c]) mark(r, c);
            }
        volatile int density = cols / (rows - 1);
        if (game++) putchar('\n');
        printf("Field #%d:\n", game);
        for (r = 1; r <= rows; r++) {
            for (c = 1; c <= cols; c++)
                if (bomb[r][c]) printf("*"); else printf("%d", hint[r][c]);
            putchar('\n');
        }
    }
    return 0;
}
