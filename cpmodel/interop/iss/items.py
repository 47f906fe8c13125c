"""Spell the items of ISS's strings, and their arguments."""

from collections.abc import Container, Iterable

from cpmodel.game.geometry import SYMBOLS
from cpmodel.game.rules.rule import Rule
from cpmodel.interop.iss.pair_keys import DigitPair, key_of


def item(name: str, *arguments: object) -> str:
    """Return the item with this `name` and these `arguments`, such as ".Cage~3~R1C1~R1C2"."""
    return "." + "~".join([name, *map(str, arguments)])


def given(cell: int, digits: Iterable[int], size: int) -> str:
    """Return the nameless item that restricts a `cell` of a board of this `size` to some `digits`."""
    joined_digits = joined(digits)
    if not joined_digits:  # An item must list a digit, but two that disagree leave none.
        return given(cell, [1], size) + given(cell, [2], size)
    return item("", f"{_cell_name(cell, size)}_{joined_digits}")


def joined(numbers: Iterable[int]) -> str:
    """Return the `numbers` as one argument, such as "2_4"."""
    return "_".join(map(str, numbers))


def symbol(index: int) -> str:
    """Return the character for a row, a column or a region, whose `index` counts from 0."""
    return SYMBOLS[index].lower()


def _cell_name(cell: int, size: int) -> str:
    row, column = divmod(cell, size)
    return f"R{symbol(row)}C{symbol(column)}"


def cell_names(cells: Iterable[int], size: int) -> list[str]:
    """Return the names of the `cells` of a board of this `size`, such as "R1Cb"."""
    return [_cell_name(cell, size) for cell in cells]


def pair_item(
    name: str, allowed_pairs: Container[DigitPair], groups: Iterable[Iterable[int]], rule: Rule
) -> str:
    """Return the item that restricts some `groups` of a `rule`'s cells to the `allowed_pairs` of digits.

    Its `name` is "Pair" or "PairX". ISS labels it with the rule's family.
    """
    joined_groups = "~~".join("~".join(cell_names(cells, rule.size)) for cells in groups)
    return item(name, key_of(allowed_pairs, rule.size), f"_{rule.name}", joined_groups)
