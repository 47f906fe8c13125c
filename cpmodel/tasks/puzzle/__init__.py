"""`puzzle`: boards of a stated kind, each cut from a random grid.

A request is checked and becomes a `PuzzleSpec` (`spec`). Then `making` runs attempts until it has enough
distinct boards. An attempt (`attempts`) draws one random grid, and hands it to the method for its kind:

    digging               one completion, by removing clues (with `quick_tests`)
    graded                one completion and a stated grade
    practice              one completion and a stated technique (with `fitting` and `goals`)
    variants              one completion under rules of its own (with `fitting` and `goals` too)
    families, killer      the drawing of those rules (with `figures`)
    jigsaw                the regions of a jigsaw, before any of the above
    several_completions   the kinds "open" and "unique-best"
    climbing              those two kinds, with a stated number of completions
    no_completion         the kinds "unsolvable" and "clashing"

All of them add and remove clues by whole `orbits`, so that the clues keep the symmetry that was asked for.
"""
