"""Parse nested lists and objects, in JSON or as source code writes them, into Python values.

`find_opening` tells whether such a structure starts on a line. `read_values` then reads on until its brackets
are closed, and hands the text to `parse`. That tries JSON first, and then a lenient parser of our own, which
takes the literals of Python, NumPy, C, Java, JavaScript and MiniZinc alike.
"""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.reading.cells import normalized
from cpmodel.reading.text import MAX_LINE_LENGTH, TextBuffer

MAX_DEPTH = 32
MAX_BRACKETS = 1_000_000
TOO_DEEP = f"it is nested deeper than the limit of {MAX_DEPTH} levels"
# A list that is longer than this, with its items on lines of their own, is parsed piece by piece.
_PIECE_LENGTH = 256 * 1024

_OPENERS = "[{("
_CLOSERS = "]})"

# The start of a structure. A flat list that closes on its own line, such as [1, 0, 3, 0], is none: it is
# read as a drawn row. Quantifiers such as *+ never give back what they took, which keeps long lines quick.
_OPENING = re.compile(
    r"""
    \s*+
    (?:                                             # an assignment, such as `int b[9][9] =`,
        (?P<target>[^,=:"'#%{]{1,80})
        (?<![<>!])[=:]\s*+                          # but no comparison, such as `r1c1 >=`
    )?
    (?:
        (?P<array2d>array2d)\([^[]{1,80}            # MiniZinc's `array2d(1..n, 1..n,`
      | [A-Za-z][\w.]*+\(                           # a call, such as `np.array(`
      | new\s\w++(?:\[\d*])++\s*+                   # Java's `new int[][]`
    )?
    (?P<value>
        [\[{(]\s*+(?:[\[{(|]|(?:\#.*)?$)            # a list of lists, or a bracket that ends its line,
        [\s\[{]*+(?:"\w*")?                         # as far as its first key
      | [\[{]\s*+["'](?:[^"']{0,40}["']\s*+:)?      # a list of strings, or an object with its first key
      | [\[{](?=[^]})]*+$)(?=\s*+[-\w.]+\s*+,)      # a flat list that goes on below
      | \{(?=}\s*+$)                                # an empty object
      | (?(array2d)\[|(?!))                         # any list at all, but only after `array2d`
      | \[(?=[^]]*+]\s*+,\s*+\[)                    # several lists on one line
    )
    """,
    re.VERBOSE,
)
_IDENTIFIER = re.compile(r"[^\W\d]\w*")

_STRING = r""" "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+' """  # Only double quotes have escapes.
_COMMENT = r"(?:\#|//|%).*+"
_STRING_OR_COMMENT = re.compile(f"{_STRING}|{_COMMENT}", re.VERBOSE)
_BRACKET = re.compile(r"[][{}()]")
# Only what the group matches is a token. The rest is matched in order to be skipped.
_TOKEN = re.compile(
    rf"""
      {_COMMENT}
    | dtype=[\w.]+                  # NumPy's `dtype=int8`
    | [\w.]+(?=\()                  # the name of a function, such as `np.array`
    | (
          {_STRING}
        | [][(){{}},:]              # punctuation
        | [^][(){{}},:;\s]+         # a number or a word
      )
    """,
    re.VERBOSE,
)
# A longer number, or one with a leading zero, may be a row or a board, so it stays a string.
_SMALL_INTEGER = re.compile(r"0|[1-9][0-9]{0,8}")
_CONSTANTS = {"null": None, "None": None, "true": True, "True": True, "false": False, "False": False}


class Opening(NamedTuple):
    """The start of a structure, on a line such as `int cages[9][9] = {{1, 1, 2,`.

    Attributes:
        name: The variable that it is assigned to, which here is "cages", or "" if there is none.
        first_line: The line from the structure's first bracket on.
        prefix: The line as far as the structure's first item or key. A later line that starts in the same way
            is the next record, which shows that this one is cut off.
        is_array2d: Whether it is MiniZinc's `array2d`, whose flat list is always a whole board.
    """

    name: str
    first_line: str
    prefix: str
    is_array2d: bool


def find_opening(line: str) -> Opening | None:
    """Return the start of a structure, if this line has one."""
    has_bracket = "[" in line or "{" in line or "(" in line
    match = _OPENING.match(line) if has_bracket else None
    if not match:
        return None
    identifiers = _IDENTIFIER.findall(match["target"]) if match["target"] else []
    name = identifiers[-1] if identifiers else ""  # Any before it are its type, or words such as `const`.
    prefix = '{"' if line.startswith('{"') else match[0]  # JSON Lines need not all have the same first key.
    return Opening(name, line[match.start("value") :], prefix, bool(match["array2d"]))


def read_values(text: TextBuffer, opening: Opening) -> Iterator[Any]:
    """Yield the values of the structure that opens on the line just read, and read on to its end.

    There are several if they stand side by side, as in `[1, 2], [3, 4]`, or if a long list comes in pieces.

    Raises:
        ValueError: If the structure is damaged. Reading can go on after it.
        InputError: If it is too long to find its end.
    """
    line = opening.first_line
    if line.endswith("}\n") and line.count("[") + line.count("{") <= MAX_DEPTH:
        # This shortcut serves a file of JSON Lines.
        try:
            value = _JSON.decode(line)
        except ValueError:
            pass  # It may be code, or go on below. If it is damaged, `parse` says how.
        else:
            yield value
            return
    for source in _read_sources(text, opening):
        yield from parse(source)


