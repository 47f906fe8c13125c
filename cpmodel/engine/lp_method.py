"""Choose how the LP relaxation is solved: by the simplex method, or approximately by Sinkhorn scaling.

Sinkhorn scaling is far faster on a large board, where the simplex method can take minutes over one LP. But
it loads NumPy, sees only the houses, and stops a little above the LP's bound.
"""

from enum import Enum, auto


class LpPurpose(Enum):
    """What the LP is wanted for. The more its exact value matters, the longer it is worth waiting."""

    GUIDE_A_SOLVE = auto()  # It bounds and guides the search for the best grid.
    START_A_PROOF = auto()  # It is the root of a certificate's tree, where a close bound often suffices.
    BE_EXACT = auto()  # Its value is reported, or it must see every rule, or a close bound has failed.


_LARGEST_SIZE_FOR_SIMPLEX = {LpPurpose.GUIDE_A_SOLVE: 9, LpPurpose.START_A_PROOF: 12, LpPurpose.BE_EXACT: 16}


def suits_simplex(size: int, purpose: LpPurpose) -> bool:
    """Return whether the simplex method is worth its time on a board of this size, for this purpose."""
    return size <= _LARGEST_SIZE_FOR_SIMPLEX[purpose]
