"""Sets of small numbers, each held in one `int`: bit n is set if n is a member.

So 0b10110 is {1, 2, 4}. `a & b` is the intersection, `a | b` the union and `a & ~b` the difference. `1 << n`
is the set of n alone, and `a.bit_count()` is the number of members. If all of `b` is in `a`, then `a ^ b` is
their difference too, and is quicker to work out.

The loops below are the innermost ones of chains and contradictions. That is why each is written out in full,
with no call for each member.
"""

from collections.abc import Iterable, Mapping, Sequence


def set_of(numbers: Iterable[int]) -> int:
    """Return the set of these numbers."""
    bit_set = 0
    for number in numbers:
        bit_set |= 1 << number
    return bit_set


def contains(bit_set: int, number: int) -> bool:
    """Say whether a number is a member of a set."""
    return bool((bit_set >> number) & 1)


def highest_member(bit_set: int) -> int:
    """Return the highest member of a set that is not empty. This also unpacks a set with one member."""
    return bit_set.bit_length() - 1


def members_descending(bit_set: int) -> list[int]:
    """Return the members of a set from the highest down, which is the quicker order to find them in."""
    numbers = []
    while bit_set:
        highest = bit_set.bit_length() - 1
        numbers.append(highest)
        bit_set ^= 1 << highest
    return numbers


def members(bit_set: int) -> list[int]:
    """Return the members of a set from the lowest up."""
    return members_descending(bit_set)[::-1]


def entries_at(bit_set: int, table: Sequence[int]) -> list[int]:
    """Return `table[member]` for each member of `bit_set`, from the highest member down."""
    entries = []
    while bit_set:
        highest = bit_set.bit_length() - 1
        entries.append(table[highest])
        bit_set ^= 1 << highest
    return entries


def union_over(bit_set: int, table: Mapping[int, int]) -> int:
    """Return the union of the sets `table[member]`, over all the members of `bit_set`."""
    union = 0
    while bit_set:
        highest = bit_set.bit_length() - 1
        union |= table[highest]
        bit_set ^= 1 << highest
    return union