def _read_sources(text: TextBuffer, opening: Opening) -> Iterator[str]:
    """Yield the text of a structure. A long list is yielded as several shorter ones, to bound the memory."""
    start_line = text.line_number
    is_list = opening.first_line.startswith("[")
    prefix_is_telling = len(opening.prefix.strip()) > 1  # A lone bracket may start an inner line too.
    lines = [opening.first_line]
    length = len(opening.first_line)
    depth = depth_change(opening.first_line)
    while depth > 0:
        line = text.read_line()
        if line is None:
            break
        if prefix_is_telling and line.startswith(opening.prefix):
            text.put_back([line])
            break
        if is_list and length > _PIECE_LENGTH and depth == 1 and lines[-1].rstrip().endswith(","):
            yield "".join(lines).rstrip().removesuffix(",") + "]"
            lines = ["["]
            length = 1
        lines.append(line)
        length += len(line)
        depth += depth_change(line)
        if length > MAX_LINE_LENGTH:
            cause = f"what starts here is longer than the limit of {MAX_LINE_LENGTH:,} characters"
            raise InputError(f"{cause}; use JSON Lines", text.name, start_line)
    yield "".join(lines)


def depth_change(line: str) -> int:
    """Return how many more brackets a `line` opens than it closes."""
    code = _STRING_OR_COMMENT.sub("", line)
    return sum(map(code.count, _OPENERS)) - sum(map(code.count, _CLOSERS))


def parse(source: str) -> list[Any]:
    """Return the values that stand side by side in JSON or code, or raise a ValueError if it is damaged."""
    bracket_count = sum(map(source.count, _OPENERS))
    if bracket_count > MAX_BRACKETS:
        raise ValueError(f"it has more than the limit of {MAX_BRACKETS:,} brackets; use JSON Lines")
    if bracket_count > MAX_DEPTH and _greatest_depth(source) > MAX_DEPTH:
        raise ValueError(TOO_DEEP)
    try:
        return [_JSON.decode(source)]
    except json.JSONDecodeError:
        return _parse_code(source)


def _greatest_depth(source: str) -> int:
    brackets = _BRACKET.findall(_STRING_OR_COMMENT.sub("", source))
    depths = accumulate(1 if bracket in _OPENERS else -1 for bracket in brackets)
    return max(depths, default=0)


def _object_with_unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object. Left to itself, `json` would keep the last of two boards under one key."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("an object in it has the same key twice")
    return fields


_JSON = json.JSONDecoder(object_pairs_hook=_object_with_unique_keys)


def _parse_code(source: str) -> list[Any]:
    """Parse literals of any language. All kinds of bracket are alike, and commas are optional."""
    source = _without_minizinc_bars(normalized(source))
    top_level: list[Any] = []
    stack = [top_level]  # Above the top level, it has the items so far within each open bracket.
    previous_token = ""
    for token in filter(None, _TOKEN.findall(source)):
        if token in _OPENERS:
            stack.append([])
        elif token in _CLOSERS:
            if len(stack) > 1:  # A surplus one closes a call that was left out, such as `np.array(`.
                items = stack.pop()
                stack[-1].append(_bracketed_value(items, closer=token))
        elif token == ",":
            if previous_token in (",", "[", "{"):
                stack[-1].append("")  # An item that is left out, as in [1,,3], is a blank.
        else:
            stack[-1].append(_simple_value(token))
        previous_token = token
    if len(stack) > 1:
        raise ValueError("it is cut off: a bracket is never closed")
    return [value for value in top_level if value != ""]


def _without_minizinc_bars(source: str) -> str:
    """Rewrite MiniZinc's `[| 1, 2 | 3, 4 |]` as a list of lists, and leave any other source as it is."""
    if not source[1:].lstrip().startswith("|"):
        return source
    _, _, after_first_bar = source.partition("|")
    rows, _, after_last_bar = after_first_bar.rpartition("|")
    return "[[" + rows.replace("|", "],[") + "]" + after_last_bar


def _simple_value(token: str) -> Any:
    """Return the value of a number, a constant or a string. Any other word, or a colon, is its own text."""
    if _SMALL_INTEGER.fullmatch(token):
        return int(token)
    if token in _CONSTANTS:
        return _CONSTANTS[token]
    return token.strip("\"'") if len(token) > 1 else token  # A lone quote is damage, and must not be a blank.


def _bracketed_value(items: list[Any], closer: str) -> Any:
    """Return what these items in brackets make: an object if there are colons, and otherwise a list."""
    if ":" in items:
        # The items must come in threes: a key, a colon and a value.
        keys = items[0::3]
        colons = items[1::3]
        values = items[2::3]
        if len(items) != 3 * colons.count(":"):
            raise ValueError("an object in it is malformed")
        return dict(zip(map(str, keys), values, strict=True))
    if closer == "}" and not items:
        return {}
    if closer == ")" and len(items) == 1:
        return items[0]  # These are the parentheses of a call, as in `array([1, 2])`.
    return items
