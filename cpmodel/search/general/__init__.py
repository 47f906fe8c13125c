"""The general kernel: a small constraint solver that knows every primitive, and reduced costs too.

    network          the constraints as flat tables, which never change
    network_builder  makes those tables from a rule set
    state            everything that one search changes, above all the digits left to each cell
    propagators      the propagators of houses, pairs of cells, decision diagrams and reduced costs
    sums             the propagator of sums
    kernel           propagation to a fixed point, branching, and the loop of the search

One source runs in two ways. For short work, `GeneralSearch` runs it as plain Python, on lists. For long work,
`CompiledGeneralSearch` has Numba compile it, and gives it arrays. So `state`, `propagators`, `sums` and
`kernel` keep to what both allow: they have functions and no methods, they allocate nothing, and they import
neither NumPy nor Numba.

Effort is counted in *units of work*, of about one turn of an inner loop. Each propagator adds an estimate of
its own work. Budgets are stated in these units, so to change an estimate is to change where searches give up.
"""
