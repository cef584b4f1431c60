// Appended to a solution: reads a board, and prints what `solution` returns for it.
#line 1 "driver"
#undef int
#include <cstdio>
#include <type_traits>
#include <vector>

template <class Answer, class Board>
long long gridwright_call(Answer (*gridwright_function)(Board)) {
    typename std::decay<Board>::type gridwright_board;
    bool gridwright_in_row = false;
    for (int gridwright_char; (gridwright_char = std::getchar()) != EOF;) {
        if (gridwright_char == ']') gridwright_in_row = false;
        if (gridwright_char != '0' && gridwright_char != '1') continue;
        if (!gridwright_in_row) gridwright_board.emplace_back();
        gridwright_in_row = true;
        gridwright_board.back().push_back(gridwright_char - '0');
    }
    // A copy has no spare capacity, in which a stray read could hide.
    auto gridwright_exact = gridwright_board;
    return gridwright_function(gridwright_exact);
}

int main() {
    long long gridwright_answer = gridwright_call(solution);
    std::printf("\036returned:%lld\n", gridwright_answer);
}
