"""`boxes` and `regions`: the two rules that replace the usual boxes. Each function may raise ValueError."""

import re
from collections import Counter

from cpmodel.game.geometry import ALL_SIZES, SIZE_OF_AREA, geometry_of
from cpmodel.game.layout import Layout

LAYOUT_USAGES = {"boxes": "boxes 3x2|none", "regions": "regions AAABCABB..."}


def _box(argument: str) -> tuple[int, int]:
    if not (match := re.fullmatch("([0-9]{1,2})[x×]([0-9]{1,2})", argument)):
        raise ValueError("it takes a box's rows and columns, or none")
    return int(match[1]), int(match[2])


def size_of_layout(name: str, argument: str) -> int | None:
    """The only size that the rule fits, or None if it fits all."""
    if name == "regions":
        if len(argument) not in SIZE_OF_AREA:
            raise ValueError(f"it needs a character for each cell, and no board has {len(argument)} cells")
        return SIZE_OF_AREA[len(argument)]
    if argument == "none":
        return None
    height, width = _box(argument)
    if height * width not in ALL_SIZES:
        raise ValueError(f"a box has {ALL_SIZES[0]} to {ALL_SIZES[-1]} cells, not {height * width}")
    return height * width


def read_layout(name: str, argument: str, size: int) -> Layout:
    geometry = geometry_of(size)
    if (own_size := size_of_layout(name, argument)) is None:
        return Layout(geometry, None, (), "boxes none")
    if own_size != size:
        raise ValueError(f"it is for a {geometry_of(own_size)} board, but this one is {geometry}")
    if name == "boxes":
        height, width = _box(argument)
        return Layout.of_boxes(geometry, height, width)._replace(text=f"boxes {height}x{width}")
    names = [character.upper()[0] for character in argument]
    for region, cells in Counter(names).items():
        if cells != size:
            raise ValueError(f"each region needs {size} cells, but region {region!r} has {cells}")
    return Layout.of_names(geometry, names)._replace(text=f"regions {''.join(names)}")
