"""`check`, which takes a stream of grids a few thousand at a time."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import chain, islice
from typing import cast

import numpy

from cpmodel.game.board import Board, board_of, with_rules
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.layout import CLASSIC_SIZES
from cpmodel.game.ruleset import Rules, rule_lines
from cpmodel.propagation.validity import are_valid
from cpmodel.reading.blocks import Block
from cpmodel.reading.boards import Names, Reader, checked_names
from cpmodel.reading.text import Source, open_text
from cpmodel.tasks.arguments import as_boards
from cpmodel.tasks.check.causes import what_is_wrong
from cpmodel.tasks.check.repeats import Repeats
from cpmodel.tasks.check.verdict import MAX_FAULTS_NAMED, Fault, Verdict

_CELLS_AT_ONCE = 1 << 19


def check(
    grids: Source | Iterable[Board | str],
    *,
    count: int | None = None,
    first: int | None = None,
    puzzles: Source | Iterable[Board | str] | None = None,
    size: int | None = None,
    symbols: str | None = None,
    column: str | None = None,
    rules: Rules = (),
    ignore: Names = (),
) -> Verdict:
    """Check that grids are valid and distinct. A malformed grid is a fault, and checking goes on after it.

    Args:
        grids: A path, an open file, or the grids themselves or their texts.
        count: How many grids there must be.
        first: The digit that each must have in r1c1.
        puzzles: Boards, given in the same ways. Grid i must complete board i, and grids may then repeat.
        size: The cells in a row. By default, as the file shows.
        symbols: The file's digits in order, such as "0123456789ABCDEF".
        column: The column of `grids`, if that is a table. It does not apply to `puzzles`.
        rules: Lines such as "diagonal", which every grid must keep, as it must keep those of its puzzle.
        ignore: The names of fields to pass over in both files, though they may show a rule.

    Returns:
        The number of grids, and the faults.

    Raises:
        InputError: If a file can't be read or holds no grid, or a puzzle is damaged.
        WriteError: If there is no room for the temporary files.
    """
    for name, value in [("count", count), ("first", first)]:
        if value is not None:
            whole_number(name, value, least=1)
    rules, ignore = rule_lines(rules), checked_names(ignore)
    boards = None
    if puzzles is not None:
        boards = _boards(Reader(size, symbols, None, rules, ignore), puzzles)
        head = list(islice(boards, 1))
        boards = chain(head, boards)
        # The rules now come with the puzzles. Theirs may open a size that the grids' reader must know of.
        rules = (head[0].ruleset.layout.text,) if head and head[0].size not in CLASSIC_SIZES else ()
    reader = Reader(size, symbols, column, rules, ignore, wants_grids=True)
    with _Checker(first, boards) as checker:
        for block in _blocks(reader, grids):
            checker.add(block)
        return checker.verdict(count)


def _blocks(reader: Reader, source: Source | Iterable[Board | str]) -> Iterator[Block | InputError]:
    if isinstance(source, str | os.PathLike) or hasattr(source, "read"):
        with open_text(cast(Source, source)) as text:
            yield from filter(None, reader.blocks(text))
    else:
        yield from (Block(grid.ruleset, grid.cells, line=0) for grid in as_boards(source, reader.rules))


def _boards(reader: Reader, source: Source | Iterable[Board | str]) -> Iterator[Board]:
    for block in _blocks(reader, source):
        if isinstance(block, InputError):
            raise block
        yield from block.boards()


class _Checker(ExitStack):
    def __init__(self, first: int | None, boards: Iterator[Board] | None) -> None:
        super().__init__()
        self._first = first
        self._boards = boards
        self._boards_read = self._grids = self._fault_count = self._waiting_cells = 0
        self._faults: list[Fault] = []
        self._waiting: list[Block] = []
        self._repeats: dict[int, Repeats] = {}  # for each size

    def add(self, block: Block | InputError) -> None:
        if isinstance(block, InputError):
            self._check_waiting()
            self._grids += 1
            self._next_boards(1)
            self._note(Fault(self._grids, block.line, block.cause))
            return
        has_other_rules = self._waiting and block.ruleset != self._waiting[0].ruleset
        if has_other_rules or self._waiting_cells > _CELLS_AT_ONCE:
            self._check_waiting()
        self._waiting.append(block)
        self._waiting_cells += len(block.cells)

    def verdict(self, count: int | None) -> Verdict:
        self._check_waiting()
        if not self._grids:
            raise InputError("there is no grid to check")
        for repeats in self._repeats.values():
            for number, line, original in repeats.found():
                self._note(Fault(number, line or None, f"it repeats grid {original}"))
        if count not in (None, self._grids):
            self._note(Fault(None, None, f"the number of grids is {self._grids}, not {count}"))
        if self._boards and (boards := self._boards_read + sum(1 for _ in self._boards)) != self._grids:
            self._note(Fault(None, None, f"the number of grids is {self._grids}, but of boards {boards}"))
        return Verdict(self._grids, self._fault_count, tuple(self._faults))

    def _note(self, fault: Fault) -> None:
        self._fault_count += 1
        self._faults = sorted([*self._faults, fault], key=lambda fault: fault.grid or 0)[:MAX_FAULTS_NAMED]

    def _next_boards(self, count: int) -> list[Board]:
        boards = list(islice(self._boards or (), count))
        self._boards_read += len(boards)
        return boards

    def _check_waiting(self) -> None:
        blocks, self._waiting = self._waiting, []
        self._waiting_cells = 0
        if not blocks:
            return
        first_number = self._grids + 1
        ruleset = blocks[0].ruleset
        geometry = ruleset.geometry
        grids = numpy.frombuffer(b"".join(block.cells for block in blocks), "u1").reshape(-1, geometry.area)
        lines = numpy.concatenate(
            [block.line + block.step * numpy.arange(block.board_count) for block in blocks]
        )
        self._grids += len(grids)

        wrong = ~are_valid(ruleset.primitives, grids)
        boards = self._next_boards(len(grids))

        def grid_at(index: int) -> Board:
            """It stands in its board's layout, under that board's rules and its own."""
            cells = grids[index].tobytes()
            if index < len(boards) and boards[index].rules and boards[index].geometry == geometry:
                own_rules = tuple(rule.text for rule in ruleset.rules)
                return with_rules(board_of(boards[index].ruleset, cells), own_rules)
            return board_of(ruleset, cells)

        for index, puzzle in enumerate(boards):
            if puzzle.rules:
                wrong[index] = not grid_at(index).ruleset.is_valid(grids[index].tobytes())
        if self._first:
            wrong |= grids[:, 0] != self._first
        if boards:
            other_size = b"\xff" * geometry.area
            cells = b"".join([board.cells if board.geometry == geometry else other_size for board in boards])
            clues = numpy.frombuffer(cells, "u1").reshape(-1, geometry.area)
            wrong[: len(boards)] |= ((clues != 0) & (clues != grids[: len(boards)])).any(axis=1)
        if self._boards is None:
            if geometry.size not in self._repeats:
                self._repeats[geometry.size] = self.enter_context(closing(Repeats(geometry.area)))
            self._repeats[geometry.size].add(grids, first_number, lines)

        indices = numpy.flatnonzero(wrong).tolist()
        self._fault_count += len(indices[MAX_FAULTS_NAMED:])
        for index in indices[:MAX_FAULTS_NAMED]:
            board = boards[index] if index < len(boards) else None
            cause = what_is_wrong(grid_at(index), self._first, board)
            self._note(Fault(first_number + index, int(lines[index]) or None, cause))
