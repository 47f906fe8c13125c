"""Split a table's lines into rows of fields, so that a stray quote can't swallow the rows below it."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib.util import find_spec, module_from_spec
from types import ModuleType

from cpmodel.reading.text import MAX_LINE_LENGTH, TextBuffer

# A test of a row of several lines. It is given the row's fields, and those of its first line alone.
RowTest = Callable[[list[str], list[str]], bool]

# A row may start with # too, as "#7,0390..." does.
_COMMENT = re.compile(
    r"""
    \#(?:
        \s                           # "# part 2, the hard ones"
      | [0-9.]{36}                   # a row that is commented out, and starts with its board
      | (?!N/A|[A-Z/0]{3,5}[!?])     # not a spreadsheet's error, such as #N/A or #REF!, which is a field,
        [^,;\t]*$                    # but any other text with no delimiter
    )
    """,
    re.VERBOSE,
)


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def trimmed(fields: list[str]) -> list[str]:
    """Return the fields without the empty ones at the end, which spreadsheets add and programs leave out."""
    end = len(fields)
    while end and not fields[end - 1].strip():
        end -= 1
    return fields[:end]


def split_rows(text: TextBuffer, delimiter: str, is_one_row: RowTest) -> Iterator[tuple[int, str, list[str]]]:
    """Yield each row's line number, its first line and its fields.

    A quoted field may hold line breaks, but a stray quote is plain text. A quote is stray if it is never
    properly closed, or if `is_one_row` rejects the row of several lines that it would make.
    """
    # A stray quote was followed as far as this line. Quotes before it are not followed past their own line,
    # or a file with one in every row would take quadratic time.
    searched_to = 0
    for line in text.lines():
        number = text.line_number
        if delimiter == " ":
            uncommented, _, _ = line.partition(" # ")
            yield number, line, uncommented.split()
            continue

        fields = line.rstrip("\n").split(delimiter)
        if '"' in line:
            further_lines: list[str] = []
            lines = _line_and_following(line, text, further_lines) if number >= searched_to else iter([line])
            csv_fields = _first_csv_row(lines, delimiter)
            if csv_fields and (not further_lines or is_one_row(csv_fields, fields)):
                fields = csv_fields
            elif further_lines:
                searched_to = text.line_number
                text.put_back(further_lines)
        yield number, line, fields


def _first_csv_row(lines: Iterator[str], delimiter: str) -> list[str]:
    """Return the fields of one row, taking only the lines that it needs, or [] if its quotes are faulty."""
    csv = _private_csv_module()
    try:
        return list(next(csv.reader(lines, delimiter=delimiter, strict=True)))
    except csv.Error:
        return []


@cache
def _private_csv_module() -> ModuleType:
    """Return an instance of our own of the parser behind `csv`, which takes a field as long as a line.

    The limit on a field is a setting of the module, so raising it in `csv` would change the caller's too.
    """
    spec = find_spec("_csv")
    assert spec is not None and spec.loader is not None
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_LINE_LENGTH)
    return module


def _line_and_following(line: str, text: TextBuffer, further_lines: list[str]) -> Iterator[str]:
    """Yield the line and those after it, up to the limit of a row's length. Note each in `further_lines`."""
    yield line
    length = len(line)
    for following in text.lines():
        further_lines.append(following)
        yield following
        length += len(following)
        if length > MAX_LINE_LENGTH:
            return
