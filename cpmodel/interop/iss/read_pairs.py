"""Read ISS's items that apply a relation of the setter's own to pairs of cells.

    .Pair~KEY~_name~R1C1~R1C2~R1C3~~R5C5~R5C6

After the key come groups of cells, which are parted by an empty argument or by a name with `_` before it.
`Pair` relates each cell of a group to the next, and `PairX` relates every two. A name is only a label.
"""

from collections.abc import Callable, Iterator
from itertools import chain, combinations, groupby, islice, pairwise

from cpmodel.interop.iss.pair_keys import DigitPair, all_pairs, pairs_allowed_by
from cpmodel.interop.translation import Translation

PAIR_ITEMS = ("Pair", "PairX", "Binary", "BinaryX")

_PAIRS_PER_RULE = 400  # With more, a rule might be longer than is allowed.

# `Binary` and `BinaryX` are the older forms, whose alphabet has its last two characters the other way round.
_RESPELLING_OF_OLDER_KEYS = str.maketrans("-_", "_-")

# These families are one relation on each cell and the next, or on every two cells. The dots and `sum` are
# not among them, since they would free their cells from a `negative` rule, which a `Pair` doesn't.
_Families = dict[str, Callable[[int, int], bool]]
_FAMILIES_ON_LINES: _Families = {
    "thermo": lambda a, b: a < b,
    "slow-thermo": lambda a, b: a <= b,
    "equal": lambda a, b: a == b,
}
_FAMILIES_ON_SETS: _Families = {
    "different": lambda a, b: a != b,
    "nabner": lambda a, b: abs(a - b) > 1,
    "equal": lambda a, b: a == b,
}


def add_pair_item(translation: Translation, name: str, key: str, arguments: list[str]) -> None:
    """Add one of the `PAIR_ITEMS`, by its `name`, to a `translation`. The `arguments` follow its `key`."""
    size = translation.geometry.size
    if name.startswith("Binary"):
        key = key.translate(_RESPELLING_OF_OLDER_KEYS)
    allowed = pairs_allowed_by(key, size)
    relates_every_two = name.endswith("X")
    if relates_every_two and allowed != {(second, first) for first, second in allowed}:
        raise ValueError(f"the relation of its {name} must be the same both ways round")

    family = _family_with(allowed, _FAMILIES_ON_SETS if relates_every_two else _FAMILIES_ON_LINES, size)
    pairs_of_groups: list[Iterator[tuple[str, str]]] = []
    for group in _groups_of_cells(arguments):
        cells = [translation.checked_name(cell) for cell in group]
        if len(cells) < 2:
            raise ValueError(f"its {name} has {cells[0]} alone in a group, with no cell to pair it with")
        if family and len(set(cells)) == len(cells):
            translation.add_rule(family, *cells)
        else:
            pairs_of_groups.append(combinations(cells, 2) if relates_every_two else pairwise(cells))
    _add_conditions(translation, _condition_template(allowed, size), chain.from_iterable(pairs_of_groups))


def _add_conditions(translation: Translation, template: str, pairs: Iterator[tuple[str, str]]) -> None:
    """Add as few `where` rules as will apply a condition to all these pairs of cells."""
    while batch := list(islice(pairs, _PAIRS_PER_RULE)):
        if len(batch) == 1:
            [(first, second)] = batch
            translation.add_rule("where", template.format(first=first, second=second))
        else:
            listed = ", ".join(f"({first}, {second})" for first, second in batch)
            translation.add_rule(
                f"where all({template.format(first='a', second='b')} for a, b in [{listed}])"
            )


def _groups_of_cells(arguments: list[str]) -> list[list[str]]:
    runs = groupby(arguments, key=lambda argument: argument == "" or argument.startswith("_"))
    return [list(run) for is_separator, run in runs if not is_separator]


def _family_with(allowed: set[DigitPair], families: _Families, size: int) -> str | None:
    """Return the family whose relation allows just these pairs of digits, if there is one."""
    for family, relation in families.items():
        if allowed == {pair for pair in all_pairs(size) if relation(*pair)}:
            return family
    return None


def _condition_template(allowed: set[DigitPair], size: int) -> str:
    """Return a condition that reads two digits as one number, as in "10 * {first} + {second} in [13, 26]".

    It lists the pairs that are allowed or those that are not, whichever are fewer.
    """
    forbidden = set(all_pairs(size)) - allowed
    if not allowed:
        return "{first} + {second} < 0"
    if not forbidden:
        return "{first} + {second} > 0"
    operator, listed = ("in", allowed) if len(allowed) <= len(forbidden) else ("not in", forbidden)
    base = 10 if size <= 9 else 100
    numbers = sorted(base * first + second for first, second in listed)
    return f"{base} * {{first}} + {{second}} {operator} {numbers}"
