"""The search for a board's *minlex* form: of all its images under symmetry, the first in lexical order.

`kernel` is the search, with one source that runs in Python and is compiled by Numba. `python_search` and
`compiled_search` give it its lists or arrays, and `finding` chooses between the two.
"""
