"""The formats of other programs, with the reading and the writing of each side by side.

| format | read by | written by |
|---|---|---|
| f-puzzles and SudokuPad | `fpuzzles/read.py` | `fpuzzles/write.py` |
| Interactive Sudoku Solver | `iss/read.py` | `iss/write.py` |
| Killers, jigsaws, pencil marks and saved games | `cell_strings.py` | |
| MiniZinc | | `minizinc.py` |
| MPS and LP | | `mps.py` and `lp.py` |

A reader returns a `Translation`, which has the puzzle's clues and its rules as lines of our own language. A
writer takes a `Board` or, for MPS and LP, an `IntegerProgram`. The caller tells which format a text is in.
"""
