"""Translate a string of Interactive Sudoku Solver into our clues and rules."""

import re
from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from cpmodel.game.layout import squarest_box
from cpmodel.game.ruleset import MAX_RULES
from cpmodel.interop.iss import read_conditions
from cpmodel.interop.iss.names import OUTSIDE_CLUES, SAME_ARGUMENTS, STRICT_KROPKI_RULES
from cpmodel.interop.iss.read_pairs import PAIR_ITEMS, add_pair_item
from cpmodel.interop.translation import LONGEST_NUMBER, Translation, UnsupportedRuleError

_CELL = re.compile("R(?P<row>[1-9a-p])C(?P<column>[1-9a-p])", re.IGNORECASE)
# ISS writes row 11 as R11. Strings that people have kept from cpmodel may spell it Rb, as in a cell's name.
_ROW_OR_COLUMN = re.compile("(?P<axis>[RC])(?:(?P<decimal>[1-9][0-9]?)|(?P<letter>[a-p]))", re.IGNORECASE)

# This bounds the work on a huge string, and leaves room for clues beside the most rules that are allowed.
_MAX_ITEMS = 2 * MAX_RULES

# Such an item may list any number of cells, and applies to each two of them that share a side.
_RULES_OF_NEIGHBOURS = {
    "WhiteDot": "white-dot",
    "BlackDot": "black-dot",
    "X": "sum 10",
    "V": "sum 5",
    "GreaterThan": "greater",
}


class _Item(NamedTuple):
    name: str
    arguments: list[str]


def read_iss(text: str, ignored: Container[str]) -> Translation:
    """Translate the string `text`, without the items whose names, in lower case, are `ignored`.

    Raises:
        UnsupportedRuleError: If none of our rules can state an item.
        ValueError: If an item is damaged.
    """
    items = [item for item in _items_in(text) if item.name.casefold() not in ignored]
    translation = Translation(_board_size(items))
    area = translation.geometry.area
    box_height, _ = squarest_box(translation.geometry.size)
    has_boxes = box_height > 1 and _Item("NoBoxes", []) not in items  # A prime size has none.
    is_strict_xv = _Item("StrictXV", []) in items
    # A board of ours has one layout. Beside boxes or another jigsaw, a jigsaw's regions are extra houses.
    jigsaw_count = [item.name for item in items].count("Jigsaw")
    jigsaw_is_layout = not has_boxes and jigsaw_count == 1

    for name, arguments in items:
        if name in PAIR_ITEMS and arguments:
            key, *groups = arguments  # A key may hold letters that look like a cell, so it isn't respelt.
            add_pair_item(translation, name, key, _with_our_cell_names(groups))
        elif name == "Sum" and arguments and is_strict_xv:
            # Our `sum 5` on two neighbours would count as a V, but ISS's `Sum` doesn't.
            _add_weighted_sum(translation, arguments[0], _with_our_cell_names(arguments[1:]))
        elif name == "Jigsaw" and arguments:
            labels = arguments[-1]
            if len(labels) != area:
                raise ValueError(f"its Jigsaw has {len(labels)} cells, not {area}")
            translation.add_regions(labels, are_extra=not jigsaw_is_layout)
        elif name == "DisjointSets" and not has_boxes:
            # Our `disjoint` goes by the board's own boxes, but ISS's always goes by the default ones.
            if box_height > 1:
                translation.add_houses(zip(*translation.default_boxes.regions, strict=True))
        elif name not in ("Shape", "NoBoxes"):
            _add_item(translation, name, _with_our_cell_names(arguments))
    _check_one_clue_in_each_place(items)

    if has_boxes:
        translation.add_default_boxes()
    elif not jigsaw_is_layout:
        translation.add_rule("boxes none")
    return translation


def _items_in(text: str) -> list[_Item]:
    without_spaces = "".join(text.split())
    items = []
    for item_text in without_spaces.split(".", _MAX_ITEMS):
        if item_text:
            name, *arguments = item_text.split("~")
            items.append(_Item(name, arguments))
    return items


def _board_size(items: list[_Item]) -> int:
    """Return the size that the `Shape` gives. A second argument there would change the range of digits."""
    shapes = sorted({"~".join(item.arguments) for item in items if item.name == "Shape"})
    if not shapes:
        return 9
    shape = shapes[-1]
    square = re.fullmatch(r"(?P<size>[0-9]{1,2})x(?P=size)", shape)
    if len(shapes) > 1 or not square:
        raise ValueError(f"it has Shape~{shape[:30]}, but our boards are one square, of the digits from 1")
    return int(square["size"])


