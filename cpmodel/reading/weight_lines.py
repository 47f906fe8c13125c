"""Find the rows of numbers in the text of a file of weights, and split them into fields.

A row is either a list in brackets, which may take several lines, or a line. Titles may stand above and below
the rows. A damaged row that is taken for a title is not lost in silence, as the table then lacks a row.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import ALL_SIZES
from cpmodel.reading.alphabets import quoted
from cpmodel.reading.cells import normalized

_SHORTEST_ROW = min(ALL_SIZES)

# What is meant as a number, whether or not it is a valid one. Both the point and the comma may be in it.
_NUMERAL = re.compile(
    r"""
    -?(?:
        \.?[0-9]+ (?:[.,][0-9]+)* \.? (?:e[-+]?[0-9]+)?
      | [0-9]{1,3} (?:[ '][0-9]{3}){1,2} (?:[.,][0-9]+)?    # with thousands set apart, as in 2 500
      | inf | infinity | nan
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_STRING_OR_COMMENT = re.compile(
    r"""
      (?P<string>"[^"\n]*")
    | \#(?!N/A|[A-Z/0]{3,5}[!?]).*      # A spreadsheet's error, such as #N/A or #REF!, is no comment.
    | (?://|/\*).*                      # C
    | (?<![0-9])(?<![0-9]\ )%.*         # MiniZinc, but not a percentage
    """,
    re.VERBOSE,
)
_WRAPPED_NUMBER = re.compile(
    r"""
      \{ \s*+ "\w+" \s*+ : \s*+ (?P<value>[-+\w."]++) \s*+ }                    # {"value": 5}
    | \b(?:np\.)?(?:float|int)[0-9]* \( ['"]?(?P<argument>[-+\w.]++)['"]? \)    # np.float64(0.5)
    """,
    re.VERBOSE,
)
_INFINITY = re.compile(r"∞|\b(?:math|np|numpy)\.inf\b")
# Code that may stand between two rows.
_CODE = re.compile(
    r"""
      ^[^=,\n]{1,80}=(?=[ \t]*+[\[({"'])    # the start of an assignment, such as `row1 =`
    | \b(?:np\.)?array(?=\()
    | \bdtype=[\w.]+
    """,
    re.VERBOSE | re.MULTILINE,
)
_MATRIX_BY_COLUMNS = re.compile(r"\bmatrix\(\s*+c\([^()]*+\)(?![^()]*byrow\s*=\s*T)")
# The upright lines of a frame, and Ctrl-Z, which ends a DOS file. A plus sign can go too, as it says nothing.
_BAR = re.compile(r"[|!\x1a]|(?<![eE])\+")
_LIST_OR_LINE = re.compile(r"[\[({](?P<list>[^][(){}]*+)[])}]|[^][(){}\n]+")
_HAS_LETTER_OR_DIGIT = re.compile(r"[^\W_]")

# The fields between each kind of delimiter, in order of preference. Quotes may hold delimiters.
_DELIMITED_FIELDS = [
    re.compile(r'(?:^|;)((?:"[^"]*"|[^;])*+)'),
    re.compile(r'(?:^|\t)((?:"[^"]*"|[^\t])*+)'),
    re.compile(r'(?:"[^"]*"|\S)++'),
    re.compile(r'(?:^|,)((?:"[^"]*"|[^,])*+)'),
]
_NUMBERED_NAME = re.compile(r"[^\W\d][^\d]{0,30}(?P<number>[0-9]{1,2})\W?")  # such as d1, col_2 or p(3)
_WORD = re.compile(r"""[^\s,;"'`]+""")


class Row(NamedTuple):
    """A row of a table, as it is written.

    Attributes:
        line: The line on which it starts, counted from 1.
        fields: The text of each number, or of a label.
        is_list: Whether it stands in brackets, as in JSON or code.
        starts_empty: Whether an empty cell stands before its fields.
    """

    line: int
    fields: list[str]
    is_list: bool
    starts_empty: bool = False


def is_numeral(field: str) -> bool:
    """Tell whether the field is meant as a number."""
    return _NUMERAL.fullmatch(field) is not None


def find_rows(text: str, file: str | None) -> Iterator[Row]:
    """Yield the rows in the text, or raise an InputError that names `file` if they are not one table.

    A header of words is yielded too if its corner is empty, as it shows that the rows have labels.
    """
    has_rows = False
    title: Row | None = None  # This is the latest title since the last row.
    for piece in _lists_and_lines(_without_decoration(text, file)):
        if not _is_row(piece):
            title = piece
            continue
        if has_rows and title:
            cause = (
                f"{quoted(' '.join(title.fields))} stands inside the table of weights, and is no row of it"
            )
            raise InputError(cause, file, title.line)
        if title:
            _check_order_of_columns(title, file)
        if title and _is_header_with_empty_corner(title, piece):
            yield title
        has_rows = True
        title = None
        yield piece
    if not has_rows:
        cause = "there is no table of weights in it"
        if title:
            cause += f"; line {title.line}, {quoted(' '.join(title.fields))}, is read as a title"
        raise InputError(cause, file)


def _without_decoration(text: str, file: str | None) -> str:
    """Remove comments, code and frames, but keep every line in its place."""

    def unwrapped(match: re.Match[str]) -> str:
        return (match["value"] or match["argument"]) + "\n" * match[0].count("\n")

    text = _STRING_OR_COMMENT.sub(r"\g<string>", normalized(text))
    if _MATRIX_BY_COLUMNS.search(text):
        raise InputError("R fills this matrix by columns; write it by rows, with byrow = TRUE", file)
    text = _WRAPPED_NUMBER.sub(unwrapped, text)
    text = _INFINITY.sub("inf", text)
    return _BAR.sub(" ", _CODE.sub("", text))


def _lists_and_lines(text: str) -> Iterator[Row]:
    """Yield each innermost list, and each line or part of one outside those, but for gaps and borders."""
    line = 1
    counted_up_to = 0
    for match in _LIST_OR_LINE.finditer(text):
        line += text.count("\n", counted_up_to, match.start())
        counted_up_to = match.start()
        if not _HAS_LETTER_OR_DIGIT.search(match[0]):
            continue
        if match["list"] is None:
            yield Row(line, _split_line(match[0]), is_list=False, starts_empty=match[0][0] in ",;\t")
        else:
            yield Row(line, _WORD.findall(match["list"]), is_list=True)


def _split_line(line: str) -> list[str]:
    """Split by the delimiter that best gives a row of numbers. If none does, split by all of them at once."""
    line = line.strip(" \t,;")  # A spreadsheet pads its rows with empty cells.
    splits = [[field.strip(" \t\"'") for field in pattern.findall(line)] for pattern in _DELIMITED_FIELDS]
    rows = [
        fields for fields in splits if len(fields) >= _SHORTEST_ROW and _share_of_numerals(fields) > 1 / 2
    ]
    return max(rows, key=_share_of_numerals) if rows else _WORD.findall(line)


def _share_of_numerals(fields: list[str]) -> float:
    """Return the share of numerals among the fields that are not empty."""
    filled_count = len(fields) - fields.count("")
    return sum(map(is_numeral, fields)) / max(filled_count, 1)


def _is_row(piece: Row) -> bool:
    """Tell a row, which may be damaged or have a label, from a title such as "Week 3 8 2024"."""
    fields = piece.fields
    if len(fields) < _SHORTEST_ROW:
        # A short list is a remark, or code such as `reshape(9, 9)`. A short line may be part of a column.
        return not piece.is_list and all(map(is_numeral, fields))
    first_field = fields[0]
    starts_with_word = first_field[:1].isalpha() and not is_numeral(first_field)
    if starts_with_word and len(fields) == _SHORTEST_ROW and not piece.is_list:
        return False
    return _share_of_numerals(fields) > 1 / 2


def _check_order_of_columns(header: Row, file: str | None) -> None:
    """Refuse a header that numbers its columns out of order, as "d4,d3,d2,d1" does."""
    matches = filter(None, map(_NUMBERED_NAME.fullmatch, header.fields))
    numbers = [int(match["number"]) for match in matches]
    if len(set(numbers)) >= _SHORTEST_ROW and numbers != sorted(numbers):
        raise InputError(
            "the columns of the weights must be in the order of their numbers", file, header.line
        )


def _is_header_with_empty_corner(header: Row, below: Row) -> bool:
    """Tell whether a line names all the columns of the row below but the first, as ",a,b,c,d" does."""
    are_words = not any(map(is_numeral, header.fields))
    has_empty_corner = header.starts_empty and not below.starts_empty
    return are_words and has_empty_corner and len(header.fields) >= len(below.fields) - 1
