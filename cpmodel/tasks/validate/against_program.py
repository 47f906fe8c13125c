"""Trials of a user's program against CP-SAT."""

from contextlib import suppress
from dataclasses import dataclass, replace

from cpmodel.game.board import Board
from cpmodel.game.result import Result
from cpmodel.game.scoring import Scoring
from cpmodel.game.values import DECIMAL_PLACES
from cpmodel.tasks.solve.best import solve_board
from cpmodel.tasks.solve.cases import Case, case_text, refuse_if_rules_would_be_lost
from cpmodel.tasks.validate.hints import likely_cause
from cpmodel.tasks.validate.program import Program, Run, excerpt
from cpmodel.tasks.validate.report import Outcome, Trial
from cpmodel.tasks.validate.shrinking import shrink
from cpmodel.tasks.validate.watching import Limits
from cpmodel.writing.records import score_text


@dataclass(frozen=True)
class Judge:
    """A contest's judge for one program.

    Attributes:
        program: The program to judge.
        limits: Its time and memory for each board.
        scoring: What the right answer is the best score of.
        known_rules: The rules that the program knows. Its input holds cells only, so it can't be told others.
    """

    program: Program
    limits: Limits
    scoring: Scoring
    known_rules: tuple[str, ...]

    def try_case(self, case: Case) -> Trial:
        """Judge the program on a case, as it is stored if it has a file. A fault may get a hint."""
        usual_text = case_text(case.board)
        if case.text is None:
            self._refuse_unknown_rules(case.board)
        # The program runs before the board is solved, so that no time is lost if it can't be started.
        run = self.program.run(case.text or usual_text, self.limits)
        trial = self._judge_run(case.board, run)
        if trial.passed or trial.is_io_fault:
            return trial

        is_stored_unusually = case.text is not None and case.text != usual_text
        may_have_misread = is_stored_unusually and trial.outcome is not Outcome.TIME_LIMIT
        if may_have_misread and self._try_board(case.board).passed:
            hint = "the program passes this board as rows of numbers, but not as it is stored"
            return replace(trial, hint=hint, is_io_fault=True)
        return _with_hint(trial)

    def with_shrunk_board(self, fault: Trial) -> Trial:
        """Look for a simpler board with the same fault. Return the fault with that, and with its hint."""
        self._refuse_unknown_rules(fault.result.board)
        shrunk, timed_out = shrink(fault, self._try_board, self.limits.seconds)
        if shrunk is not fault:
            shrunk = _with_hint(shrunk)
        return replace(fault, shrunk=shrunk, hint=shrunk.hint, shrinking_timed_out=timed_out)

    def _refuse_unknown_rules(self, board: Board) -> None:
        refuse_if_rules_would_be_lost(board, self.known_rules, "a program's input")

    def _try_board(self, board: Board) -> Trial:
        """Judge the program on a board, which it gets as rows of numbers."""
        return self._judge_run(board, self.program.run(case_text(board), self.limits))

    def _judge_run(self, board: Board, run: Run) -> Trial:
        """Solve the board, and compare the program's run on it with the right answer."""
        result = solve_board(self.scoring, None, board)
        if run.fault is not None:
            outcome = run.fault
            actual = run.text
        elif _is_right_answer(run.text, result):
            outcome = Outcome.ACCEPTED
            actual = run.text
        else:
            outcome = Outcome.WRONG_ANSWER
            actual = excerpt(run.text)
        io_hint = None if outcome is Outcome.ACCEPTED else run.hint
        return Trial(
            name="",
            result=result,
            outcome=outcome,
            actual=actual,
            seconds=run.seconds,
            peak_megabytes=run.peak_megabytes,
            stderr=run.stderr if outcome is Outcome.RUN_TIME_ERROR else (),
            hint=io_hint,
            cpu_seconds=run.cpu_seconds,
            is_io_fault=io_hint is not None,
        )


def _with_hint(fault: Trial) -> Trial:
    return replace(fault, hint=fault.hint or likely_cause(fault))


def _is_right_answer(text: str, result: Result) -> bool:
    """Say whether a program's output is the answer. A score with decimals may be written in any way."""
    if isinstance(result.score, float):
        with suppress(ValueError):
            return round(float(text), DECIMAL_PLACES) == result.score
    return text == score_text(result)
