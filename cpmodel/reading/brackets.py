"""Nested lists and objects, in JSON or as code writes them, from a file's lines into Python values."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from cpmodel.game.errors import InputError
from cpmodel.reading.cells import plain
from cpmodel.reading.text import MAX_LINE_LENGTH, Text

MAX_DEPTH = 32
MAX_BRACKETS = 1_000_000
TOO_DEEP = f"it is nested deeper than the limit of {MAX_DEPTH} levels"
_PIECE_LENGTH = 1 << 18  # a longer list, with its items on lines of their own, is parsed piece by piece

# What code puts before a list: `board = np.array(`, `int b[9][9] =`, or MiniZinc's `x = array2d(1..n, 1..n,`.
_PREFIX = (
    r"""(?:(?P<name>[^,=:"'#%{]{1,80})(?<![<>!])[=:]\s*+)?"""
    r"(?:(?P<array>array2d)\([^[]{1,80}|[A-Za-z][\w.]*+\(|new\s\w++(?:\[\d*])++\s*+)?"
)
_OPENING = re.compile(
    rf"""\s*+{_PREFIX}(?P<value>
        [\[{{(]\s*+(?:[\[{{(|]|(?:\#.*)?$)[\s\[{{]*+(?:"\w*")?  # a list of lists, or one that goes on below
      | [\[{{]\s*+["'](?:[^"']{{0,40}}["']\s*+:)?                # an object, or a list of strings
      | [\[{{](?=[^]}})]*+$)(?=\s*+[-\w.]+\s*+,)                 # a flat list that goes on below
      | \{{(?=}}\s*+$)                                            # an empty record
      | (?(array)\[|(?!))                                      # MiniZinc's flat list
      | \[(?=[^]]*+]\s*+,\s*+\[)                                 # several lists on one line
    )""",
    re.VERBOSE,
)
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_COMMENT = r"(?:#|//|%).*+"
_NOT_CODE = re.compile(f"{_STRING}|{_COMMENT}")
_TOKEN = re.compile(rf"""{_COMMENT}|dtype=[\w.]+|[\w.]+(?=\()|({_STRING}|[][(){{}},:]|[^][(){{}},:;\s]+)""")
_WHOLE = re.compile(r"0|[1-9][0-9]{0,8}")
_WORDS = {"null": None, "None": None, "true": True, "True": True, "false": False, "False": False}


def opening(line: str) -> re.Match[str] | None:
    """Does a structure start on this line? The group `name` is what it is assigned to."""
    return _OPENING.match(line) if "[" in line or "{" in line or "(" in line else None


def _parse_code(source: str) -> list[Any]:
    """Any brackets make a list, or a dict if it has colons. Words become strings. Commas are optional."""
    source = plain(source)
    if source[1:].lstrip().startswith("|"):  # MiniZinc parts rows with bars
        rows, _, rest = source.partition("|")[2].rpartition("|")
        source = f"[[{rows.replace('|', '],[')}]{rest}"
    stack: list[list[Any]] = [[]]
    previous = ""
    for token in filter(None, _TOKEN.findall(source)):
        if token in "[({":
            stack.append([])
        elif token not in "])}":
            if token != ",":
                text = token.strip("\"'") if len(token) > 1 else token  # a lone quote is damage
                stack[-1].append(int(token) if _WHOLE.fullmatch(token) else _WORDS.get(token, text))
            elif previous in (",", "[", "{"):
                stack[-1].append("")
        elif len(stack) > 1:
            items = stack.pop()
            if ":" in items or (token == "}" and not items):
                if len(items) != 3 * items[1::3].count(":"):
                    raise ValueError("an object in it is malformed")
                stack[-1].append(dict(zip(map(str, items[::3]), items[2::3], strict=True)))
            else:
                stack[-1].append(items[0] if token == ")" and len(items) == 1 else items)
        previous = token
    if len(stack) > 1:
        raise ValueError("it is cut off: a bracket is never closed")
    return [value for value in stack[0] if value != ""]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object in it has the same key twice")
    return found


_JSON = json.JSONDecoder(object_pairs_hook=_without_repeats)


def parse(source: str) -> list[Any]:
    """The values in a text. It may raise ValueError."""
    if (count := sum(map(source.count, "[{("))) > MAX_BRACKETS:
        raise ValueError(f"it has more than the limit of {MAX_BRACKETS:,} brackets; use JSON Lines")
    if count > MAX_DEPTH:
        brackets = re.findall(r"[][{}()]", _NOT_CODE.sub("", source))
        if max(accumulate(1 if bracket in "[{(" else -1 for bracket in brackets), default=0) > MAX_DEPTH:
            raise ValueError(TOO_DEEP)
    try:
        return [_JSON.decode(source)]
    except json.JSONDecodeError:
        return _parse_code(source)


def _depth_change(line: str) -> int:
    code = _NOT_CODE.sub("", line)
    return sum(map(code.count, "[{(")) - sum(map(code.count, "]})"))


def read_values(text: Text, start: re.Match[str]) -> Iterator[Any]:
    """The values of the structure that `opening` found on the line just read. It may raise ValueError."""
    lines = [start.string[start.start("value") :]]
    if lines[0].endswith("}\n") and lines[0].count("[") + lines[0].count("{") <= MAX_DEPTH:  # JSON Lines
        with suppress(ValueError):
            return iter([_JSON.decode(lines[0])])
    return _read_lines(text, start, lines)


def _read_lines(text: Text, start: re.Match[str], lines: list[str]) -> Iterator[Any]:
    first_line = text.line
    marker = '{"' if start[0].startswith('{"') else start[0]
    depth = _depth_change(lines[0])
    length = len(lines[0])
    while depth > 0 and (line := text.read_line()) is not None:
        if len(marker.strip()) > 1 and line.startswith(marker):  # the next record, so this one is cut off
            text.put_back([line])
            break
        if depth == 1 and length > _PIECE_LENGTH and lines[0][0] == "[" and lines[-1].rstrip().endswith(","):
            yield from parse("".join(lines).rstrip()[:-1] + "]")
            lines, length = ["["], 1
        lines.append(line)
        depth += _depth_change(line)
        length += len(line)
        if length > MAX_LINE_LENGTH:
            cause = (
                f"what starts here is longer than the limit of {MAX_LINE_LENGTH:,} characters; use JSON Lines"
            )
            raise InputError(cause, text.name, first_line)
    yield from parse("".join(lines))
