"""Write and find test cases for a judge: a folder with `001.in` for a board and `001.out` for its score."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, require_answer
from cpmodel.game.ruleset import Rules, rule_lines, ruleset_of
from cpmodel.game.values import Number
from cpmodel.writing.output import Output, ensure_writable_folder, reporting_write_errors
from cpmodel.writing.records import score_text

ANSWER_SUFFIXES = (".out", ".ans")
_CASE_FILE_NAME = re.compile(r"(?P<number>[0-9]+)\.(?:in|out|ans)", re.IGNORECASE)
_MAX_QUOTED_RULE_LENGTH = 60  # A message quotes only the start of a longer rule.


class Case(NamedTuple):
    """A board to validate. The other fields are None unless it comes from a folder of cases.

    Attributes:
        board: The board.
        name: The path of its `.in` file.
        stored_answer: The answer that the folder holds for it, if there is one.
        text: The bytes of its `.in` file.
    """

    board: Board
    name: str | None = None
    stored_answer: Number | None = None
    text: bytes | None = None


def write_cases(
    results: Iterable[Result],
    folder: str | os.PathLike[str],
    *,
    answer_suffix: str = ".out",
    rules: Rules = (),
) -> list[Path]:
    """Add a judge case to a folder for each proved result. Nothing is overwritten.

    Args:
        results: Results of `solve`. One that is not proved gets no case.
        folder: Where `001.in` and `001.out` go. It is made if it is missing, and its numbers are continued.
        answer_suffix: ".out" or ".ans".
        rules: Those that the judge knows. A case holds cells only, so a board may have no others.

    Returns:
        The new `.in` files.

    Raises:
        InputError: If a result is restricted, its board has other rules, or an argument is not valid.
        WriteError: If a file can't be written.
    """
    writer = CaseWriter(folder, answer_suffix, rules)
    paths = [writer.add(require_answer(result)) for result in results]
    return [path for path in paths if path is not None]


def case_files(folder: str | os.PathLike[str]) -> list[Path]:
    """Return the `.in` files of a folder at any depth, in the order in which every command takes them.

    Raises:
        InputError: If there is no such file, or a folder can't be read.
    """
    paths = list(_input_files(Path(folder), visited=set()))
    if not paths:
        raise InputError("this folder holds no .in file", os.fspath(folder))
    return paths


def _input_files(folder: Path, visited: set[Path]) -> Iterator[Path]:
    """Yield the folder's `.in` files, and then those of its subfolders. Hidden names are passed over."""
    if folder.resolve() in visited:  # A link has led back to it.
        return
    visited.add(folder.resolve())
    try:
        # Shorter names go first, so that 2.in comes before 10.in.
        names = sorted(os.listdir(folder), key=lambda name: (len(name), name))
    except OSError as error:
        raise InputError(f"can't read it: {error.strerror}", str(folder)) from error
    paths = [folder / name for name in names if not name.startswith(".")]
    for path in paths:
        if path.suffix.lower() == ".in" and not path.is_dir():
            yield path
    for path in paths:
        if path.is_dir():
            yield from _input_files(path, visited)


def case_text(board: Board) -> bytes:
    """Return the content of a board's `.in` file."""
    return f"{board}\n".encode()


def refuse_if_rules_would_be_lost(board: Board, given: tuple[str, ...], holder: str) -> None:
    """Raise InputError if writing only the board's cells would lose a rule.

    Args:
        board: The board that is to be written.
        given: The rules that the user says the judge knows, which need not be written.
        holder: What it is written to, such as "a judge case", for the message.
    """
    known_rules = _in_standard_spelling(given, board.size)
    for rule in board.rules:
        if rule not in known_rules:
            raise InputError(
                f"{holder} holds cells only, so it would lose the board's rule "
                f"{rule[:_MAX_QUOTED_RULE_LENGTH]!r}; if the judge knows the rule, give it with `rules=`"
            )


def refuse_negative_values(objective: Objective) -> None:
    """Raise InputError if -1 could be a score, since in a judge case it means that there is no completion."""
    if objective.has_negative_values:
        raise InputError(
            "a judge case holds -1 for no completion, so it can't be used under negative weights or values"
        )


def _in_standard_spelling(rules: tuple[str, ...], size: int) -> tuple[str, ...]:
    """Return the rules as a board spells them, or none if they don't make a rule set of this size."""
    try:
        return ruleset_of(size, rules).lines
    except InputError:  # A size that has no usual boxes needs the board's own layout, which is then missing.
        return ()


class CaseWriter:
    """A writer that adds cases to a folder, numbered on from the highest that is there.

    The folder is made and tested at once, so that a bad path is reported before any solving. `rules` are
    those that the judge knows. With `skips_repeats`, no case is added whose input the folder has already.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str],
        answer_suffix: str = ".out",
        rules: Rules = (),
        skips_repeats: bool = False,
    ) -> None:
        if answer_suffix not in ANSWER_SUFFIXES:
            raise InputError(f"the answer suffix is .out or .ans, not {answer_suffix!r}")
        self._folder = Path(folder)
        self._answer_suffix = answer_suffix
        self._rules = rule_lines(rules)
        self._skips_repeats = skips_repeats
        ensure_writable_folder(self._folder)
        with reporting_write_errors(folder):
            self._last_number = _highest_case_number(folder)
            self._inputs_to_skip = _inputs_in(self._folder) if skips_repeats else set()

    def add(self, result: Result, text: bytes | None = None) -> Path | None:
        """Add a case for a result. Its `.in` file holds `text` if that is given, and otherwise the board.

        Returns:
            The path of the `.in` file, or None if the result is not proved or the case is a skipped repeat.
        """
        refuse_negative_values(result.objective)
        if text is None:
            refuse_if_rules_would_be_lost(result.board, self._rules, "a judge case")
        input_text = text or case_text(result.board)
        normalized_input = _normalize_spaces(input_text)
        if not result.status.proved or normalized_input in self._inputs_to_skip:
            return None
        path = self._write_next_case(input_text, f"{score_text(result)}\n".encode())
        if self._skips_repeats:
            self._inputs_to_skip.add(normalized_input)
        return path

    def _write_next_case(self, input_text: bytes, answer_text: bytes) -> Path:
        """Write both files under the next number that is free, and return the path of the `.in` file."""
        while True:
            self._last_number += 1
            input_path = self._folder / f"{self._last_number:03}.in"
            answer_path = input_path.with_suffix(self._answer_suffix)
            with reporting_write_errors(input_path):
                try:
                    _create_all_or_none({input_path: input_text, answer_path: answer_text})
                except FileExistsError:
                    continue  # Another run shares the folder, and has taken this number.
            return input_path


def _highest_case_number(folder: str | os.PathLike[str]) -> int:
    matches = [_CASE_FILE_NAME.fullmatch(name) for name in os.listdir(folder)]
    return max((int(match["number"]) for match in matches if match), default=0)


def _inputs_in(folder: Path) -> set[bytes]:
    return {_normalize_spaces(path.read_bytes()) for path in folder.glob("*.in") if path.is_file()}


def _normalize_spaces(text: bytes) -> bytes:
    """Put one space for each run of white space, so that inputs compare equal whatever their line ends."""
    return b" ".join(text.split())


def _create_all_or_none(contents: dict[Path, bytes]) -> None:
    """Create new files. If one exists already or can't be written, remove those that were made, and raise."""
    with ExitStack() as undo:
        for path, content in contents.items():
            with open(path, "xb", buffering=0) as stream:
                undo.callback(path.unlink)
                Output(stream.fileno(), str(path)).write(content)
        undo.pop_all()
