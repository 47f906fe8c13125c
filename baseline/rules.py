"""Read a board's rules from their text, and turn them into constraints.

A rule is one line: its name, perhaps an argument, and then cells, as in "cage 15 r1c1 r2c1-r2c3". The rules
`boxes` and `regions` give the board's layout, and are dealt with here. `families.py` has the meaning of all
the others.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from baseline.board import BOXES, parse_cell
from baseline.constraints import Constraints, Rule
from baseline.families import FAMILIES
from baseline.groups import straight_run
from baseline.where import SENTENCE

MAX_RULES = 2_000
MAX_RULE_LENGTH = 10_000
MAX_CELLS_NAMED = 5_000  # This counts the cells of all the rules together.

_LAYOUT_RULES = ("boxes", "regions")
_SENTENCE_OR_COMMENT = rf"(?P<sentence>{SENTENCE})|(^|\s)#.*"  # A # in a sentence starts no comment.
# A name ends at a space or a comma, before a bracket as in "where(r1c1 > 4)", or with the line.
_END_OF_NAME = r"[\s,]+|(?=\()|$"
# Each cell or run of cells stands first, or after a space or a comma. `_parse_run` reads them strictly.
_CELL_LIST = r"(?:(?:^|[\s,]+)r[-0-9rc]+)*"


class _Line(NamedTuple):
    """A rule's text, in lower case and with no comment, split after its name."""

    name: str
    rest: str


def constraints_of(size: int, lines: Sequence[str] = ()) -> Constraints:
    """Return the constraints on a board of this size, under these lines of rules.

    Raises:
        ValueError: If a rule is not valid, or the rules pass a limit.
    """
    split_lines = _split_lines(lines)
    layout_lines = [line for line in split_lines if line.name in _LAYOUT_RULES]
    rule_lines = [line for line in split_lines if line.name not in _LAYOUT_RULES]
    regions = _layout(layout_lines, size)
    rules = _parse_rules(rule_lines, size)

    constraints = Constraints(size, regions, rules)
    for line, rule in zip(rule_lines, rules, strict=True):
        with _errors_quoting(line):
            FAMILIES[rule.name].add_constraints(constraints, rule)
    return constraints


def _split_lines(lines: Sequence[str]) -> list[_Line]:
    """Drop the comments and the empty lines, and split each other line after its name."""
    stripped = (
        re.sub(_SENTENCE_OR_COMMENT, r"\g<sentence>", line.lower()).strip(" \t\r\n,") for line in lines
    )
    texts = [text for text in stripped if text]
    if len(texts) > MAX_RULES or any(len(text) > MAX_RULE_LENGTH for text in texts):
        raise ValueError(f"the limit is {MAX_RULES:,} rules, each of {MAX_RULE_LENGTH:,} characters")
    return [_Line(*re.split(_END_OF_NAME, text, maxsplit=1)) for text in texts]


@contextmanager
def _errors_quoting(line: _Line) -> Iterator[None]:
    """Put the start of the rule's text before the message of any ValueError from the block."""
    try:
        yield
    except ValueError as error:
        text = f"{line.name} {line.rest}".strip()
        raise ValueError(f"the rule {text[:60]!r}: {error}") from None


def _layout(lines: list[_Line], size: int) -> list[list[int]]:
    """Return the regions that the `boxes` and `regions` rules agree on, or else the usual boxes."""
    if not lines:
        if size not in BOXES:
            raise ValueError(
                f"a {size}x{size} board has no usual boxes, so it needs the rule boxes or regions"
            )
        height, width = BOXES[size]
        return _cells_by_label(_box_labels(height, width, size))
    first_layout, *other_layouts = [_parse_layout(line, size) for line in lines]
    if any(layout != first_layout for layout in other_layouts):
        raise ValueError("the rules give more than one layout of boxes or regions")
    return first_layout


def _parse_layout(line: _Line, size: int) -> list[list[int]]:
    """Return the cells of each region under a rule such as "boxes 2x3", "boxes none" or "regions aabb…"."""
    argument = re.sub(r"[\s,]", "", line.rest)
    if line.name == "regions":
        regions = _cells_by_label(argument)
    elif argument == "none":
        return []
    elif shape := re.fullmatch("([1-9][0-9]?)x([1-9][0-9]?)", argument):
        height, width = map(int, shape.groups())
        regions = _cells_by_label(_box_labels(height, width, size))
    else:
        regions = []
    if len(regions) != size or any(len(region) != size for region in regions):
        raise ValueError(f"the rule {line.name!r} must give {size} regions of {size} cells")
    return regions


def _box_labels(height: int, width: int, size: int) -> list[tuple[int, int]]:
    """Return for each cell the band and the stack of its box."""
    return [(row // height, column // width) for row in range(size) for column in range(size)]


def _cells_by_label(labels: Sequence[Hashable]) -> list[list[int]]:
    """Group the cells that have the same label. The groups and their cells come in reading order."""
    groups = defaultdict(list)
    for cell, label in enumerate(labels):
        groups[label].append(cell)
    return list(groups.values())


def _parse_rules(lines: list[_Line], size: int) -> list[Rule]:
    """Parse each line, and stop as soon as the rules have named too many cells."""
    rules = []
    cells_named = 0
    for line in lines:
        with _errors_quoting(line):
            rule = _parse_rule(line, size)
            cells_named += len(rule.cells)
            if cells_named > MAX_CELLS_NAMED:
                raise ValueError(f"the rules pass the limit of {MAX_CELLS_NAMED:,} cells named")
        rules.append(rule)
    return rules


def _parse_rule(line: _Line, size: int) -> Rule:
    """Parse a line's argument and cells, and check that they suit the rule's family."""
    if line.name not in FAMILIES:
        raise ValueError(f"it is none of {', '.join([*_LAYOUT_RULES, *FAMILIES])}")
    family = FAMILIES[line.name]
    match = re.fullmatch(f"(?P<argument>{family.argument_pattern})(?P<cells>{_CELL_LIST})", line.rest)
    if not match:
        raise ValueError("its argument or its cells are not as that rule needs them")
    words = re.findall(r"[^\s,]+", match["cells"])
    cells = [cell for word in words for cell in _parse_run(word, size)]
    if len(set(cells)) < len(cells) or len(cells) not in family.cell_counts:
        raise ValueError("it names a cell twice, or too few or too many")
    return Rule(line.name, match["argument"], cells)


def _parse_run(word: str, size: int) -> list[int]:
    """Return the cell that a word such as "r1c1" names, or all those of a run such as "r1c1-r3c3-r3c5"."""
    start, *goals = [parse_cell(name, size) for name in word.split("-")]
    cells = [start]
    for goal in goals:
        cells += straight_run(cells[-1], goal, size)[1:]
    return cells
