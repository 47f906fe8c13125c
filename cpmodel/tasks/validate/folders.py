"""Reading judge cases from folders. A case is a board in `001.in`, say, and its answer in `001.out`."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.values import DECIMAL_PLACES, Number
from cpmodel.reading.boards import Reader
from cpmodel.reading.text import open_text
from cpmodel.tasks.solve.cases import ANSWER_SUFFIXES, Case, case_files


def read_cases(folder: str | os.PathLike[str], reader: Reader) -> Iterator[Case | InputError]:
    """Yield the case of each `.in` file at any depth, or the error if that case is damaged.

    Raises:
        InputError: If there is no such file, or a folder can't be read.
    """
    for path in case_files(folder):
        try:
            yield _read_case(path, reader)
        except InputError as error:
            yield error


def _read_case(input_file: Path, reader: Reader) -> Case:
    board = _read_only_board(input_file, reader)
    stored_answer = _read_stored_answer(input_file)
    return Case(board, str(input_file), stored_answer, input_file.read_bytes())


def _read_only_board(input_file: Path, reader: Reader) -> Board:
    first_entry, *later_entries = reader.entries(input_file)
    if isinstance(first_entry, InputError):
        raise first_entry
    if later_entries:
        raise InputError("a case holds one board, and this has more", str(input_file))
    return first_entry


def _read_stored_answer(input_file: Path) -> Number:
    """Return the number in the `.out` or `.ans` file beside this one. If both exist, they must agree."""
    answer_files = [input_file.with_suffix(suffix) for suffix in ANSWER_SUFFIXES]
    answers = {_read_number(path) for path in answer_files if path.exists()}
    if not answers:
        raise InputError("it has no .out or .ans file beside it", str(input_file))
    if len(answers) > 1:
        raise InputError("its .out and .ans files differ", str(input_file))
    return answers.pop()


def _read_number(answer_file: Path) -> Number:
    with open_text(answer_file) as text:
        lines = iter(text.read_line, None)
        answer = "".join(lines).strip()
    if not re.fullmatch(r"-?\d{1,30}(\.\d{1,30})?(e-\d\d)?", answer):
        raise InputError("an answer file holds one number and nothing else", str(answer_file))
    return int(answer) if answer.lstrip("-").isdecimal() else round(float(answer), DECIMAL_PLACES)
