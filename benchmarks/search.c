/* A plain contest solution: score every completion, always filling the cell with the fewest candidates.
   It reads 9x9 boards as 81 numbers each, with 0 for a blank. For each it prints the best score, or -1 if
   there is no completion, and the number of completions.

   A set of digits is an int, in which the digit d is bit d - 1. */
#include <stdio.h>

enum {
    SIZE = 9,
    CELL_COUNT = SIZE * SIZE,
    HOUSE_COUNT = 3 * SIZE,
    ALL_DIGITS = (1 << SIZE) - 1,
    OUTER_RING_WEIGHT = 6
};

/* The digits that stand in each house. The rows come first, then the columns, and then the boxes. */
static int used[HOUSE_COUNT];
/* The board's blank cells. The search reorders them, so that those it has filled come first. */
static int blanks[CELL_COUNT];
static int blank_count;
static int best_score;
static long long completion_count;

static int row_house(int cell) { return cell / SIZE; }
static int column_house(int cell) { return SIZE + cell % SIZE; }

static int box_house(int cell) {
    int band = cell / (3 * SIZE);
    int stack = (cell % SIZE) / 3;
    return 2 * SIZE + 3 * band + stack;
}

static int bit_of(int digit) { return 1 << (digit - 1); }
static int count_digits(int digits) { return __builtin_popcount(digits); }
static int lowest_digit(int digits) { return __builtin_ffs(digits); }
static int lowest_bit(int digits) { return digits & -digits; }
static int without_lowest(int digits) { return digits & (digits - 1); }
static int min(int a, int b) { return a < b ? a : b; }

/* Return the cell's weight, which grows by 1 for each ring inward. */
static int weight(int cell) {
    int row = cell / SIZE;
    int column = cell % SIZE;
    return OUTER_RING_WEIGHT + min(min(row, SIZE - 1 - row), min(column, SIZE - 1 - column));
}

/* Return the digits that stand in none of the cell's houses. */
static int candidates(int cell) {
    return ALL_DIGITS & ~(used[row_house(cell)] | used[column_house(cell)] | used[box_house(cell)]);
}

/* Put a digit, given as its bit, into the cell's houses, or take it out again. */
static void toggle(int cell, int bit) {
    used[row_house(cell)] ^= bit;
    used[column_house(cell)] ^= bit;
    used[box_house(cell)] ^= bit;
}

/* Return the index in `blanks`, from `first` on, of the cell with the fewest candidates. A cell with one
   candidate or none is good enough, and ends the scan. */
static int most_constrained(int first) {
    int chosen = first;
    int fewest = SIZE + 1;
    for (int index = first; index < blank_count && fewest > 1; index++) {
        int count = count_digits(candidates(blanks[index]));
        if (count < fewest) {
            fewest = count;
            chosen = index;
        }
    }
    return chosen;
}

/* Try every way to fill the blanks after the first `filled_count`. `score` counts the cells so far. */
static void fill(int filled_count, int score) {
    if (filled_count == blank_count) {
        completion_count++;
        if (score > best_score) best_score = score;
        return;
    }
    /* The chosen cell leaves the list, and the first open one takes its place until this call returns. */
    int chosen = most_constrained(filled_count);
    int cell = blanks[chosen];
    blanks[chosen] = blanks[filled_count];
    for (int untried = candidates(cell); untried; untried = without_lowest(untried)) {
        toggle(cell, lowest_bit(untried));
        fill(filled_count + 1, score + weight(cell) * lowest_digit(untried));
        toggle(cell, lowest_bit(untried));
    }
    blanks[filled_count] = blanks[chosen];
    blanks[chosen] = cell;
}

/* Read the next board into `board`. Return 0 at the end of the input, and 1 otherwise. */
static int read_board(int board[CELL_COUNT]) {
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        if (scanf("%d", &board[cell]) != 1) return 0;
    }
    return 1;
}

/* Set `best_score` and `completion_count` for this board. */
static void solve(const int board[CELL_COUNT]) {
    blank_count = 0;
    best_score = -1;
    completion_count = 0;
    for (int house = 0; house < HOUSE_COUNT; house++) used[house] = 0;

    int clue_score = 0;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        int clue = board[cell];
        if (clue == 0) {
            blanks[blank_count++] = cell;
            continue;
        }
        if (!(candidates(cell) & bit_of(clue))) return; /* Two clues clash. */
        toggle(cell, bit_of(clue));
        clue_score += weight(cell) * clue;
    }
    fill(0, clue_score);
}

int main(void) {
    int board[CELL_COUNT];
    while (read_board(board)) {
        solve(board);
        printf("%d %lld\n", best_score, completion_count);
    }
    return 0;
}
