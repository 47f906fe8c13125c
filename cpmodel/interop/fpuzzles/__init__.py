"""The JSON of f-puzzles, which SudokuPad takes too, and the links that carry it.

    {
      "size": 4,
      "grid": [[{"value": 1, "given": true}, {}, {}, {}], ...],
      "antiking": true,
      "killercage": [{"cells": ["R1C2", "R1C3"], "value": "5"}],
      "thermometer": [{"lines": [["R2C1", "R3C1", "R4C1"]]}]
    }

Each kind of rule has a *key*. Its value is either true, for a *switch*, or a list of *items*, such as one for
each cage. Other keys hold *drawings*, which mean something only to a person. A clue outside the board stands
in a cell such as R0C2. A link holds the JSON, packed by `lz_string`.

`read` and `write` deal with a whole puzzle, and `read_items` and `write_items` with its single rules.
`read_neighbours` reads the rules that depend on other marks, and `left_out` lists what reading passes over.
`drawings` and `looks` draw what a page would not. `captions` puts the rules in words, and names the cells of
those that `clutter` finds hard to make out.
"""
