"""How `solve` shows a result, in each of its formats."""

from cpmodel.cli.notes import note
from cpmodel.cli.presenter import Presenter, note_clash
from cpmodel.cli.watch import progress_text
from cpmodel.game.result import Result, Status
from cpmodel.writing.records import grid_text, score_text


class ResultPresenter(Presenter[Result]):
    """Shows a result. On a terminal, the format `pretty` may use colour."""

    def __init__(self, format: str, is_terminal: bool) -> None:
        super().__init__(format, Result.KEYS)
        self._is_terminal = is_terminal

    def write_notes(self, number: int, answer: Result) -> None:
        if answer.status is Status.INFEASIBLE:
            note_clash(number, answer.board)
        elif not answer.finished and self.format in ("score", "grid", "line"):  # The others show the bound.
            note(f"board {number}: the time limit ran out: {progress_text(answer)}")

    def text(self, number: int, answer: Result) -> str:
        if self.format == "score":
            return score_text(answer)
        if self.format == "pretty":
            return self.pretty_text(f"Board {number}", answer)
        return grid_text(answer, self.format)

    def pretty_text(self, heading: str, result: Result) -> str:
        from cpmodel.writing.pretty import result_text, wants_colour  # The other formats never load this.

        return result_text(heading, result, wants_colour(self._is_terminal))
