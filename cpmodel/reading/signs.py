"""Tell from its structure whether a value may be a rule that is not read.

Such a value is never passed over, since the board would then be solved as another puzzle. No word in a
field's name makes it harmless, and none but a rule's own name makes it a sign.
"""

import re
from collections.abc import Sequence
from math import isqrt
from typing import Any

from cpmodel.reading.alphabets import BLANKS, quoted
from cpmodel.reading.cells import folded_name, looks_like_map, looks_like_regions, split_cells
from cpmodel.reading.names import is_rule_name, names_cells, unread_rule_error, variants_in
from cpmodel.reading.nested import CELL_KEYS, LONGEST_BOARD_TEXT, cell_text, is_board, objects_in
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.pasted import is_setters_puzzle
from cpmodel.reading.records import Fields

# A text that stands for an empty value, or for the variant with no further rule.
_NOTHING = re.compile(
    r"\s*(?:|-|0|0\.0|false|no|none|null|nan|n/?a|\[]|{}"
    r"|(?:classic|standard|normal|regular)(?: sudoku)?(?: rules)?(?: apply)?\.?)\s*",
    re.IGNORECASE,
)
_LONGEST_NOTHING = 39
_TRUE = ("true", "1", "1.0", "yes", "y", "on")
# A name and two or more numbers, rows or columns, as in "sandwich 10 0 35" or "sandwich 10 r1".
_NAME_AND_ARGUMENTS = re.compile(r"\s*+([a-z][a-z-]*+)(?:[\s,:;]++[a-z]?\d{1,3}\b){2}", re.IGNORECASE)
# The start of a list such as [0, 1] or (1,2): a row and a column, or two cells' numbers.
_PAIR_OF_NUMBERS = re.compile(r"\[*[\[(]\d\d?, ?\d\d?[]),]")
# What parts the items of a list that a table holds as text. One comma alone may be a decimal comma.
_BETWEEN_ITEMS = re.compile(r"[\s;|]|,[^,]*+,")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_LONGEST_NUMBER = 15  # digits
# The keys of an object that points at a cell. In a list of objects, more keys count.
_PLACES = [{"cell"}, {"row", "col"}, {"row", "column"}, {"r", "c"}]
_LISTED_PLACES = [*_PLACES, {"cells"}, {"x", "y"}, {"from", "to"}]
_KEYS_OF_A_CELL = CELL_KEYS | {"row", "col", "column", "index"}
# A link from its scheme on. The group is its path and its query.
LINK = re.compile(r"://[^/\s]*(\S*)")
# A key in a link's query that chooses a jigsaw's regions, as in "?shape=3".
_LAYOUT_KEY = re.compile(r"\b(shape|layout)=")


def is_empty(value: Any) -> bool:
    """Tell whether a `value` says nothing, or says that there is no rule."""
    if isinstance(value, str):
        return len(value) <= _LONGEST_NOTHING and bool(_NOTHING.fullmatch(value))
    if isinstance(value, dict):
        return all(map(is_empty, value.values()))
    if isinstance(value, list):
        may_be_first_cell = len(value) <= 2 and 0 in value  # An example is [0, 0].
        return not may_be_first_cell and all(map(is_empty, value))
    return not value or value != value  # Only NaN differs from itself.


def is_true(value: Any) -> bool:
    """Tell whether a `value` is true, as JSON, code or a spreadsheet writes that."""
    return isinstance(value, str | int | float) and str(value).strip().lower() in _TRUE


def texts_in(value: Any) -> list[str]:
    """Return the `value` if it is a text, and otherwise the texts in its lists."""
    if isinstance(value, list):
        return [text for item in value for text in texts_in(item)]
    return [value] if isinstance(value, str) else []


def starts_like_rule(text: str) -> bool:
    """Tell whether a `text` starts with a rule's name, and goes on to cells or several numbers."""
    if match := _NAME_AND_ARGUMENTS.match(text):
        return is_rule_name(match[1])
    first_word, _, rest = text.strip().partition(" ")
    return names_cells(rest) and is_rule_name(first_word)


def sign_in(name: str, value: Any, clues: Sequence[int], options: ReadOptions) -> str:
    """Return how a field shows a rule that is not read, as the end of a sentence, or "" if it shows none.

    Args:
        name: The field's name.
        value: Its value, which is not empty.
        clues: The numbers of the board beside it.
        options: The file's options.
    """
    if _is_list_or_object(value) and (variants_in(name) or is_rule_name(name)):
        return "states a rule in a form that is not read"
    texts = texts_in(value)
    if any(map(starts_like_rule, texts)):
        return "holds a rule, which is read only under the name 'rules'"
    marks = _marks_shaped_like_board(value, len(clues))
    if looks_like_regions(marks):
        return "looks like a map of regions, which is read as the rule 'regions AAABBB...'"
    if marks:
        is_harmless = _is_about_the_digits(marks, clues, options)
        return "" if is_harmless else "is shaped like the board, so it may be a rule"
    if names_cells(" ".join(texts)) or _holds_places(value):
        return "names cells, so it may be a rule"
    return ""


