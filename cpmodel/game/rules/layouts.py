"""`boxes` and `regions`: the two rules that replace the usual boxes.

They become a `Layout` and not a `Rule`, because the other rules are read against the layout. Like a family,
each function here refuses bad input with a ValueError.
"""

import re
from collections import Counter

from cpmodel.game.geometry import ALL_SIZES, SIZE_OF_AREA, geometry_of
from cpmodel.game.layout import Layout

LAYOUT_USAGES = {"boxes": "boxes 3x2|none", "regions": "regions AAABCABB..."}


def size_of_layout(name: str, text: str) -> int | None:
    """Return the only size that a layout fits, or None for `boxes none`, which fits all.

    Args:
        name: "boxes" or "regions".
        text: The rest of the rule, in lower case.
    """
    argument = _run_together(text)
    if name == "regions":
        if len(argument) not in SIZE_OF_AREA:
            raise ValueError(f"it needs a character for each cell, and no board has {len(argument)} cells")
        return SIZE_OF_AREA[len(argument)]
    if argument == "none":
        return None
    height, width = _box_shape(argument)
    if height * width not in ALL_SIZES:
        raise ValueError(f"a box has {ALL_SIZES[0]} to {ALL_SIZES[-1]} cells, not {height * width}")
    return height * width


def read_layout(name: str, text: str, size: int) -> Layout:
    """Return the layout that a rule states.

    Args:
        name: "boxes" or "regions".
        text: The rest of the rule, in lower case.
        size: The board's size, which the layout must fit.
    """
    geometry = geometry_of(size)
    stated_size = size_of_layout(name, text)
    if stated_size is None:
        return Layout(geometry, box=None, regions=(), text="boxes none")
    if stated_size != size:
        raise ValueError(f"it is for a {geometry_of(stated_size)} board, but this one is {geometry}")

    argument = _run_together(text)
    if name == "boxes":
        height, width = _box_shape(argument)
        return Layout.of_boxes(geometry, height, width)._replace(text=f"boxes {height}x{width}")

    # A region's name must stay one character, though the capital of ß is SS.
    region_names = [character.upper()[0] for character in argument]
    for region_name, cell_count in Counter(region_names).items():
        if cell_count != size:
            raise ValueError(f"each region needs {size} cells, but region {region_name!r} has {cell_count}")
    return Layout.of_region_names(geometry, region_names)._replace(text=f"regions {''.join(region_names)}")


def _run_together(text: str) -> str:
    """Remove spaces and commas, which people may put between a jigsaw's rows or around the x of a box."""
    return re.sub(r"[\s,]", "", text)


def _box_shape(argument: str) -> tuple[int, int]:
    """Return the height and the width in a word such as "3x2"."""
    match = re.fullmatch("([0-9]{1,2})[x×]([0-9]{1,2})", argument)
    if match is None:
        raise ValueError("it takes a box's rows and columns, or none")
    height, width = map(int, match.groups())
    return height, width
