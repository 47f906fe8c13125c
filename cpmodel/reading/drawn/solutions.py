"""What a file calls a solution, in a title, a label or code, gives way to the file's puzzles."""

import re
from collections.abc import Iterable, Iterator

from cpmodel.reading.blocks import Block
from cpmodel.reading.nested import is_full
from cpmodel.reading.records import Record

_LABEL = re.compile(r"(?:const |let |var )?\W*(?:solution|answer|solved)(?:[ _]grid)?[\W\d]*", re.IGNORECASE)
_MOST_HELD = 1000


def without_solutions(records: Iterable[Record | Block]) -> Iterator[Record | Block]:
    """Those that come first are held back until a puzzle shows. A file of nothing else keeps them."""
    held: list[Record] = []
    title = ""
    has_puzzle = False
    for record in records:
        board = record if isinstance(record, Record) and record.fields else None
        is_solution = board and (board.is_solution or _is_labelled(board, title))
        title = record.title if isinstance(record, Record) and not board else ""
        if board and is_solution:
            if not has_puzzle:
                held.append(board)
        elif title or has_puzzle:
            yield record
        else:
            has_puzzle = bool(board and not _is_grid(board))
            if not has_puzzle:
                yield from held
            yield record
            held.clear()
        if len(held) > _MOST_HELD:
            yield held.pop(0)
    yield from held


def has_labels(lines: Iterable[str]) -> bool:
    """Does one start as `solution: 1234...` does?"""
    return any(
        _LABEL.fullmatch(line.partition(sign)[0]) for line in lines for sign in ":=" if sign in line[:30]
    )


def _is_labelled(board: Record, title: str) -> bool:
    *words, last = board.fields.values()
    return bool(_LABEL.fullmatch(" ".join(map(str, words)) or board.title or title)) and is_full(last)


def _is_grid(record: Record) -> bool:
    return is_full([*record.fields.values()][-1])
