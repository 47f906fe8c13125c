"""Lines of ISS's strings into records. One puzzle may be broken over lines, or each line may be a puzzle."""

import re
from collections import Counter
from itertools import pairwise

from cpmodel.game.ruleset import MAX_RULES
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Record
from cpmodel.reading.text import Text

_STARTS_AN_ITEM = re.compile(r"\s*\.(?:~|[A-Z][A-Za-z]*(?:~|[q-w])|[A-Z][a-z]{3})")
_FEWEST_CELLS = 17  # that a whole puzzle names


def iss_records(first: str, text: Text, options: ReadOptions) -> list[Record]:
    """The puzzles that start at the line just read. An empty line always ends one."""
    number = text.line
    lines = [first]
    while _STARTS_AN_ITEM.match(first) and len(lines) <= 2 * MAX_RULES:
        if text.may_wait and not text.unread and first.count(".") > 1:
            break  # don't keep someone who pastes it waiting
        if (line := text.read_line()) is None:
            break
        if not _STARTS_AN_ITEM.match(line) and line.strip() != ".":
            text.put_back([line])
            break
        lines.append(line)
    if len(lines) > 1 and not _are_several(lines):
        if any(line.strip(" .\n").count(".") for line in lines):
            options.note(f"{len(lines)} lines are read as one puzzle; an empty line would part them", number)
        lines = ["".join(lines)]
    is_whole = [".Shape" in line or len(_claims(line)) >= _FEWEST_CELLS for line in lines]
    if "".join(lines).count(".Shape") > 1 and len(lines) > 1 and not all(is_whole):
        return [Record(number, fault="these lines hold several puzzles; put an empty line between them")]
    return [Record(number + below, {"board": line}) for below, line in enumerate(lines)]


def _claims(line: str) -> list[tuple[str, str]]:
    """Each kind of item with each cell that it names, or alone if it names none."""
    items = re.findall(r"\.(\w*)([^.]*)", line.strip().rstrip("."))
    return [(name, cell) for name, rest in items for cell in re.findall(r"R\wC\w", rest) or [""]]


def _are_several(lines: list[str]) -> bool:
    """One puzzle has one shape, and one clue for a cell. Its lines overlap little, or run on in one kind."""
    claims = list(filter(None, map(_claims, lines)))
    counts = Counter(claim for own in claims for claim in set(own))
    if counts["Shape", ""] > 1 or any(count > 1 for (name, _), count in counts.items() if not name):
        return True
    if not any(line.strip(" .\n").count(".") for line in lines):  # an item on each line
        return False
    runs_on = any(above[-1][0] == below[0][0] for above, below in pairwise(claims))
    return 5 * len(counts) < 4 * counts.total() or (min(map(len, claims)) >= _FEWEST_CELLS and not runs_on)
