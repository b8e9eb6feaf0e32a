#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n, m, k = 0;
    char **rows = NULL;
    while (scanf("%d %d", &n, &m) == 2 && n != 0) {
        rows = realloc(rows, n * sizeof(char *));
        int **counts = malloc(n * sizeof(int *));
        for (int i = 0; i < n; i++) {
            rows[i] = malloc(m + 1);
            counts[i] = calloc(m, sizeof(int));
            scanf("%s", rows[i]);
        }
        for (int i = 0; i < n; i++)
            for (int j = 0; j < m; j++)
                for (int a = i - 1; a <= i + 1; a++)
                    for (int b = j - 1; b <= j + 1; b++)
                        if (a >= 0 && a < n && b >= 0 && b < m) counts[a][b] += rows[i][j] == '*';
        if (k++ > 0) printf("\n");
        printf("Field #%d:\n", k);
        for (int y = 0; y < n; y++) {
            int *count = counts[y];
            for (char *at = rows[y]; *at; at++, count++) putchar(*at == '*' ? '*' : '0' + *count);
            putchar('\n');
            free(rows[y]);
            free(counts[y]);
        }
        free(counts);
    }
    free(rows);
    return 0;
}
