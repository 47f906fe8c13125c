"""`review`: what a setter asks of a draft."""

from collections import Counter
from dataclasses import dataclass, field

from cpmodel.completion.finding import find_completions, is_solvable, only_completion
from cpmodel.game.board import Board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.game.ruleset import Rules
from cpmodel.search.slices import listing
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.explain.conflicts import Part, named_clues, named_rules, parts_of, without
from cpmodel.writing.records import counted

_SAMPLE = 1000  # completions, among which a clue is chosen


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
        conflicting_rules: Its rules.
        reason: If the conflict is a wrong total of cages, words that say so.
    """

    board: Board
    status: str
    spare: list[str] | None = field(default=None, hash=False)
    spare_rules: list[str] | None = field(default=None, hash=False)
    add: list[str] | None = field(default=None, hash=False)
    conflict: list[str] | None = field(default=None, hash=False)
    conflicting_rules: list[str] | None = field(default=None, hash=False)
    reason: str | None = None

    @property
    def finished(self) -> bool:
        """Whether no time limit struck."""
        return any(own is not None for own in (self.spare, self.add, self.conflict))

    def to_dict(self) -> dict[str, object]:
        """The record of `review --format json`, without its `index`."""
        return {**self.board.to_dict(), **{key: getattr(self, key) for key in KEYS}}

    def summary(self) -> str:
        """The review in words, on a few lines."""
        heading = {"unique": "one completion", "several": "several completions", "none": "no completion"}
        lines = [heading.get(self.status, "unknown") + (f", as {self.reason}" if self.reason else "")]
        for words, clues, rules in [
            ("Each of these can go alone", self.spare, self.spare_rules),
            (f"With {counted(len(self.add or ()), 'more clue')} it has one", self.add, None),
            ("These can't all stand", self.conflict, self.conflicting_rules),
        ]:
            if clues or rules:
                lines.append(f"{words}: {' '.join(clues or ())}".rstrip())
                lines += [f"  {rule}" for rule in rules or ()]
        if self.spare == self.spare_rules == []:
            lines.append("Every clue and rule is needed.")
        if not self.finished:
            lines.append("The time limit ran out.")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from cpmodel.writing import notebook, svg

        heading, *lines = self.summary().splitlines()
        return notebook.page(heading, notebook.lines(lines), svg.picture(self.board))


KEYS = ("status", "spare", "spare_rules", "add", "conflict", "conflicting_rules", "reason")


def review(board: Board | str, *, time_limit: float | None = None, rules: Rules = ()) -> Review:
    """Say whether a draft has one completion, and what can go, what to add, or what conflicts.

    Args:
        board: The board, or its text.
        time_limit: Seconds. By default there is no limit.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The review.

    Raises:
        InputError: If an argument is not valid.
    """
    board, deadline = as_board(board, rules), Deadline(time_limit)
    grid = only_completion(board, deadline)
    if grid == "several":
        return Review(board, "several", add=_clues_to_add(board, deadline))
    if grid == "none":
        from cpmodel.tasks.explain.explanation import explain_within  # which loads CP-SAT

        why = explain_within(board, deadline)
        return Review(
            board, "none", conflict=why.conflict, conflicting_rules=why.conflicting_rules, reason=why.reason
        )
    if isinstance(grid, str):
        return Review(board, grid)
    spare = []
    for part in parts_of(board):
        if (is_spare := _is_spare(board, grid, part, deadline)) is None:
            return Review(board, "unique")
        if is_spare:
            spare.append(part)
    return Review(board, "unique", named_clues(board, spare), named_rules(board, spare))


def _is_spare(board: Board, grid: Board, part: Part, deadline: Deadline) -> bool | None:
    """Whether the grid stays the only completion without it. None if time runs out."""
    if deadline.passed:
        return None
    if isinstance(part, int):
        has_another = is_solvable(without(board, [part]), deadline, without=(part, grid.cells[part]))
        return None if has_another is None else not has_another
    _, finished, grids = find_completions(listing(without(board, [part]), 2), deadline)
    return [own.cells for own in grids] == [grid.cells] if finished else None


def _clues_to_add(board: Board, deadline: Deadline) -> list[str] | None:
    """Take the rarest choice among the completions, again and again. Then drop those that aren't needed."""
    added: list[int] = []
    grids: list[Board] = []
    is_all = False
    while not (is_all and len(grids) == 1):
        if not is_all:
            number, finished, found = find_completions(listing(board, _SAMPLE), deadline)
            if not finished or deadline.passed:
                return None
            grids = list(found)
            is_all = number < _SAMPLE
        if len(grids) > 1:
            seen = Counter(choice for grid in grids for choice in enumerate(grid.cells))
            cell, digit = min(seen, key=seen.__getitem__)
            board = with_clue(board, cell, digit)
            grids = [grid for grid in grids if grid.cells[cell] == digit]
            added.append(cell)
    for cell in added:
        if (is_spare := _is_spare(board, grids[0], cell, deadline)) is None:
            return None
        if is_spare:
            board = with_clue(board, cell, 0)
    return named_clues(board, [cell for cell in added if board.cells[cell]])
