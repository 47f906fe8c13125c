"""A setter's puzzle as it is pasted, a link, a string or JSON, into its clues and rules."""

import json
import re
from typing import Any
from urllib.parse import unquote

from cpmodel.interop.cell_strings import reader_of
from cpmodel.interop.fpuzzles.lz_string import decompress
from cpmodel.interop.fpuzzles.read import read_fpuzzles
from cpmodel.interop.iss.read import read_iss
from cpmodel.interop.translation import Draft
from cpmodel.reading.options import ReadOptions

# A board of letters may start with a dot too, but has no ~, and no letter after P.
_ISS = r"""(?:[^\s,;]*[?&]q=)?(?P<iss>\.(?:[A-Za-z]*(?:~|%7E)|[A-Z][A-Za-z]*[q-w])[^&"'>\t]*+)"""
_BEFORE_LZ = r"[^\s,;]*(?:[?&]load=|[/=]fpuz(?:zles)?(?=N))|fpuz(?:zles)?(?=N)|(?=N4Ig[\w+/%]{40})"
_PASTED = re.compile(
    rf"""[\s"'<\ufeff]*+(?:{_ISS}|(?:{_BEFORE_LZ})(?P<lz>[-\w+/%=$ ]++))(?:[?&#]\S*+)?[\s"'>]*+""", re.ASCII
)


def is_setters_puzzle(value: object) -> bool:
    if isinstance(value, str):
        is_plain = value[:1] == "{" or (len(value) < 162 and not value.lstrip("0123456789., \n"))
        return not is_plain and bool(reader_of(_bare(value)) or _PASTED.fullmatch(value))
    grid = value.get("grid") if isinstance(value, dict) and "size" in value else None
    return isinstance(grid, list) and "{" in str(grid[:1])[:3]


def read_setters_puzzle(puzzle: Any, line: int, options: ReadOptions) -> Draft:
    """It may raise ValueError."""
    draft = _draft(puzzle, options.ignored)
    if options.size not in (None, draft.geometry.size):
        raise ValueError(f"it is {draft.geometry}, but the size is {options.size}")
    if unread := ", ".join(dict.fromkeys(draft.unread)):
        options.note(f"drawings and prose are not read, so any rule in these is left out: {unread}", line)
    return draft


def _bare(text: str) -> str:
    return text.strip().strip('"\ufeff')


def _draft(puzzle: Any, ignored: frozenset[str]) -> Draft:
    if isinstance(puzzle, dict):
        return read_fpuzzles(puzzle, ignored)
    if read := reader_of(_bare(puzzle)):
        draft = Draft(9)
        read(draft, _bare(puzzle))
        return draft
    if not (pasted := _PASTED.fullmatch(puzzle)):
        raise ValueError("it is not written as its tool writes it")
    if pasted["iss"]:
        return read_iss(unquote(pasted["iss"]), ignored)
    encoded = unquote(pasted["lz"]).strip().replace(" ", "+")  # a browser's reading of +
    try:
        fields = json.loads(decompress(re.sub("[^-A-Za-z0-9+/]", "", encoded)))
    except (json.JSONDecodeError, RecursionError):
        raise ValueError("the link is damaged: it holds no JSON") from None
    return read_fpuzzles(fields, ignored)
