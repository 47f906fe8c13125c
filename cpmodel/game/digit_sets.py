"""Sets of digits as bit masks: bit d - 1 stands for the digit d, so 0b1001 is {1, 4}."""

from collections.abc import Iterable
from functools import lru_cache


def mask_of(digits: Iterable[int]) -> int:
    return sum(1 << digit - 1 for digit in digits)


@lru_cache(maxsize=4096)
def digits_in(mask: int) -> tuple[int, ...]:
    return tuple(digit for digit in range(1, mask.bit_length() + 1) if mask >> digit - 1 & 1)
