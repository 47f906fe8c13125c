"""Trials of a user's program: its verdict on a board, the likely cause of a fault, and a simpler board."""

import re
from dataclasses import dataclass, replace

from cpmodel.game.board import Board, board_of, with_clue
from cpmodel.game.objective import Scoring
from cpmodel.game.result import Result
from cpmodel.tasks.solve.best import solve_board
from cpmodel.tasks.solve.cases import Case, case_text, refuse_own_rules
from cpmodel.tasks.validate.program import Program, Run, excerpt
from cpmodel.tasks.validate.report import Outcome, Trial
from cpmodel.tasks.validate.watching import Limits
from cpmodel.writing.records import score_text


@dataclass(frozen=True)
class Judge:
    """The program knows `rules`."""

    program: Program
    limits: Limits
    scoring: Scoring
    rules: tuple[str, ...]
    shrinks: bool

    def __call__(self, case: Case) -> Trial:
        if case.text is None:
            refuse_own_rules(case.board, self.rules, "a program's input")
        run = self.program.run(case.text or case_text(case.board), self.limits)  # first: it may not start
        trial = self._verdict(case.board, run)
        if trial.passed or run.hint:
            return trial
        is_loose = case.text not in (None, case_text(case.board)) and trial.outcome is not Outcome.TIME_LIMIT
        if is_loose and self._try(case.board).passed:
            return replace(
                trial, hint="the program passes this board as rows of numbers, but not as it is stored"
            )
        if self.shrinks:
            refuse_own_rules(case.board, self.rules, "a program's input")
            shrunk = self._shrunk(trial)
            return replace(trial, shrunk=shrunk, hint=shrunk.hint)
        return trial

    def _try(self, board: Board) -> Trial:
        return self._verdict(board, self.program.run(case_text(board), self.limits))

    def _verdict(self, board: Board, run: Run) -> Trial:
        result = solve_board(self.scoring, None, board)
        if not run.fault and run.text == score_text(result):
            return Trial("", result, Outcome.ACCEPTED, run.text, run.seconds, run.peak_megabytes)
        if run.fault:
            outcome, actual, hint = run.fault, run.text, run.hint
        else:
            outcome, actual = Outcome.WRONG_ANSWER, excerpt(run.text)
            hint = run.hint or _likely_cause(result, run.text)
        errors = run.errors if outcome is Outcome.RUN_TIME_ERROR else ()
        return Trial("", result, outcome, actual, run.seconds, run.peak_megabytes, errors, hint)

    def _shrunk(self, trial: Trial) -> Trial:
        """Add clues for as long as the fault stays: all at once, then by halves, and at last one by one.

        They come from a best grid, so the right answer stays the same.
        """
        board = trial.result.board
        digits = trial.result.grid.cells if trial.result.grid else self._filling(board)
        groups = [[cell for cell, digit in enumerate(digits) if digit != board.cells[cell]]]
        while groups:
            group = groups.pop()
            cells = bytes(
                digits[at] if at in group else clue for at, clue in enumerate(trial.result.board.cells)
            )
            if group and (fuller := self._try(board_of(board.ruleset, cells))).outcome is trial.outcome:
                trial = fuller
            elif len(group) > 1:
                groups += group[len(group) // 2 :], group[: len(group) // 2]
        return trial

    def _filling(self, board: Board) -> bytes:
        """Digits for a board with no completion. They add no clash, which would be a new reason for that."""
        if clash := board.clash():
            clashing = [cell for cell in clash.house.cells if board.cells[cell] == clash.digit]
            for cell in clashing:
                if grid := solve_board(Scoring("flat"), None, with_clue(board, cell, 0)).grid:
                    return with_clue(grid, cell, clash.digit).cells
        cells = bytearray(board.cells)
        for cell, peers in enumerate(board.ruleset.primitives.peers):
            free = set(board.geometry.digits).difference(cells[peer] for peer in peers)
            cells[cell] = cells[cell] or min(free, default=0)
        return bytes(cells)


def _likely_cause(result: Result, answer: str) -> str | None:
    """Of a wrong answer."""
    score = int(answer) if re.fullmatch(r"\d{1,30}", answer) else None
    if result.score is None:
        return _cause_without_completion(result.board, score)
    if 0 in result.board.cells:
        return None
    if not score or not (excess := score - result.score):
        return "a full grid fails with no score, so the program may expect a blank"
    amount = f"{abs(excess)} too {'high' if excess > 0 else 'low'}"
    return f"a full grid fails, so the scoring is wrong: it is {amount}"


def _cause_without_completion(board: Board, score: int | None) -> str | None:
    """`score` is what the program printed in place of -1, if that is a number."""
    clash = board.clash()
    why = f"the clues clash: {clash}" if clash else "there is no completion"
    if score is None:
        return why if clash else None
    if score == 0:
        return f"{why}. The answer is then -1, not 0: the program's best score may start at 0"
    if clash:
        return f"{why}. The answer is then -1: the program may not check the clues against each other"
    return f"{why}. The answer is then -1: the program may score a grid that is not full, or breaks a rule"
