"""`Presenter`: how one command shows its answers. `Batch.print_answers` does everything else."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from cpmodel.cli.notes import note
from cpmodel.game.answer import Answer
from cpmodel.game.board import Board
from cpmodel.writing.records import FIELD_FORMATS

AnswerT = TypeVar("AnswerT", bound=Answer)
Fields = dict[str, object]
Record = str | Fields  # A record is fields in the formats json and csv, and text in all the others.


class Presenter(Generic[AnswerT]):
    """Shows an answer as its JSON record or as its summary. A command overrides what it does otherwise.

    Args:
        format: The value of --format.
        keys: The keys of the answer's record, without `index` and the board's own.
    """

    def __init__(self, format: str, keys: Sequence[str]) -> None:
        self.format = format
        self.keys = keys

    def blank_fields(self) -> Fields:
        """Return a record with no values. It gives CSV its columns, and a damaged board its record."""
        return dict.fromkeys(["board", *self.keys])

    def csv_columns(self, keep_going: bool) -> list[str]:
        """Return the columns of the format csv that follow the input's own."""
        from cpmodel.writing.table import flattened  # The other formats never load this.

        columns = ["index", *flattened(self.blank_fields())]
        return [*columns, "error"] if keep_going else columns

    def records(self, number: int, answer: AnswerT) -> list[Record]:
        """Write any notes on the board with this number, and return what is printed for it."""
        self.write_notes(number, answer)
        if self.format in FIELD_FORMATS:
            return [{"index": number, **self.fields(answer)}]
        return [self.text(number, answer)]

    def write_notes(self, number: int, answer: AnswerT) -> None:
        """Say on standard error what the record alone doesn't show. By default there is nothing to say."""

    def fields(self, answer: AnswerT) -> Fields:
        """Return the record for the formats json and csv."""
        return answer.to_dict()

    def text(self, number: int, answer: AnswerT) -> str:
        """Return the record for any other format."""
        return f"Board {number}: {answer.summary()}"


def note_clash(number: int, board: Board) -> None:
    """If two clues clash, name them. A typing error is the likeliest reason for having no completion."""
    clash = board.clash()
    if clash:
        note(f"board {number} has no completion: {clash}")
