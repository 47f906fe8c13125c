"""Reading judge cases from folders."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.reading.boards import Reader
from cpmodel.reading.text import open_text
from cpmodel.tasks.solve.cases import ANSWER_SUFFIXES, Case


def read_cases(folder: str | os.PathLike[str], reader: Reader) -> Iterator[Case | InputError]:
    """Each `.in` file at any depth, with its answer."""
    path = None
    for path in _case_files(Path(folder), set()):
        try:
            yield Case(_only_board(path, reader), str(path), _stored_answer(path), path.read_bytes())
        except InputError as error:
            yield error
    if path is None:
        raise InputError("this folder holds no .in file", os.fspath(folder))


def _case_files(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """In the order of their numbers, and a folder's own first. Hidden names are passed over."""
    if folder.resolve() in seen:  # through a link
        return
    seen.add(folder.resolve())
    try:
        names = sorted(os.listdir(folder), key=lambda name: (len(name), name))
    except OSError as error:
        raise InputError(f"can't read it: {error.strerror}", str(folder)) from error
    paths = [folder / name for name in names if not name.startswith(".")]
    yield from (path for path in paths if path.suffix.lower() == ".in" and not path.is_dir())
    for inner in filter(Path.is_dir, paths):
        yield from _case_files(inner, seen)


def _only_board(path: Path, reader: Reader) -> Board:
    board, *others = reader.entries(path)
    if isinstance(board, InputError):
        raise board
    if others:
        raise InputError("a case holds one board, and this has more", str(path))
    return board


def _stored_answer(case: Path) -> int:
    answers = set()
    for path in filter(Path.exists, map(case.with_suffix, ANSWER_SUFFIXES)):
        with open_text(path) as text:
            answer = "".join(iter(text.read_line, None)).strip()
        if not re.fullmatch(r"-?\d{1,30}", answer):
            raise InputError("an answer file holds one whole number and nothing else", str(path))
        answers.add(int(answer))
    if len(answers) != 1:
        cause = "its .out and .ans files differ" if answers else "it has no .out or .ans file beside it"
        raise InputError(cause, str(case))
    return answers.pop()
