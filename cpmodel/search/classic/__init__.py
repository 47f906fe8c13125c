"""The classic kernel: a search by naked and hidden singles, for houses, cells that differ and allowed digits.

A *step*, which is this kernel's unit of work, takes the top state from a stack and fills in its singles.
Unless that ends in a dead end or a grid, it picks a choice and pushes two states: one that forbids the
choice, and above it one that makes it.

The kernel is written twice, with the same names for the same jobs: `place`, `forbid`, `place_clues`,
`propagate`, `branching_choice` and `advance`. The compiled form keeps a few machine words for each digit. The
form in Python keeps the whole board in one wide integer, a `Cover`, since Python pays more for the number of
operations than for their width.

One source for both would be slower. The table has CPU times at 9×9, relative to the form that would be
replaced, for the searches that make puzzles and for counts of 120 to 5,000 grids:

                                                                         puzzles   counts
    the compiled form's source, run in Python                                7.9   8.8 to 9.5
    the same, with one wide integer for each digit in place of words         2.8   4.5 to 4.7
    that again, tuned by hand for Python, so no longer one source            1.0   1.4 to 1.6
    `Cover` compiled, its propagation alone against whole compiled steps           1.4

The two forms must find the same grids in the same steps, or the moment of loading would decide where a search
gives up. Singles reach the same fixed point in any order, so it is the branching that has to agree, down to
its ties. The tests compare the two step by step.
"""
