"""`Reader` and `read_boards`: the boards of a file, whatever its form."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SIZE_OF_AREA
from cpmodel.game.layout import checked_size
from cpmodel.game.ruleset import Rules, layout_sizes, rule_lines, ruleset_of
from cpmodel.reading.alphabets import BoardAlphabet
from cpmodel.reading.blocks import Block, lone_board
from cpmodel.reading.cells import folded_name
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Columns
from cpmodel.reading.text import Source, TextBuffer, open_text

if TYPE_CHECKING:
    from cpmodel.reading.puzzles import Puzzle

Names = Iterable[str] | str

# A pipe is taken to have paused if less text is waiting than the last board took, within these limits.
_SHORTEST_BOARD_TEXT = 32
_LONGEST_BOARD_TEXT = 500


class Entry(NamedTuple):
    """A block of boards, or the error of a damaged one, with the columns of its row if it is in a table."""

    content: Block | InputError
    columns: Columns | None = None

    @property
    def board_count(self) -> int:
        return self.content.board_count if isinstance(self.content, Block) else 1


def checked_names(ignore: Names) -> frozenset[str]:
    """Check the option `ignore`, and return its names in the form in which fields are compared."""
    names = [ignore] if isinstance(ignore, str) or not isinstance(ignore, Iterable) else list(ignore)
    if not all(isinstance(name, str) and name for name in names):
        raise InputError(f"`ignore=` takes the names of fields, not {str(ignore)[:40]!r}")
    return frozenset(map(folded_name, names))


class Reader:
    """The reading options, checked once for any number of files. `read_boards` explains them.

    With `wants_grids`, a grid doesn't give way to the puzzle beside it, so the first of them is taken. The
    names of fields still decide.
    """

    def __init__(
        self,
        size: int | None = None,
        symbols: str | None = None,
        column: str | None = None,
        rules: Rules = (),
        ignore: Names = (),
        *,
        wants_grids: bool = False,
    ) -> None:
        self._alphabet = BoardAlphabet(symbols)
        if symbols and size not in (None, len(symbols)):
            raise InputError(f"`size=` is {size}, but `symbols=` has {len(symbols)} digits")
        if column is not None and not (isinstance(column, str) and column):
            raise InputError(f"`column=` takes a column's name, not {column!r}")
        self.rules = rule_lines(rules)
        sizes_of_layouts = layout_sizes(self.rules)
        if symbols:
            size = len(symbols)
        elif size is None:
            size = next(filter(None, sizes_of_layouts), None)
        if size is not None:
            size = checked_size(size)
        has_layout = bool(sizes_of_layouts)
        self._options = ReadOptions(
            self._alphabet, size, column, self.rules, has_layout, checked_names(ignore), wants_grids
        )

    def read(self, text: TextBuffer) -> Iterator[Entry | None]:
        """Yield the entries of a file, and None wherever the next one may be slow to come.

        Raises:
            InputError: For a fault of the file as a whole. A damaged board is only an entry.
        """
        # The commonest input is one clean board, and then the other readers need not even be loaded.
        text.read_more()
        first_board = None
        if not self._options.column:
            first_board = lone_board(text, self._alphabet, self._options.size or 9)
        has_ended = False
        if first_board and (not text.may_wait or text.goes_on_soon()):
            has_ended = not text.read_more()
            if not has_ended:
                first_board = None  # What follows it may be its rules.
        if first_board:
            yield Entry(self._block_of_one(first_board, (), text, line=1))
            if text.may_wait:
                yield None
            if has_ended or not text.read_more():
                return

        # If more has come after that board, the file is read from its start, and the board is skipped. It is
        # too late for a draft then, so any rule is refused.
        boards_to_skip = 1 if first_board else 0
        entries = self._read_records(text, may_be_draft=not first_board)
        consumed_before = 0
        for entry in islice(entries, boards_to_skip, None):
            yield entry
            if text.may_wait:
                board_length = (text.consumed - consumed_before) // entry.board_count
                consumed_before = text.consumed
                if text.unread < max(_SHORTEST_BOARD_TEXT, min(board_length, _LONGEST_BOARD_TEXT)):
                    yield None

    def blocks(self, text: TextBuffer) -> Iterator[Block | InputError | None]:
        """Yield what `read` yields, without the columns."""
        for entry in self.read(text):
            yield None if entry is None else entry.content

    def entries(self, source: Source) -> Iterator[Board | InputError]:
        """Open a file, and yield each of its boards, with an error in the place of a damaged one."""
        with open_text(source) as text:
            for block in self.blocks(text):
                if isinstance(block, Block):
                    yield from block.boards()
                elif block is not None:
                    yield block

    def _read_records(self, text: TextBuffer, may_be_draft: bool) -> Iterator[Entry]:
        """Split a file of any format into records, and read the puzzles of each."""
        from cpmodel.reading.drafts import read_draft
        from cpmodel.reading.picking import Picker
        from cpmodel.reading.puzzles import puzzles_in
        from cpmodel.reading.sniffing import records_in

        options = replace(self._options, file=text.name)
        if may_be_draft and not text.is_npy and (draft := read_draft(text, options)):
            puzzle, line = draft
            yield self._entry_of(puzzle, text, line)
            return
        picker = Picker(options)
        for record in records_in(text, options):
            if isinstance(record, Block):
                yield Entry(record)
                continue
            for puzzle in puzzles_in(record, picker, options):
                yield self._entry_of(puzzle, text, record.line)

    def _entry_of(self, puzzle: "Puzzle", text: TextBuffer, line: int) -> Entry:
        if puzzle.fault:
            return Entry(InputError(puzzle.fault, text.name, line), puzzle.columns)
        block = self._block_of_one(puzzle.clues, puzzle.rules, text, line, puzzle.credits)
        return Entry(block, puzzle.columns)

    def _block_of_one(
        self,
        clues: Sequence[int],
        rules: tuple[str, ...],
        text: TextBuffer,
        line: int,
        credits: Mapping[str, str] | None = None,
    ) -> Block | InputError:
        """Return one board under its own rules and the user's, or the error if they don't fit it."""
        try:
            ruleset = ruleset_of(SIZE_OF_AREA[len(clues)], rules + self.rules)
        except InputError as error:
            return error if error.line else InputError(error.cause, text.name, line)
        return Block(ruleset, bytes(clues), line, credits=dict(credits) if credits else None)


def read_boards(
    source: Source,
    *,
    size: int | None = None,
    symbols: str | None = None,
    column: str | None = None,
    rules: Rules = (),
    ignore: Names = (),
    on_error: Callable[[InputError], object] | None = None,
) -> Iterator[Board]:
    """Read the boards of a file, in any of the forms that people save them in.

    Args:
        source: A path, an open file, or "-" for standard input.
        size: The cells in a row. By default, as the file shows.
        symbols: The file's digits in order, such as "0123456789ABCDEF".
        column: The name of the table's column, or of the JSON key, that holds the boards.
        rules: Lines such as "diagonal", which are added to every board's own.
        ignore: The names of fields to pass over, though they may show a rule.
        on_error: Called with the error of each damaged board, which is then left out.

    Returns:
        The boards, lazily.

    Raises:
        InputError: If the file can't be read or holds no board, or a board is damaged and there is no
            `on_error`.
    """
    for entry in Reader(size, symbols, column, rules, ignore).entries(source):
        if isinstance(entry, Board):
            yield entry
        elif on_error:
            on_error(entry)
        else:
            raise entry
