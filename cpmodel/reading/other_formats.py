"""Recognise formats that are not read, so that they are refused by name and never passed over as titles."""

import re

from cpmodel.reading.alphabets import quoted

# The shape of the boxes, the options, and then the clues or a seed, as in "3x3:a1_a6_b9_a7" or "9j#12345678".
_SOLO_GAME_ID = re.compile(r"(?<!\S)\d+(?:x\d+|j)[a-z\d]{0,8}[:#][\w,]{8}")
# A command such as \begin{sudoku}, or a row of a table such as "1 & 2 & & 4 \\".
_LATEX = re.compile(r"\\(?:begin|end|setrow)\b|&.*&.*&.*\\\\")
_PUZZLE_SITE = re.compile(r"sudokupad|crackingthecryptic|f-puzzles|penpa|puzz\.link")
_FORMATS = {
    "a game ID of Simon Tatham's Solo": _SOLO_GAME_ID,
    "LaTeX": _LATEX,
    "a link that holds no board's digits": _PUZZLE_SITE,
}
_SEARCHED_LENGTH = 999  # A format shows at its start, and a long line would be slow to search.

# A word that is longer than any in a language. A dash or an underscore after a small letter ends it, so that
# "the-hardest-puzzles-of-the-year" is not one.
_LONG_WORD = re.compile(r"(?:[0-9A-Za-z.*$+~]|(?<![a-z])[-_]){27,}")
_FEWEST_DIGITS_IN_A_CODE = 8  # Capital letters count as digits.


def other_format_fault(text: str) -> str:
    """Return the refusal of a text in a format that is known but not read, or "" for any other text."""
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
