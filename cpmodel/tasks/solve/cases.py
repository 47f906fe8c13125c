"""Judge data: a folder with `001.in` for a board and `001.out` for its score."""

import os
import re
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.result import Result, require_answer
from cpmodel.game.ruleset import Rules, rule_lines, ruleset_of
from cpmodel.writing.output import Output, reporting_write_errors, try_folder
from cpmodel.writing.records import score_text

ANSWER_SUFFIXES = (".out", ".ans")
_CASE_NAME = re.compile(r"([0-9]+)\.(?:in|out|ans)", re.IGNORECASE)


class Case(NamedTuple):
    """`stored` is the answer that a folder holds for the board, and `text` the bytes of its `.in` file."""

    board: Board
    name: str | None = None
    stored: int | None = None
    text: bytes | None = None


def case_text(board: Board) -> bytes:
    return f"{board}\n".encode()


def refuse_own_rules(board: Board, given: tuple[str, ...], holder: str) -> None:
    """Where only cells are written, a board may have no rules but those that the user has given."""
    known = _spelled(board, given)
    if own := [rule for rule in board.rules if rule not in known]:
        raise InputError(
            f"{holder} holds cells only, so it would lose the board's rule {own[0][:60]!r}; "
            "if the judge knows the rule, give it with `rules=`"
        )


def _spelled(board: Board, given: tuple[str, ...]) -> tuple[str, ...]:
    """The given rules in their standard spelling."""
    try:
        return ruleset_of(board.size, given).lines
    except InputError:  # the size needs the board's own layout
        return ()


class CaseWriter:
    """Numbers go on from the highest in the folder, which is made, and tried, at once."""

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
        self._suffix = answer_suffix
        self._rules = rule_lines(rules)
        try_folder(self._folder)
        with reporting_write_errors(folder):
            taken = filter(None, map(_CASE_NAME.fullmatch, os.listdir(folder)))
            self._number = max((int(name[1]) for name in taken), default=0)
            self._known: set[bytes] = set()
            if skips_repeats:
                earlier = filter(Path.is_file, self._folder.glob("*.in"))
                self._known.update(_spaced(path.read_bytes()) for path in earlier)
        self._skips_repeats = skips_repeats

    def add(self, result: Result, text: bytes | None = None) -> Path | None:
        """The path of the new `.in` file, which holds `text` if it is given. An unproved board gets none."""
        if text is None:
            refuse_own_rules(result.board, self._rules, "a judge case")
        text = text or case_text(result.board)
        answer = f"{score_text(result)}\n".encode()
        while result.status.proved and _spaced(text) not in self._known:
            self._number += 1
            path = self._folder / f"{self._number:03}.in"
            with reporting_write_errors(path), suppress(FileExistsError):  # another run may share the folder
                _create_all({path: text, path.with_suffix(self._suffix): answer})
                if self._skips_repeats:
                    self._known.add(_spaced(text))
                return path
        return None


def _spaced(text: bytes) -> bytes:
    return b" ".join(text.split())


def _create_all(texts: dict[Path, bytes]) -> None:
    """All of these new files, or none."""
    with ExitStack() as undo:
        for path, text in texts.items():
            with open(path, "xb", buffering=0) as stream:
                undo.callback(path.unlink)
                Output(stream.fileno(), str(path)).write(text)
        undo.pop_all()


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
    return [path for result in results if (path := writer.add(require_answer(result)))]
