"""`review`: what a setter asks of a draft."""

from collections import Counter
from dataclasses import dataclass, field, replace

from cpmodel.completion.finding import Uniqueness, find_completions, find_only_completion, is_solvable
from cpmodel.game.answer import record_of
from cpmodel.game.board import Board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.errors import LimitError
from cpmodel.game.ruleset import Rules
from cpmodel.search.query import listing_query
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.explain.conflicts import Part, named_clues, named_rules, parts_of, without
from cpmodel.tasks.rate import Step, step_of
from cpmodel.techniques.catalogue import GRADES, TECHNIQUES, easiest_steps, techniques_up_to
from cpmodel.techniques.position import Position
from cpmodel.writing.pretty import pencil_picture
from cpmodel.writing.records import count_with_noun

_SAMPLE_SIZE = 1000  # A clue to add is chosen by looking at this many completions.
_HEADINGS = {"unique": "one completion", "several": "several completions", "none": "no completion"}


@dataclass(frozen=True)
class Review:
    """A draft's review. It draws itself in Jupyter. A list is None if it doesn't apply, or time ran out.

    Attributes:
        board: The board.
        status: Its completions: "unique", "several" or "none". It is "unknown" if time ran out first.
        spare: If unique, the clues, such as "r1c1=5", of which each can go alone.
        spare_rules: The rules of which each can go alone.
        add: If several, a few clues that make it unique. None of them can be left out.
        conflict: If none, the clues of a conflict, as `explain` gives them.
        conflicting_rules: The rules of that conflict.
        reason: If the conflict is a wrong total of cages, words that say so.
        steps: If asked for, the steps of logic that the draft allows. With one completion they are those of
            `rate`. With several they go as far as the techniques up to the grade "hard" do, and each holds
            in every completion.
        pencil_marks: With `steps`, the digits that they leave each cell, row by row.
        with_steps: Whether the steps were asked for.
    """

    board: Board
    status: str
    spare: list[str] | None = field(default=None, hash=False)
    spare_rules: list[str] | None = field(default=None, hash=False)
    add: list[str] | None = field(default=None, hash=False)
    conflict: list[str] | None = field(default=None, hash=False)
    conflicting_rules: list[str] | None = field(default=None, hash=False)
    reason: str | None = None
    steps: tuple[Step, ...] | None = field(default=None, repr=False)
    pencil_marks: tuple[tuple[int, ...], ...] | None = field(default=None, repr=False)
    with_steps: bool = field(default=False, repr=False)

    KEYS = ("status", "spare", "spare_rules", "add", "conflict", "conflicting_rules", "reason")
    STEP_KEYS = ("steps", "pencil_marks")

    @property
    def finished(self) -> bool:
        """Whether there was time for the whole review."""
        if self.with_steps and self.steps is None and self.status != Uniqueness.NONE:
            return False
        return self.spare is not None or self.add is not None or self.conflict is not None

    def to_dict(self) -> dict[str, object]:
        """Return the record of `review --format json`, without its `index`."""
        return record_of(self, self.KEYS + self.STEP_KEYS if self.with_steps else self.KEYS)

    def summary(self) -> str:
        """Return the review in words, on a few lines."""
        heading = _HEADINGS.get(self.status, "unknown")
        lines = [f"{heading}, as {self.reason}" if self.reason else heading]
        lines += _listed_parts("Each of these can go alone", self.spare, self.spare_rules)
        if self.add:
            lines += _listed_parts(
                f"With {count_with_noun(len(self.add), 'more clue')} it has one", self.add, None
            )
        lines += _listed_parts("These can't all stand", self.conflict, self.conflicting_rules)
        if self.spare == [] and self.spare_rules == []:
            lines.append("Every clue and rule is needed.")
        lines += self._logic_in_words()
        if not self.finished:
            lines.append("The time limit ran out.")
        return "\n".join(lines)

    def _logic_in_words(self) -> list[str]:
        """Return lines that say how far the steps get, with each step, and the pencil marks that remain."""
        if self.steps is None or self.pencil_marks is None:
            return []
        filled_count = sum(len(step.place) for step in self.steps)
        empty_count = self.board.cells.count(0)
        lines = [
            f"Logic fills {filled_count} of {count_with_noun(empty_count, 'empty cell')}, "
            f"in {count_with_noun(len(self.steps), 'step')}{':' if self.steps else '.'}"
        ]
        lines += [f"{number:>4}. {step}" for number, step in enumerate(self.steps, 1)]
        if filled_count < empty_count:
            marks = [dict.fromkeys(digits, False) for digits in self.pencil_marks]
            lines += ["These pencil marks are left:", pencil_picture(self.board, marks, labelled=True)]
        return lines

    def _repr_html_(self) -> str:
        from cpmodel.writing import notebook, svg

        heading, *lines = self.summary().splitlines()
        return notebook.section(heading, notebook.preformatted(lines), svg.picture(self.board))


def _listed_parts(introduction: str, clues: list[str] | None, rules: list[str] | None) -> list[str]:
    """Return a line with the introduction and the clues, and one for each rule. With neither, return none."""
    if not clues and not rules:
        return []
    first_line = " ".join([f"{introduction}:", *(clues or ())])
    return [first_line, *(f"  {rule}" for rule in rules or ())]


