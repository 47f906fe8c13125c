"""The strings of Interactive Sudoku Solver (ISS).

A string is a series of items. An item is a dot, a name, and any arguments, each with a tilde before it:

    .Shape~4x4.Cage~5~R1C2~R1C3.AntiKing.~R1C1_1

This is a 4×4 board with the rules `cage 5 r1c2 r1c3` and `anti-king`. An item with no name gives a cell's
digits, so r1c1 holds 1. In a cell's name, the row and the column are one character each, with letters
after 9: RbC1 is r11c1. An outside clue numbers its row or column in decimal, as R11. A board is 9×9 unless it
has a `Shape`, and it has boxes unless it has `NoBoxes` or its size is prime.
"""