def check_the_board(fields: Fields, name: str, options: ReadOptions) -> None:
    """Refuse a sign in the board itself: in its link, in a cell that is an object, or in ipuz's `boxes`.

    Args:
        fields: All the record's fields.
        name: The name of the one that holds the board.
        options: The file's options.
    """
    board = fields.get(name)
    if isinstance(board, str) and "://" in board and not is_setters_puzzle(board):
        check_links(board, options)
    elif isinstance(board, list) and any(objects_in(board)) and is_board(board, options):
        for cell in objects_in(board):
            for key, value in cell.items():
                is_known = key in _KEYS_OF_A_CELL or folded_name(key) in options.ignored
                if not is_known and not is_empty(value):
                    raise unread_rule_error(key, f"{quoted(key)} in a cell may be a rule")
    if fields.get("boxes") is False and "ipuz" in str(fields.get("kind")) and "boxes" not in options.ignored:
        raise unread_rule_error("boxes", "'boxes' is false, so the board has regions of its own or none")


def check_links(text: str, options: ReadOptions) -> None:
    """Refuse a link in a `text` whose path or query names a variant or a shape, unless `options` say so."""
    for path in LINK.findall(text):
        variants = [variant.replace("-", "") for variant in variants_in(path)]
        signs = [*variants, *_LAYOUT_KEY.findall(path)]
        if signs and options.ignored.isdisjoint([*signs, "link"]):
            raise unread_rule_error(signs[0], f"the link names a variant, {signs[0]!r}")


def _is_list_or_object(value: Any) -> bool:
    """Tell whether a value is a list or an object. A table or XML holds one as text, such as "15 a1 a2"."""
    if not isinstance(value, str):
        return isinstance(value, list | dict)
    text = value.strip()
    if len(text) > _LONGEST_NUMBER and text.isdigit():
        return True  # These are digits that are run together.
    return len(_NUMBER.findall(text)) > 1 and bool(_BETWEEN_ITEMS.search(text))


def _holds_places(value: Any) -> bool:
    """Tell whether a value points at cells by numbers or objects."""
    if isinstance(value, dict):
        return isinstance(value.get("cells"), list) or any(keys <= value.keys() for keys in _PLACES)
    if not isinstance(value, list) or not value:
        return False
    if _PAIR_OF_NUMBERS.match(str(value[0])):
        return True
    return any(keys <= inner.keys() for inner in objects_in(value) for keys in _LISTED_PLACES)


def _marks_shaped_like_board(value: Any, area: int) -> list[str]:
    """Return a value's marks, if it has one for each cell, or about as many rows and columns as the board."""
    if isinstance(value, str):  # Only its repeats tell such a text from a code or a sentence.
        cells = split_cells(value) if area <= len(value) < LONGEST_BOARD_TEXT else ""
        return list(cells) if len(cells) == area and looks_like_map(cells) else []
    if not isinstance(value, list):
        return []
    if len(value) != area:
        lengths = {len(row) if isinstance(row, list | str) else 0 for row in value}
        is_square = len(lengths) == 1 and all(-1 <= n - isqrt(area) <= 2 for n in (len(value), *lengths))
        value = [cell for row in value for cell in row] if is_square else []
    return list(map(_mark_of, value))


def _mark_of(cell: Any) -> str:
    if is_empty(cell):
        return "0"
    return "1" if cell is True else cell_text(cell)


def _is_about_the_digits(cells: list[str], clues: Sequence[int], options: ReadOptions) -> bool:
    """Tell whether marks are a mask of the clues or of the blanks, a player's state, or another board."""
    if len(cells) != len(clues):
        return False
    marks = set(cells) - BLANKS
    spellings = options.alphabet.spellings(isqrt(len(clues)))
    # Another board needs three different digits, since fewer may be a sparse shading.
    are_digits = len(marks) > 2 and marks <= spellings.keys() and not looks_like_map(cells)
    # {True} means that exactly the clues are marked, and {False} exactly the blanks.
    fits = {(cell in BLANKS) == (not clue) for cell, clue in zip(cells, clues, strict=True)}
    return are_digits or (len(fits) == 1 and any(clues) and len(marks) <= 1)
