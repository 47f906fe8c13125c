"""Solving as a person does, for ratings and hints.

A technique is a function that takes a `Position` and yields each `Deduction` that it finds there. Start with
`position`, and then `catalogue`, which lists the techniques and applies them.

The words are those of Sudoku players. A *candidate* is a digit that an empty cell may still take, and that
cell is a *place* for the digit. Two cells *see* each other, or are *peers*, if they must differ.
"""
