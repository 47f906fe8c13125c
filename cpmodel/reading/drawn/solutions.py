"""Leave out the boards that a file calls solutions, in a title, a label or a variable's name.

They give way only to puzzles: a file of nothing but solutions keeps them all.
"""

import re
from collections.abc import Iterable, Iterator

from cpmodel.reading.blocks import Block
from cpmodel.reading.nested import is_grid
from cpmodel.reading.records import Record

# A label such as "Solution 1:", "[Answer]" or "const solved_grid =".
_SOLUTION_LABEL = re.compile(
    r"(?:const |let |var )?\W*(?:solution|answer|solved)(?:[ _]grid)?[\W\d]*", re.IGNORECASE
)
_LONGEST_LABEL = 30
_MOST_HELD = 1000  # This bounds the memory. Beyond it, the oldest solution is passed on.


def without_solutions(records: Iterable[Record | Block]) -> Iterator[Record | Block]:
    """Yield the records without the solutions. Those before the first puzzle are held back until it comes."""
    held_solutions: list[Record] = []
    has_seen_puzzle = False
    title_above = ""
    for record in records:
        if isinstance(record, Record) and not record.fields and record.title:
            title_above = record.title
            yield record
            continue

        if isinstance(record, Record) and _is_solution(record, title_above):
            if not has_seen_puzzle:
                held_solutions.append(record)
                if len(held_solutions) > _MOST_HELD:
                    yield held_solutions.pop(0)
        elif has_seen_puzzle:
            yield record
        else:
            has_seen_puzzle = _is_puzzle(record)
            if not has_seen_puzzle:  # The solutions may all be kept, so they must not lose their places.
                yield from held_solutions
            held_solutions.clear()
            yield record
        title_above = ""
    yield from held_solutions


def has_solution_labels(lines: Iterable[str]) -> bool:
    """Tell whether any of these lines starts as "solution: 7395..." does."""
    for line in lines:
        for sign in ":=":
            label, found_sign, _ = line[:_LONGEST_LABEL].partition(sign)
            if found_sign and _SOLUTION_LABEL.fullmatch(label):
                return True
    return False


def _is_solution(record: Record, title_above: str) -> bool:
    """Tell whether a record is called a solution. Under a mere label or title, it must be a grid too."""
    if not record.fields:
        return False
    if record.is_solution:
        return True
    *leading_fields, board = record.fields.values()  # In a table, the label is the fields before the board.
    label = " ".join(map(str, leading_fields)) or record.title or title_above
    return bool(_SOLUTION_LABEL.fullmatch(label)) and is_grid(board)


def _is_puzzle(record: Record | Block) -> bool:
    """Tell whether this is a record whose last field is no grid. A block or a bare fault shows nothing."""
    if isinstance(record, Block) or not record.fields:
        return False
    *_, board = record.fields.values()
    return not is_grid(board)
