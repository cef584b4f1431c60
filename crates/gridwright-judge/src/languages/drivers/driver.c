/* Appended to a solution: reads a board, and prints what `solution` returns for it. */
#line 1 "driver"
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int **gridwright_board = NULL, *gridwright_row = NULL;
    size_t gridwright_height = 0, gridwright_width = 0;
    /* Every array has its exact size, so that a stray read cannot hide in spare room. */
    for (int gridwright_char; (gridwright_char = getchar()) != EOF;) {
        if (gridwright_char == '0' || gridwright_char == '1') {
            if (!gridwright_row) gridwright_width = 0;
            gridwright_row = realloc(gridwright_row, ++gridwright_width * sizeof *gridwright_row);
            gridwright_row[gridwright_width - 1] = gridwright_char - '0';
        } else if (gridwright_char == ']' && gridwright_row) {
            gridwright_board = realloc(gridwright_board, ++gridwright_height * sizeof(void *));
            gridwright_board[gridwright_height - 1] = gridwright_row;
            gridwright_row = NULL;
        }
    }
#if GRIDWRIGHT_PARAMETERS == 2
    long long gridwright_answer = solution(gridwright_board, gridwright_height);
#else
    long long gridwright_answer = solution(gridwright_board, gridwright_height, gridwright_width);
#endif
    printf("\036returned:%lld\n", gridwright_answer);
    return 0;
}
