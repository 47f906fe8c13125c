"""The JSON of f-puzzles, which SudokuPad takes too, and the links that carry it."""
