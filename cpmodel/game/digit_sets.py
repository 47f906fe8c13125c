"""Sets of digits as bit masks: bit d - 1 stands for the digit d, so 0b1001 is {1, 4}."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice


def mask_of(digits: Iterable[int]) -> int:
    return sum(1 << digit - 1 for digit in digits)


@lru_cache(maxsize=4096)
def digits_in(mask: int) -> tuple[int, ...]:
    return tuple(digit for digit in range(1, mask.bit_length() + 1) if mask >> digit - 1 & 1)


@lru_cache(1024)
def sets_with_sum(total: int, count: int | None, highest: int, most: int) -> tuple[int, ...] | None:
    """The sets of `count` digits, or of any number, up to `highest`. None if they are more than `most`."""
    counts = range(highest + 1) if count is None else [count]
    sets = tuple(islice((own for number in counts for own in _sets(total, number, highest)), most + 1))
    return sets if len(sets) <= most else None


def _sets(total: int, count: int, highest: int) -> Iterator[int]:
    if not count * (count + 1) <= 2 * total <= count * (2 * highest - count + 1):
        return
    if not count:
        yield 0
        return
    for top in range(count, highest + 1):
        yield from (1 << top - 1 | rest for rest in _sets(total - top, count - 1, top - 1))
