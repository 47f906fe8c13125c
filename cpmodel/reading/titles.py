"""What may be passed over as a title: only a line that can't be a board, a row of one or a rule."""

import logging
import re

from cpmodel.game.errors import InputError
from cpmodel.reading.alphabets import quoted

RULE_NAMES = (
    "boxes|regions|diagonal|windoku|disjoint|anti.?knight|anti.?king|non.?consecutive|different|cage|sum"
    "|arrow|thermo|whisper|renban|palindrome|white.dot|black.dot|digits"
)
RULE_TEXT = re.compile(
    rf"\W*(?:boxes\W+(?:\d+x\d+|none)|diagonal (?:up|down)\W*$|(?:{RULE_NAMES})\b.{{0,30}}\br\d+c\d+"
    r"|(?:cage|sum|thermo|arrow|renban)s?\b(?:\D+\d+){3})",  # with cells in some other notation
    re.IGNORECASE,
)
_CELL_NAMES = re.compile(r"\br\d+c\d+|~r\w+c\w+|\b[a-i][1-9][ ,]+[a-i][1-9]\b", re.IGNORECASE)
_VARIANT = re.compile(
    rf"^\W*(?:{RULE_NAMES})[\W\d]*$|killer|jigsaw|windoku|diagonal|anti.?k(?:night|ing)|sudoku.?x\b|\bx.sudoku",
    re.IGNORECASE,
)
_OTHER_FORMATS = {
    "a game ID of Simon Tatham's Solo": re.compile(r"(?<!\S)\d+(?:x\d+|j)[xk]*[:#]\w{8}"),
    "LaTeX": re.compile(r"\\(?:begin|end|setrow)\b|&.*&.*&.*\\\\"),
    "a link that holds no board's digits": re.compile(
        r"sudokupad|crackingthecryptic|f-puzzles|penpa|puzz\.link"
    ),
}
_LONG_WORD = re.compile(r"(?:[0-9A-Za-z.*$+~]|(?<![a-z])[-_]){27,}")


def title_fault(text: str) -> str:
    """Why this line, in which no board was found, is no title either. Empty if it is one."""
    for name, pattern in _OTHER_FORMATS.items():
        if pattern.search(text):
            return f"this is {name}, which is not read; export a line of digits, or an f-puzzles link"
    if RULE_TEXT.match(text) or _CELL_NAMES.search(text):
        return f"{quoted(text.strip())} looks like a rule; take it out, and give it with `rules=`"
    for word in _LONG_WORD.findall(text):
        if sum(character.isdigit() or character.isupper() for character in word) >= 8:
            return f"{quoted(word)} may be a board in a form that is not read; a title may start with #"
    return ""


def note(message: str, file: str | None, line: int) -> None:
    """Tell of something that is passed over."""
    logging.getLogger("cpmodel").warning("%s", InputError(message, file, line))


def note_variant(title: str, file: str | None, line: int) -> None:
    if named := _VARIANT.search(title):
        name = quoted(named[0].strip())
        note(f"{name} is only a title, and changes no rule; to apply one, give `rules=`", file, line)
