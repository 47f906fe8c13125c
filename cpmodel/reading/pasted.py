"""A setter's puzzle as it is pasted: a link, a string or JSON from another program.

This module tells which format a value is in, hands it to that format's reader in `interop`, and applies what
the user has said of the file.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import unquote

from cpmodel.interop.cell_strings import reader_of
from cpmodel.interop.translation import Translation, UnsupportedRuleError
from cpmodel.reading.cells import looks_like_regions
from cpmodel.reading.names import is_answer_or_credit, is_rule_name, names_cells, unread_rule_error
from cpmodel.reading.options import ReadOptions

_URL_START = r"[^\s,;]*"

# A string of ISS may stand alone, or after `q=` in a link. A board of letters may start with a dot too, but
# it has no ~ (which a link writes as %7E), and no letter after P. `GlobalMod` has neither.
_ISS_START = r"\.++(?:[A-Za-z]*(?:~|%7E)|[A-Z][A-Za-z]*[q-w]|GlobalMod)"
# The name of a `Pair` may have an apostrophe, which closes a quotation only if no cell follows.
_ISS_ITEMS = r"""(?:[^&"'>\t]|'(?=[\w%!*()'-]{0,200}(?:~|%7E)))*+"""
_ISS = rf"(?P<iss_link>{_URL_START}[?&]q=)?(?P<iss>{_ISS_START}{_ISS_ITEMS})"

# The JSON of f-puzzles starts with {", which lz-string packs as N4Ig.
_BEFORE_PACKED_JSON = "|".join(
    [
        rf"{_URL_START}(?:[?&]load=|[/=]fpuz(?:zles)?(?=N))",  # a link to f-puzzles or to SudokuPad
        r"fpuz(?:zles)?(?=N)",  # the last part of a link to SudokuPad
        r"(?=N4Ig[\w+/%]{40})",  # nothing, if enough of the JSON follows to be sure
    ]
)
_FPUZZLES = rf"(?:{_BEFORE_PACKED_JSON})(?P<packed_json>[-\w+/%=$ ]++)"

_OPENING_QUOTES = r"""[\s"'<\ufeff]*+"""
_REST_OF_URL = r"(?:[?&#]\S*+)?"
_CLOSING_QUOTES = r"""[\s"'>]*+"""
_ISS_OR_FPUZZLES = re.compile(
    f"{_OPENING_QUOTES}(?:{_ISS}|{_FPUZZLES}){_REST_OF_URL}{_CLOSING_QUOTES}", re.ASCII
)

_JIGSAW_LENGTH = 162  # No shorter text of digits and dots alone is in any of the formats.


def is_setters_puzzle(value: object) -> bool:
    """Return whether a `value`, which is text or parsed JSON, is a puzzle in another program's format."""
    if isinstance(value, str):
        # This is asked of nearly every line and field, so the usual ones are ruled out quickly.
        if value[:1] == "{" or (len(value) < _JIGSAW_LENGTH and not value.lstrip("0123456789., \n")):
            return False
        return bool(reader_of(_trimmed(value), looks_like_regions) or _ISS_OR_FPUZZLES.fullmatch(value))
    if not isinstance(value, dict) or "size" not in value:
        return False
    # Other programs have a size and a grid too, but in f-puzzles the cells are objects, as in `[[{`.
    grid = value.get("grid")
    return isinstance(grid, list) and "{" in str(grid[:1])[: len("[[{")]


def read_setters_puzzle(puzzle: Any, line: int, options: ReadOptions) -> Translation:
    """Translate a value for which `is_setters_puzzle` holds, and give a note on any part that is left out.

    Args:
        puzzle: The text or the parsed JSON.
        line: Its line in the file, for the note.
        options: What the user has said of the file.

    Raises:
        ValueError: If the puzzle is damaged, has the wrong size, or has a rule that we lack.
    """
    try:
        translation = _translate(puzzle, options.ignored, partial(options.note, line=line, once=True))
    except UnsupportedRuleError as error:
        raise unread_rule_error(error.name, str(error)) from None
    if options.size not in (None, translation.geometry.size):
        raise ValueError(f"it is {translation.geometry}, but the size is {options.size}")
    if translation.unread:
        names = ", ".join(dict.fromkeys(translation.unread))
        options.note(f"drawings and prose are not read, so any rule in these is left out: {names}", line)
    return translation


def _translate(puzzle: Any, ignored: frozenset[str], note: Callable[[str], None]) -> Translation:
    """Hand a puzzle to the reader of its format, which may give the user a note."""
    # These are loaded late, since a plain board never needs them.
    from cpmodel.interop.fpuzzles.read import KeyFilter, read_fpuzzles, unpack_json
    from cpmodel.interop.iss.read import read_iss

    key_filter = KeyFilter(ignored, _is_remark, is_answer_or_credit)
    if isinstance(puzzle, dict):
        return read_fpuzzles(puzzle, key_filter, note)

    text = _trimmed(puzzle)
    read_cell_string = reader_of(text, looks_like_regions)
    if read_cell_string:
        return read_cell_string(text)

    parts = _ISS_OR_FPUZZLES.fullmatch(puzzle)
    if not parts:
        raise ValueError("it is not written as its tool writes it")
    if parts["iss"]:
        # A bare string is not decoded, since it writes a dot in the name of a `Pair` as %2E.
        is_encoded = parts["iss_link"] or "%7E" in parts["iss"].partition("~")[0]
        return read_iss(unquote(parts["iss"]) if is_encoded else parts["iss"], ignored)
    return read_fpuzzles(unpack_json(unquote(parts["packed_json"])), key_filter, note)


def _is_remark(key: str, value: object) -> bool:
    """Tell whether a key that f-puzzles doesn't have holds only a number or texts, and names no cell."""
    is_texts = isinstance(value, list) and all(isinstance(item, str) for item in value)
    is_plain = is_texts or (isinstance(value, str | int | float) and value is not True)
    return is_plain and not is_rule_name(key) and not names_cells(str(value))


def _trimmed(text: str) -> str:
    """Remove the spaces, quotation marks and byte-order marks around a text."""
    return text.strip().strip('"\ufeff')
