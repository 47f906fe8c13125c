"""The strings of Interactive Sudoku Solver (ISS)."""