def _line_number(character: str) -> int:
    """Return the number of a row or a column, for which ISS counts on from 9 with a, b and c."""
    return int(character, base=36)


def _with_our_cell_names(arguments: list[str]) -> list[str]:
    """Respell the cells in the arguments, so that "RbC1_5" becomes "r11c1_5"."""

    def our_name(cell: re.Match[str]) -> str:
        return f"r{_line_number(cell['row'])}c{_line_number(cell['column'])}"

    return [_CELL.sub(our_name, argument) for argument in arguments]


def _check_one_clue_in_each_place(items: list[_Item]) -> None:
    """Refuse two different clues of one kind in one place. Both seem to hold, but ISS keeps only the last."""
    clues: set[tuple[str, str, tuple[str, ...]]] = set()  # Each has its item's name, its place and its value.
    for name, arguments in items:
        match [name, *arguments]:
            case ["Quad", place, *digits]:
                clues.add((name, place, tuple(sorted(digits))))
            case ["Sandwich" | "LittleKiller", first, second]:
                total, place = sorted([first, second])
                clues.add((name, place, (total,)))
            case [_, line, *totals] if name in OUTSIDE_CLUES:
                for end, total in zip(("start", "end"), totals, strict=False):
                    if total:
                        clues.add((name, f"the {end} of {line}", (total,)))
    clue_counts = Counter((name, place) for name, place, _ in sorted(clues))
    for (name, place), count in clue_counts.items():
        if count > 1:
            raise ValueError(f"it has {count} {name} clues at {place[:20]}, and ISS would keep only the last")


def _add_item(translation: Translation, name: str, arguments: list[str]) -> None:
    """Add the clues or the rules of an item that has nothing to do with the board's layout."""
    match [name, *arguments]:
        case ["" | "Given", *givens] if givens:
            for given in givens:
                cell, *digits = given.split("_")
                translation.allow_digits(cell, digits)
        case ["Diagonal", "1"]:
            translation.add_rule("diagonal up")
        case ["Diagonal", "-1"]:
            translation.add_rule("diagonal down")
        case ["LittleKiller", first, second]:
            total, start = sorted([first, second])  # They may come in either order, and a number sorts first.
            translation.add_rule("sum", total, *_little_killer_cells(translation, start))
        case ["Cage", total, *cells]:
            translation.add_cage(total, cells)
        case ["Whisper", difference, *cells] if difference.isdigit():
            translation.add_line(f"whisper {difference}", cells)
        case ["Whisper", *cells] if cells:
            translation.add_line("whisper 5", cells)
        case ["Modular", modulus, *cells] if modulus.isdecimal():
            translation.add_line(f"modular {modulus}", cells, reach=int(modulus[:LONGEST_NUMBER]) - 1)
        case ["Entropic", *cells]:
            translation.add_line("entropic", cells, reach=2)
        case ["Renban", *cells]:
            translation.add_line("renban", cells, reach=len(cells))
        case ["Lockout", "0", *cells]:
            translation.add_rule("lockout 1", *cells)  # In ISS, the two ends always differ.
        case ["PillArrow", "2" | "3" as pill_length, *cells]:
            translation.add_arrow(pill=cells[: int(pill_length)], shaft=cells[int(pill_length) :])
        case ["Quad", top_left, *digits]:
            row, column = translation.position_of(top_left)
            block = [f"r{row + down}c{column + right}" for down in (0, 1) for right in (0, 1)]
            translation.add_quad(digits, block)
        case ["ContainAtLeast", joined_digits, *cells]:
            translation.add_quad(joined_digits.split("_"), cells)
        case ["Indexing", "R", *cells]:
            for cell in cells:
                translation.add_row_indexer(cell)
        case ["Indexing", "C", *cells]:
            for cell in cells:
                translation.add_column_indexer(cell)
        case ["SameValues", set_count, *cells] if set_count == str(len(cells)):  # Each set is a single cell.
            translation.add_rule("equal", *cells)
        case ["EqualSum", *cells] if "-" in cells:  # A dash stands between two groups.
            translation.add_equal_sums([group.split() for group in " ".join(cells).split("-")])
        case ["Sum", total, *cells] if "_" in total or len(set(cells)) < len(cells):
            _add_weighted_sum(translation, total, cells)
        case ["ContainExact", joined_digits, *cells] if cells:
            read_conditions.add_exact_contents(translation, joined_digits.split("_"), cells)
        case ["LookAndSay", clue, *cells] if cells:
            read_conditions.add_look_and_say(translation, clue, cells)
        case ["EqualityCage", *cells] if cells:
            read_conditions.add_equality_cage(translation, cells)
        case ["AntiTaxicab"]:
            read_conditions.add_anti_taxicab(translation)
        case [_] if name in read_conditions.RULES_OF_9X9:
            read_conditions.add_rule_of_9x9(translation, name)
        case ["StrictKropki"]:
            translation.rules += STRICT_KROPKI_RULES
        case _ if name in OUTSIDE_CLUES and arguments:
            _add_outside_clues(translation, name, arguments)
        case _ if name in _RULES_OF_NEIGHBOURS:
            _add_rules_of_neighbours(translation, name, arguments)
        case _ if name in SAME_ARGUMENTS and "LOOP" not in arguments:
            translation.add_rule(SAME_ARGUMENTS[name], *arguments)
        case _:
            # We may have the rule, but not with this number or as a loop, so the message names those too.
            outer_arguments = [arguments[0], arguments[-1]] if len(arguments) > 1 else arguments
            details = [argument for argument in outer_arguments if argument.isdigit() or argument == "LOOP"]
            raise UnsupportedRuleError(name, "~".join([name, *details]))


