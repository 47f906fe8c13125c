"""`check`, which reads a stream of grids and checks them a few thousand at a time."""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.layout import CLASSIC_SIZES
from cpmodel.game.ruleset import Rules, rule_lines
from cpmodel.reading.blocks import Block
from cpmodel.reading.boards import Names, Reader, checked_names
from cpmodel.reading.records import Columns
from cpmodel.reading.text import Source
from cpmodel.tasks.check.batch import NO_LINE, Batch
from cpmodel.tasks.check.causes import repeat_cause
from cpmodel.tasks.check.each_grid import CheckedGrid, GridReporter
from cpmodel.tasks.check.repeats import Repeat, RepeatFinder
from cpmodel.tasks.check.sources import is_same_file, read_grids, read_puzzles
from cpmodel.tasks.check.verdict import MAX_FAULTS_NAMED, Fault, Verdict

# A batch of about this many cells is large enough for NumPy to pay, and small enough to take little memory.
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
    on_grid: Callable[[CheckedGrid], object] | None = None,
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
        on_grid: Called with a `CheckedGrid` for each grid, in order, whether it is faulty or not. Without
            `puzzles` the calls come at the end, as only then are the repeats known.

    Returns:
        The number of grids, and the faults.

    Raises:
        InputError: If a file can't be read or holds no grid, or a puzzle is damaged.
        WriteError: If there is no room for the temporary files.
    """
    if count is not None:
        whole_number("count", count, least=1)
    if first is not None:
        whole_number("first", first, least=1)
    rules = rule_lines(rules)
    ignore = checked_names(ignore)

    puzzle_boards = None
    rules_of_grids = rules
    if puzzles is not None:
        ignored_beside_puzzles = ignore
        if column and is_same_file(grids, puzzles):
            # A wrong grid can look like anything, such as a map of regions, but it is no rule of its puzzle.
            ignored_beside_puzzles |= checked_names(column)
        # The caller's rules go to the puzzles, and each grid is then checked under its puzzle's.
        puzzle_boards = read_puzzles(Reader(size, symbols, None, rules, ignored_beside_puzzles), puzzles)
        first_puzzle = next(puzzle_boards, None)
        rules_of_grids = _rules_for_size_of(first_puzzle)
        if first_puzzle is not None:
            puzzle_boards = chain([first_puzzle], puzzle_boards)

    reader = Reader(size, symbols, column, rules_of_grids, ignore, wants_grids=True)
    with closing(_Checker(first, puzzle_boards, on_grid)) as checker:
        for block, columns in read_grids(reader, grids):
            if isinstance(block, InputError):
                checker.add_malformed(block, columns)
            else:
                checker.add(block, columns)
        return checker.verdict(count)


def _rules_for_size_of(puzzle: Board | None) -> tuple[str, ...]:
    """Return the rules that a reader needs to accept grids of a puzzle's size.

    A size such as 7 has no usual boxes, so it can be read only under a layout.
    """
    if puzzle is None or puzzle.size in CLASSIC_SIZES:
        return ()
    return (puzzle.ruleset.layout.text,)


class _Checker:
    """Gathers a file's grids into batches, checks those, and keeps the tally. It must be closed.

    If there are `puzzles`, each grid must complete the next of them. Otherwise no grid may repeat another.
    """

    def __init__(
        self,
        first_digit: int | None,
        puzzles: Iterator[Board] | None,
        on_grid: Callable[[CheckedGrid], object] | None,
    ) -> None:
        self._first_digit = first_digit
        self._puzzles = puzzles
        self._reporter = None if on_grid is None else GridReporter(on_grid, has_puzzles=puzzles is not None)
        self._puzzles_taken = 0
        self._grids_checked = 0
        self._fault_count = 0
        self._first_faults: list[Fault] = []
        self._waiting_blocks: list[Block] = []
        self._waiting_cells = 0
        self._waiting_columns: list[Columns | None] = []  # They are kept only for the reporter.
        self._repeat_finders: dict[int, RepeatFinder] = {}  # There is one for each area of grid.

    def close(self) -> None:
        for finder in self._repeat_finders.values():
            finder.close()
        if self._reporter:
            self._reporter.close()

    def add(self, block: Block, columns: Columns | None) -> None:
        """Take the next grids. They wait until the batch is full, or grids with other rules come."""
        waiting = self._waiting_blocks
        if waiting and (block.ruleset != waiting[0].ruleset or self._waiting_cells > _CELLS_AT_ONCE):
            self._check_waiting_blocks()
        self._waiting_blocks.append(block)
        self._waiting_cells += len(block.cells)
        if self._reporter:
            self._waiting_columns += [columns] * block.board_count

    def add_malformed(self, error: InputError, columns: Columns | None) -> None:
        """Take a grid that could not be read. It still counts as a grid, and uses up its puzzle."""
        self._check_waiting_blocks()
        self._grids_checked += 1
        self._take_puzzles(1)
        self._note(Fault(self._grids_checked, error.line, error.cause))
        if self._reporter:
            self._reporter.add_malformed(self._grids_checked, error, columns)

    def verdict(self, expected_count: int | None) -> Verdict:
        """Finish the check, with the faults that show only once all the grids are in."""
        self._check_waiting_blocks()
        grid_count = self._grids_checked
        if not grid_count:
            raise InputError("there is no grid to check")
        for repeat in self._repeats():
            line = None if repeat.line == NO_LINE else repeat.line
            self._note(Fault(repeat.number, line, repeat_cause(repeat.original)))
        if self._reporter:
            self._reporter.finish(self._repeats())
        if expected_count is not None and grid_count != expected_count:
            self._note(Fault(None, None, f"the number of grids is {grid_count}, not {expected_count}"))
        if self._puzzles is not None:
            puzzle_count = self._puzzles_taken + sum(1 for _ in self._puzzles)
            if puzzle_count != grid_count:
                cause = f"the number of grids is {grid_count}, but of boards {puzzle_count}"
                self._note(Fault(None, None, cause))
        return Verdict(grid_count, self._fault_count, tuple(self._first_faults))

    def _check_waiting_blocks(self) -> None:
        """Check the grids that are waiting, if any, as one batch."""
        if not self._waiting_blocks:
            return
        grid_count = self._waiting_cells // self._waiting_blocks[0].ruleset.geometry.area
        batch = Batch(
            self._waiting_blocks,
            first_number=self._grids_checked + 1,
            puzzles=self._take_puzzles(grid_count),
            first_digit=self._first_digit,
        )
        self._grids_checked += grid_count
        self._waiting_blocks = []
        self._waiting_cells = 0

        if self._puzzles is None:
            self._watch_for_repeats(batch)
        faulty = batch.faulty_indices()
        # Words for a fault are slow to find, and those after a batch's first few can't be among the named.
        for index in faulty[:MAX_FAULTS_NAMED]:
            self._note(batch.fault_at(index))
        self._fault_count += len(faulty[MAX_FAULTS_NAMED:])
        if self._reporter:
            self._reporter.add_batch(batch, faulty, self._waiting_columns)
            self._waiting_columns = []

    def _take_puzzles(self, count: int) -> list[Board]:
        """Return the next `count` puzzles, or as many as are left."""
        if self._puzzles is None:
            return []
        puzzles = list(islice(self._puzzles, count))
        self._puzzles_taken += len(puzzles)
        return puzzles

    def _watch_for_repeats(self, batch: Batch) -> None:
        area = batch.ruleset.geometry.area
        if area not in self._repeat_finders:
            self._repeat_finders[area] = RepeatFinder(area)
        self._repeat_finders[area].add(batch.grids, batch.first_number, batch.lines)

    def _repeats(self) -> Iterator[Repeat]:
        for finder in self._repeat_finders.values():
            yield from finder.repeats()

    def _note(self, fault: Fault) -> None:
        """Count a fault, and keep it if it is among the first. Those of the file as a whole come first."""
        self._fault_count += 1
        insort(self._first_faults, fault, key=lambda kept: kept.grid or 0)
        del self._first_faults[MAX_FAULTS_NAMED:]
