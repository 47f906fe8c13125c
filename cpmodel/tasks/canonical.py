"""`canonical`: the one form that a board shares with all its copies under symmetry."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from cpmodel.game.answer import record_of
from cpmodel.game.board import Board, boards_of
from cpmodel.game.errors import InputError
from cpmodel.game.layout import USUAL_BOXES
from cpmodel.game.ruleset import ruleset_of
from cpmodel.parallel.ordered import flattened, map_batches
from cpmodel.parallel.workers import Workers
from cpmodel.search.minlex.finding import minlex_forms
from cpmodel.search.minlex.kernel import MAX_SIZE
from cpmodel.tasks.arguments import as_board

Boards = Sequence[Board | InputError]  # A damaged board has an error in its place.

# A board takes hardly longer than handing it to a worker does, so a worker gets this many at once.
_BOARDS_PER_CHUNK = 128


@dataclass(frozen=True)
class CanonicalForm:
    """The command's answer for one board.

    Attributes:
        board: The board.
        canonical: Its canonical form.
    """

    board: Board
    canonical: Board

    KEYS = ("canonical",)

    @property
    def finished(self) -> bool:
        """Whether the search came to its end, which it always does."""
        return True

    def to_dict(self) -> dict[str, object]:
        """Return the record of `canonical --format json`, without its `index`."""
        return record_of(self, self.KEYS)

    def summary(self) -> str:
        """Return the canonical form as a line."""
        return self.canonical.line


def canonical(board: Board | str) -> Board:
    """Return the canonical form of a classic board, up to 9×9, which only equivalent boards share.

    Two boards are equivalent if one becomes the other by relabelling digits, by reordering bands, stacks, the
    rows of a band or the columns of a stack, or, where boxes are square, by transposing.

    Args:
        board: The board, or its text. It need not have a completion.

    Returns:
        The minlex form: the equivalent board whose line is first in lexical order, with blanks before digits.

    Raises:
        InputError: If it is no board, has rules of its own, or is larger than 9×9.
    """
    board = as_board(board)
    if refusal := _why_refused(board):
        raise InputError(refusal)
    [form] = _forms_of_one_size([board])
    return form


def canonical_batches(
    batches: Iterable[Boards], workers: Workers, keep_going: bool
) -> Generator[list[CanonicalForm | InputError], None, None]:
    """Yield the boards' forms in order, in runs. A damaged board's error keeps its place.

    With `keep_going` so does the error of a board that is refused. Otherwise that one is raised.
    """
    chunks = map(_in_chunks, _refusing_other_boards(batches, keep_going))
    return flattened(map_batches(_answers_for, chunks, workers))


def _refusing_other_boards(batches: Iterable[Boards], keep_going: bool) -> Iterator[Boards]:
    numbers = count(1)
    for batch in batches:
        checked: list[Board | InputError] = []
        for board, number in zip(batch, numbers, strict=False):
            refusal = _why_refused(board) if isinstance(board, Board) else None
            if refusal and not keep_going:
                yield checked  # The boards before it are still answered.
                raise InputError(refusal, f"board {number}")
            checked.append(InputError(refusal) if refusal else board)
        yield checked


def _why_refused(board: Board) -> str | None:
    """Say why a board has no canonical form, if so. A rule that only states the usual boxes does no harm."""
    if board.size > MAX_SIZE:
        return f"the canonical form is for boards up to {MAX_SIZE}x{MAX_SIZE}, not {board.geometry}"
    layout = board.ruleset.layout
    other_rules = [rule.text for rule in board.ruleset.rules]
    if layout.box is None or layout.box != USUAL_BOXES.get(board.size):
        other_rules.append(layout.text)
    if other_rules:
        return f"the canonical form is for classic boards, but this one has the rule {other_rules[0]!r}"
    return None


def _in_chunks(batch: Boards) -> list[Boards]:
    return [batch[start : start + _BOARDS_PER_CHUNK] for start in range(0, len(batch), _BOARDS_PER_CHUNK)]


def _answers_for(chunk: Boards) -> list[CanonicalForm | InputError]:
    """Return an answer for each board. The boards of one size are searched together."""
    boards_of_size: dict[int, list[Board]] = defaultdict(list)
    for board in chunk:
        if isinstance(board, Board):
            boards_of_size[board.size].append(board)
    forms_of_size = {size: iter(_forms_of_one_size(boards)) for size, boards in boards_of_size.items()}
    return [
        CanonicalForm(board, next(forms_of_size[board.size])) if isinstance(board, Board) else board
        for board in chunk
    ]


def _forms_of_one_size(boards: list[Board]) -> list[Board]:
    size = boards[0].size
    forms = minlex_forms(size, [board.cells for board in boards])
    return boards_of(ruleset_of(size), b"".join(forms))
