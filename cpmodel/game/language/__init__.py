"""The language of `where` and of objectives: a small part of Python, worked out by our own code.

Rules come in files from other people, so nothing here is ever handed to `eval`. A text passes through these:

    syntax       Python's own parser makes a syntax tree.
    unrolling    That is checked, and becomes a tree of `terms` with no groups or generators left in it.
    conditions   A condition is split into parts, and each part becomes primitives: by `sums` if it is
                 linear, by `truth_tables` if it has few cells, and otherwise by `folding`.
    objectives   An objective becomes a table of values.

`operations` is the only place that says what an operation means, and `work` limits the effort.
"""