def review(
    board: Board | str, *, steps: bool = False, time_limit: float | None = None, rules: Rules = ()
) -> Review:
    """Say whether a draft has one completion, and what can go, what to add, or what conflicts.

    Args:
        board: The board, or its text.
        steps: Whether to show too how far a person's logic gets.
        time_limit: Seconds. By default there is no limit.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The review.

    Raises:
        InputError: If an argument is not valid.
    """
    board = as_board(board, rules)
    deadline = Deadline(time_limit)
    uniqueness, solution = find_only_completion(board, deadline)
    if not steps:
        return _review_parts(board, uniqueness, solution, deadline)
    # The steps come first, since clues for an open draft may take all the time that there is.
    found_steps, pencil_marks = _follow_logic(board, uniqueness, solution, deadline) or (None, None)
    found = _review_parts(board, uniqueness, solution, deadline)
    return replace(found, steps=found_steps, pencil_marks=pencil_marks, with_steps=True)


def _follow_logic(
    board: Board, uniqueness: Uniqueness, solution: Board | None, deadline: Deadline
) -> tuple[tuple[Step, ...], tuple[tuple[int, ...], ...]] | None:
    """Return the steps and the digits that they leave, or None without a completion or enough time."""
    is_unique = solution is not None
    techniques = TECHNIQUES
    if uniqueness is Uniqueness.SEVERAL:
        # A position reads the digits of its filled cells from a completion, and there all of them agree.
        _, _, grids = find_completions(listing_query(board, 1), deadline)
        solution = next(iter(grids), None)
        techniques = techniques_up_to(GRADES["hard"])
    if solution is None:
        return None
    position = Position(board, solution, deadline)
    try:
        moves = easiest_steps(position, techniques, assume_unique=is_unique)
        steps = tuple(step_of(position, *move) for move in moves)
    except LimitError:
        return None
    return steps, tuple(map(digits_in, position.masks()))


def _review_parts(board: Board, uniqueness: Uniqueness, solution: Board | None, deadline: Deadline) -> Review:
    """Find what can go, what to add or what conflicts, whichever suits the number of completions."""
    if solution is not None:
        return _review_unique_board(board, solution, deadline)
    if uniqueness is Uniqueness.SEVERAL:
        return Review(board, uniqueness.value, add=_clues_to_add(board, deadline))
    if uniqueness is Uniqueness.NONE:
        from cpmodel.tasks.explain.explanation import explain_within  # This loads CP-SAT.

        explanation = explain_within(board, deadline)
        return Review(
            board,
            uniqueness.value,
            conflict=explanation.conflict,
            conflicting_rules=explanation.conflicting_rules,
            reason=explanation.reason,
        )
    return Review(board, uniqueness.value)


def _review_unique_board(board: Board, solution: Board, deadline: Deadline) -> Review:
    """Find the clues and the rules of which each can go alone."""
    spare_parts = []
    for part in parts_of(board):
        is_spare = _is_spare(board, solution, part, deadline)
        if is_spare is None:
            return Review(board, Uniqueness.UNIQUE.value)
        if is_spare:
            spare_parts.append(part)
    spare_clues = named_clues(board, spare_parts)
    return Review(board, Uniqueness.UNIQUE.value, spare_clues, named_rules(board, spare_parts))


def _is_spare(board: Board, solution: Board, part: Part, deadline: Deadline) -> bool | None:
    """Say whether the solution stays the only completion without this part. Return None if time runs out."""
    if deadline.passed:
        return None
    looser_board = without(board, [part])
    if isinstance(part, int):
        # Any new completion must have another digit in the clue's cell.
        has_another = is_solvable(looser_board, deadline, without=(part, solution.cells[part]))
        return None if has_another is None else not has_another
    # Without a dot, a `negative` rule says more. So the solution itself may be lost, and must be compared.
    _, finished, grids = find_completions(listing_query(looser_board, 2), deadline)
    if not finished:
        return None
    return [grid.cells for grid in grids] == [solution.cells]


def _clues_to_add(board: Board, deadline: Deadline) -> list[str] | None:
    """Return a few clues that make the board unique, or None if time runs out.

    It adds the rarest choice in a sample of the completions until one completion is left. Then it drops the
    added clues that the later ones have made needless.
    """
    added_cells: list[int] = []
    sample: list[Board] = []
    sample_has_all = False
    while not (sample_has_all and len(sample) == 1):
        if not sample_has_all:
            grid_count, finished, grids = find_completions(listing_query(board, _SAMPLE_SIZE), deadline)
            if not finished or deadline.passed:
                return None
            sample = list(grids)
            sample_has_all = grid_count < _SAMPLE_SIZE
        if len(sample) > 1:
            frequency = Counter(choice for grid in sample for choice in enumerate(grid.cells))
            cell, digit = min(frequency, key=frequency.__getitem__)
            board = with_clue(board, cell, digit)
            sample = [grid for grid in sample if grid.cells[cell] == digit]
            added_cells.append(cell)

    [solution] = sample
    for cell in added_cells:
        is_spare = _is_spare(board, solution, cell, deadline)
        if is_spare is None:
            return None
        if is_spare:
            board = with_clue(board, cell, 0)
    return named_clues(board, [cell for cell in added_cells if board.cells[cell]])
