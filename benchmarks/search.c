/* A plain contest solution: score every completion, always filling the cell with the fewest digits.
   It reads 9x9 boards as 81 numbers each, and prints each one's best score and number of completions. */
#include <stdio.h>

static int used[27], blanks[81], blank_count, best;
static long long completions;

static int box(int cell) { return 18 + cell / 27 * 3 + cell % 9 / 3; }
static int min(int a, int b) { return a < b ? a : b; }
static int weight(int cell) { return 6 + min(min(cell / 9, 8 - cell / 9), min(cell % 9, 8 - cell % 9)); }
static int free_digits(int cell) { return 511 & ~(used[cell / 9] | used[9 + cell % 9] | used[box(cell)]); }

static void toggle(int cell, int bit) {
    used[cell / 9] ^= bit;
    used[9 + cell % 9] ^= bit;
    used[box(cell)] ^= bit;
}

static void fill(int done, int score) {
    if (done == blank_count) {
        completions++;
        if (score > best) best = score;
        return;
    }
    int tightest = done, fewest = 10;
    for (int index = done; index < blank_count && fewest > 1; index++) {
        int count = __builtin_popcount(free_digits(blanks[index]));
        if (count < fewest) fewest = count, tightest = index;
    }
    int cell = blanks[tightest];
    blanks[tightest] = blanks[done];
    for (int rest = free_digits(cell); rest; rest &= rest - 1) {
        toggle(cell, rest & -rest);
        fill(done + 1, score + weight(cell) * __builtin_ffs(rest));
        toggle(cell, rest & -rest);
    }
    blanks[done] = blanks[tightest];
    blanks[tightest] = cell;
}

int main(void) {
    for (;;) {
        int score = 0, clashes = 0, digit;
        blank_count = 0, best = -1, completions = 0;
        for (int house = 0; house < 27; house++) used[house] = 0;
        for (int cell = 0; cell < 81; cell++) {
            if (scanf("%d", &digit) != 1) return 0;
            if (!digit) blanks[blank_count++] = cell;
            else if (free_digits(cell) >> (digit - 1) & 1) toggle(cell, 1 << (digit - 1));
            else clashes++;
            score += weight(cell) * digit;
        }
        if (!clashes) fill(0, score);
        printf("%d %lld\n", best, completions);
    }
}
