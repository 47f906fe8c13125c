"""A setter's puzzle as it is pasted, a link, a string or JSON, into a `Record`."""

import json
import re
from typing import Any
from urllib.parse import unquote

from cpmodel.game.errors import InputError
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Record
from cpmodel.reading.setters.draft import Draft
from cpmodel.reading.setters.fpuzzles import read_fpuzzles
from cpmodel.reading.setters.iss import read_iss
from cpmodel.reading.setters.lz_string import decompress
from cpmodel.reading.titles import note

# A board of letters may start with a dot too, but has no ~, and no letter after P.
_ISS = r"""(?:[^\s,;]*[?&]q=)?(?P<iss>\.(?:[A-Za-z]*(?:~|%7E)|[A-Z][A-Za-z]*[q-w])[^&"'>\t]*+)"""
_BEFORE_LZ = r"[^\s,;]*(?:[?&]load=|[/=]fpuz(?:zles)?(?=N))|fpuz(?:zles)?(?=N)|(?=N4Ig[\w+/%]{40})"
_PASTED = re.compile(
    rf"""[\s"'<\ufeff]*+(?:{_ISS}|(?:{_BEFORE_LZ})(?P<lz>[-\w+/%=$ ]++))(?:[?&#]\S*+)?[\s"'>]*+""", re.ASCII
)


def is_setters_puzzle(value: object) -> bool:
    if isinstance(value, str):
        return not value[:3].isdigit() and _PASTED.fullmatch(value) is not None
    grid = value.get("grid") if isinstance(value, dict) and "size" in value else None
    return isinstance(grid, list) and "{" in str(grid[:1])[:3]


def _draft(puzzle: Any) -> Draft:
    if isinstance(puzzle, dict):
        return read_fpuzzles(puzzle)
    if not (pasted := _PASTED.fullmatch(puzzle)):
        raise ValueError("it is not written as its tool writes it")
    if pasted["iss"]:
        return read_iss(unquote(pasted["iss"]))
    encoded = unquote(pasted["lz"]).strip().replace(" ", "+")  # a browser's reading of +
    try:
        fields = json.loads(decompress(re.sub("[^-A-Za-z0-9+/]", "", encoded)))
    except (json.JSONDecodeError, RecursionError):
        raise ValueError("the link is damaged: it holds no JSON") from None
    return read_fpuzzles(fields)


def setters_record(puzzle: object, options: ReadOptions, file: str | None, line: int) -> Record:
    try:
        draft = _draft(puzzle)
    except ValueError as error:
        return Record(line, fault=error.cause if isinstance(error, InputError) else str(error))
    if options.size not in (None, draft.geometry.size):
        return Record(line, fault=f"it is {draft.geometry}, but the size is {options.size}")
    if unread := ", ".join(dict.fromkeys(draft.unread)):
        note(f"drawings and prose are not read, so any rule in these is left out: {unread}", file, line)
    return Record(line, draft.clues, rules=tuple(draft.rules))
