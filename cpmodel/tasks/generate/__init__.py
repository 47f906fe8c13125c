"""`generate`: many distinct grids. CP-SAT finds a few *base* grids, and their symmetries give the rest.

`generating` checks a request, `bases` finds the bases, and `expansion` turns them into pages of grids by the
`symmetries`. Then `generating` makes boards of the pages, or `saving` writes them as text. The section
"Generation" of docs/model.md shows why no grid comes twice.
"""
