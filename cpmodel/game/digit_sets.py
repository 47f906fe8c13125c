"""Sets of digits as bit masks: bit d - 1 stands for the digit d, so 0b1001 is {1, 4}."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice


def mask_of(digits: Iterable[int]) -> int:
    """Return the mask of some digits, which must all differ."""
    return sum(1 << (digit - 1) for digit in digits)


@lru_cache(maxsize=4096)
def digits_in(mask: int) -> tuple[int, ...]:
    """Return the digits of a mask, from the lowest to the highest."""
    return tuple(digit for digit in range(1, mask.bit_length() + 1) if mask & (1 << (digit - 1)))


@lru_cache(maxsize=1024)
def sets_with_sum(total: int, count: int | None, highest: int, most: int) -> tuple[int, ...] | None:
    """Return the masks of all the sets of digits with a given sum, or None if there are too many.

    Args:
        total: The sum of a set's digits.
        count: The number of digits in a set, or None for any number.
        highest: The highest digit that a set may hold.
        most: The greatest number of sets that the caller can use.
    """
    counts = range(highest + 1) if count is None else [count]
    all_sets = chain.from_iterable(_sets_of_count(total, digit_count, highest) for digit_count in counts)
    sets = tuple(islice(all_sets, most + 1))
    return sets if len(sets) <= most else None


def _sets_of_count(total: int, count: int, highest: int) -> Iterator[int]:
    """Yield the mask of each set of `count` digits up to `highest` that sum to `total`."""
    least_sum = count * (count + 1) // 2  # 1 + 2 + ... + count
    greatest_sum = least_sum + count * (highest - count)
    if not least_sum <= total <= greatest_sum:
        return
    if count == 0:
        yield 0
        return
    for top_digit in range(count, highest + 1):
        top_bit = 1 << (top_digit - 1)
        for lower_digits in _sets_of_count(total - top_digit, count - 1, top_digit - 1):
            yield top_bit | lower_digits
