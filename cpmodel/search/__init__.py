"""Depth-first search for the completions of a board: in Python for short work, and compiled for long.

A caller states a `Query` and runs it with `DepthFirstSearch`. The inner loop is one of two kernels. The one
in `classic` is the faster, but only knows houses, cells that differ and allowed digits. The one in `general`
knows every primitive. Each has a form in Python and a compiled form, and `loading` decides when to change.
"""
