"""`suits_simplex`: where the multipliers for a bound come from."""

from enum import Enum, auto


class Purpose(Enum):
    GUIDE_A_SOLVE = auto()
    START_A_PROOF = auto()
    BE_EXACT = auto()


def suits_simplex(size: int, purpose: Purpose) -> bool:
    """Whether multipliers come from the simplex method. Otherwise they come from Sinkhorn scaling.

    That is far faster on a large board, where one LP can take minutes. But it loads NumPy, sees only the
    houses, and stops a little above the LP's bound.
    """
    return size <= {Purpose.GUIDE_A_SOLVE: 9, Purpose.START_A_PROOF: 12, Purpose.BE_EXACT: 16}[purpose]
