"""A tight form for the rules in which one cell's digit says where another digit stands.

`index` and `numbered-room` are such rules. In general they only say: if the pointer holds p, then cell number
p holds the digit. But a house holds that digit just once, so there the converse is true as well, and the
search can prune in both directions.
"""

from collections.abc import Sequence

from cpmodel.game.diagrams import Arc, Diagram, Layers
from cpmodel.game.primitives import AllowedDigits, Primitive


def pointer_in_house(house: Sequence[int], pointer: int, target_digit: int) -> list[Primitive]:
    """Return primitives which say that the pointer holds p if and only if cell number p holds the target.

    Args:
        house: The cells of a house, in the order in which they are numbered from 1.
        pointer: The one among them whose digit says where the target stands.
        target_digit: The digit that it points to.
    """
    size = len(house)
    primitives: list[Primitive] = []
    for position, cell in enumerate(house, 1):
        if cell == pointer:
            # The pointer points to itself if and only if it holds the target.
            allowed = [
                digit for digit in range(1, size + 1) if (digit == position) == (digit == target_digit)
            ]
            primitives.append(AllowedDigits(cell, frozenset(allowed)))
        else:
            primitives.append(Diagram((pointer, cell), _both_or_neither(position, target_digit, size)))
    return primitives


def _both_or_neither(first_digit: int, second_digit: int, size: int) -> Layers:
    """Return the layers of a diagram in which two cells each hold their given digit, or neither does."""
    every_digit = (1 << size) - 1
    first_bit = 1 << (first_digit - 1)
    second_bit = 1 << (second_digit - 1)
    top = bottom = 0
    both, neither = 0, 1  # These are the two nodes between the layers.
    upper_arcs = (Arc(top, first_bit, both), Arc(top, every_digit & ~first_bit, neither))
    lower_arcs = (Arc(both, second_bit, bottom), Arc(neither, every_digit & ~second_bit, bottom))
    return upper_arcs, lower_arcs
