"""Recognise formats that are not read, so that they are refused by name and never passed over as titles."""

import re

from cpmodel.reading.alphabets import quoted

# The shape of the boxes, the options, and then the clues or a seed, as in "3x3:a1_a6_b9_a7" or "9j#12345678".
_SOLO_GAME_ID = re.compile(r"(?<!\S)\d+(?:x\d+|j)[a-z\d]{0,8}[:#][\w,]{8}")
# A command such as \begin{sudoku}, or a row of a table such as "1 & 2 & & 4 \\".
_LATEX = re.compile(r"\\(?:begin|end|setrow)\b|&.*&.*&.*\\\\")
_PUZZLE_SITE = re.compile(r"sudokupad|crackingthecryptic|f-puzzles|penpa|puzz\.link")
# SudokuWiki packs a cell's clue, entry or candidates into two characters, after a header such as "S9B".
_SUDOKUWIKI_PACKED = re.compile(
    r"(?<![0-9A-Za-z])[A-Z]9B[0-9a-z]{100}|sudokuwiki\.org/\S*?bd=(?=[0-9]*[a-z])[0-9a-z]{100}"
)
_SUDOKU_MAKER_LINK = re.compile(r"sudokumaker\.\w+/\S*?puzzle=")
_PENPA_LINK = re.compile(r"penpa\S*?[?#&]p=|[?#]m=(?:solve|edit)&p=")
# A board on one line, in which a plus sign tells a player's entry from a clue, as HoDoKu writes it.
_MARKED_ENTRIES = re.compile(r"(?<![0-9.+])(?=[0-9.]*+\+[1-9])(?:\+[1-9]|[0-9.]){81}(?![0-9.+])")
MARKED_ENTRIES_FAULT = (
    "it has a player's entries, marked as in +5, which are not read; "
    "remove the plus signs to make them clues, or write 0 in their place"
)
_FORMATS = {
    "a packed link of SudokuWiki": _SUDOKUWIKI_PACKED,
    "a link of Sudoku Maker": _SUDOKU_MAKER_LINK,
    "a link of Penpa": _PENPA_LINK,
    "a game ID of Simon Tatham's Solo": _SOLO_GAME_ID,
    "LaTeX": _LATEX,
    "a link that holds no board's digits": _PUZZLE_SITE,
}
_SEARCHED_LENGTH = 999  # A format shows at its start, and a long line would be slow to search.

# A word that is longer than any in a language. A dash or an underscore after a small letter ends it, so that
# "the-hardest-puzzles-of-the-year" is not one.
_LONG_WORD = re.compile(r"(?:[0-9A-Za-z.*$?+~]|(?<![a-z])[-_]){27,}")
_FEWEST_DIGITS_IN_A_CODE = 8  # Capital letters count as digits.


def other_format_fault(text: str) -> str:
    """Return the refusal of a text in a format that is known but not read, or "" for any other text."""
    if _MARKED_ENTRIES.search(text[:_SEARCHED_LENGTH]):
        return MARKED_ENTRIES_FAULT
    for name, pattern in _FORMATS.items():
        if pattern.search(text[:_SEARCHED_LENGTH]):
            return f"this is {name}, which is not read; export a line of digits, or an f-puzzles link"
    return ""


def long_code_fault(title: str) -> str:
    """Return the refusal of a title with a long code that may be a board, or "" for any other title."""
    for word in _LONG_WORD.findall(title):
        digit_count = sum(character.isdigit() or character.isupper() for character in word)
        if digit_count >= _FEWEST_DIGITS_IN_A_CODE:
            return f"{quoted(word)} may be a board in a form that is not read; a title may start with #"
    return ""
