"""Formats that are plain to see but not read. Each is refused by its name."""

import re

from cpmodel.reading.alphabets import quoted

_FORMATS = {
    "a game ID of Simon Tatham's Solo": re.compile(r"(?<!\S)\d+(?:x\d+|j)[a-z\d]{0,8}[:#][\w,]{8}"),
    "LaTeX": re.compile(r"\\(?:begin|end|setrow)\b|&.*&.*&.*\\\\"),
    "a link that holds no board's digits": re.compile(
        r"sudokupad|crackingthecryptic|f-puzzles|penpa|puzz\.link"
    ),
}
_LONG_WORD = re.compile(r"(?:[0-9A-Za-z.*$+~]|(?<![a-z])[-_]){27,}")


def other_format(text: str) -> str:
    """The refusal of a text in such a format. Empty for any other."""
    for name, pattern in _FORMATS.items():
        if pattern.search(text[:999]):
            return f"this is {name}, which is not read; export a line of digits, or an f-puzzles link"
    return ""


def long_code(text: str) -> str:
    """The refusal of a title that may hide a board. Empty for any other."""
    for word in _LONG_WORD.findall(text):
        if sum(character.isdigit() or character.isupper() for character in word) >= 8:
            return f"{quoted(word)} may be a board in a form that is not read; a title may start with #"
    return ""