def _add_rules_of_neighbours(translation: Translation, name: str, cells: list[str]) -> None:
    pairs = translation.neighbours_among(cells)
    if not pairs:
        raise ValueError(f"no two cells of its {name} share a side")
    for pair in pairs:
        translation.add_rule(_RULES_OF_NEIGHBOURS[name], *pair)


def _add_weighted_sum(translation: Translation, argument: str, cells: list[str]) -> None:
    """Add a `Sum` that has coefficients or repeats a cell, which only `where` can state.

    The argument is the total, perhaps followed by a coefficient for each cell, as in "7_=_1_11_-1".
    """
    total, _, joined_coefficients = argument.partition("_=_")
    coefficients = joined_coefficients.split("_") if joined_coefficients else ["1"] * len(cells)
    are_whole_numbers = all(re.fullmatch(r"-?\d+", number) for number in [total, *coefficients])
    if len(coefficients) != len(cells) or not are_whole_numbers:
        raise ValueError(f"its Sum~{argument[:30]} needs a whole number for the total, and one for each cell")

    terms = []
    for coefficient, cell in zip(coefficients, map(translation.checked_name, cells), strict=True):
        if coefficient == "1":
            terms.append(cell)
        elif coefficient == "-1":
            terms.append(f"-{cell}")
        else:
            terms.append(f"{coefficient} * {cell}")
    formula = " + ".join(terms).replace("+ -", "- ")
    translation.add_rule("where", formula, "==", total)


def _add_outside_clues(translation: Translation, name: str, arguments: list[str]) -> None:
    """Add the clues at the ends of a row or a column, of which the first is at the left or the top."""
    is_clue_first = arguments[0].isdigit()  # This is how a sandwich is written.
    line, *clues = reversed(arguments) if is_clue_first else arguments
    parts = _ROW_OR_COLUMN.fullmatch(line)
    if not parts or len(clues) > 2:
        raise ValueError(f"its {name} needs a row or a column, such as C2, and one or two clues")
    is_row = parts["axis"] in "Rr"
    number = int(parts["decimal"]) if parts["decimal"] else _line_number(parts["letter"])
    ends = (0, translation.geometry.size + 1)
    for clue, end in zip(clues, ends, strict=False):
        if clue:
            row, column = (number, end) if is_row else (end, number)
            translation.add_outside_clue(OUTSIDE_CLUES[name], clue, row, column)


def _little_killer_cells(translation: Translation, start: str) -> list[str]:
    """Return the diagonal from a cell on the rim. In ISS, each side of the rim has its own direction."""
    row, column = translation.position_of(start)
    size = translation.geometry.size
    if column == 1:
        return translation.ray(row, column, down=1, right=1)
    if row == 1:
        return translation.ray(row, column, down=1, right=-1)
    if column == size:
        return translation.ray(row, column, down=-1, right=-1)
    if row == size:
        return translation.ray(row, column, down=-1, right=1)
    raise ValueError(f"its LittleKiller starts at {start}, which is not on the rim")
