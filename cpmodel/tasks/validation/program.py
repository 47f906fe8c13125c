"""A user's program, run on one board as a judge would run it."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.parallel.cancel import on_cancel, raise_if_cancelled
from cpmodel.tasks.cases import refuse_own_rules
from cpmodel.tasks.validation.report import Outcome
from cpmodel.writing.output import reporting_write_errors

MAX_OUTPUT_BYTES = 16 << 20
_POLL_SECONDS = 0.01


class Run(NamedTuple):
    """`text` is the program's answer, or, if there is a `fault`, what happened."""

    fault: Outcome | None
    text: str
    seconds: float


class Program:
    """With `file_io` it runs in a scratch folder, reads sudoku.in and writes sudoku.out. It knows `rules`."""

    def __init__(
        self, command: Sequence[str | os.PathLike[str]], file_io: bool, rules: tuple[str, ...] = ()
    ) -> None:
        if isinstance(command, str) or not command:
            raise InputError("a program is a list of words, such as ['python', 'mine.py']")
        name, *arguments = (os.fspath(word) for word in command)
        if not (path := shutil.which(name)):
            raise InputError(f"can't start {name!r}: {_why_not_found(name)}")
        if file_io:  # from the scratch folder, a relative path would lead nowhere
            arguments = [os.path.abspath(word) if _is_own_file(word) else word for word in arguments]
        self._command = [os.path.abspath(path), *arguments]
        self._file_io = file_io
        self._rules = rules

    def run(self, board: Board, time_limit: float) -> Run:
        refuse_own_rules(board, self._rules, "a program's input")
        with (
            on_cancel(lambda: None),  # so that Ctrl-C waits a moment for the clean-up
            reporting_write_errors(gettempdir()),
            TemporaryDirectory(prefix="cpmodel-", ignore_cleanup_errors=True) as scratch,
        ):
            folder = Path(scratch)
            (folder / "sudoku.in").write_bytes(f"{board}\n".encode())
            process, start = self._start(folder), time.perf_counter()
            try:
                stopped = _watch(process, folder, start + time_limit)
                seconds = time.perf_counter() - start
            finally:
                _kill_with_children(process)
            return Run(*(stopped or self._judge_ending(process.returncode, folder)), seconds)

    def _start(self, folder: Path) -> subprocess.Popen[bytes]:
        """Its output goes to files: a pipe could block it, or be held open by a child."""
        with (
            open(os.devnull if self._file_io else folder / "sudoku.in", "rb") as stdin,
            open(folder / "stdout", "wb") as stdout,
            open(folder / "stderr", "wb") as stderr,
        ):
            try:
                return subprocess.Popen(
                    self._command,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=folder if self._file_io else None,
                    start_new_session=True,
                )
            except OSError as error:
                raise InputError(f"can't start {self._command[0]!r}: {error.strerror}") from error

    def _judge_ending(self, status: int, folder: Path) -> tuple[Outcome | None, str]:
        if status:
            ending = f"exit status {status}" if status > 0 else f"killed ({signal.strsignal(-status)})"
            last_line = _text_of(folder / "stderr").splitlines()[-1:]
            return Outcome.RUN_TIME_ERROR, ": ".join([ending, *map(excerpt, last_line)])
        answer = folder / ("sudoku.out" if self._file_io else "stdout")
        return (None, _text_of(answer)) if answer.is_file() else (Outcome.WRONG_ANSWER, "no sudoku.out")


def excerpt(text: str) -> str:
    """Short, on one line, and with nothing that a terminal would act on."""
    short = text if len(text) <= 100 else text[:100] + "..."
    return short if short and short.isprintable() else repr(short) if short else "nothing"


def _why_not_found(name: str) -> str:
    if os.path.isfile(name):
        return f"write it as ./{name}" if os.access(name, os.X_OK) else "it is not executable"
    return "there is no such program" + "; give its arguments as separate words" * (" " in name)


def _is_own_file(word: str) -> bool:
    return os.path.exists(word) and word not in ("sudoku.in", "sudoku.out")


def _text_of(path: Path) -> str:
    return path.read_text("utf-8-sig", errors="replace").strip() if path.is_file() else ""


def _watch(process: subprocess.Popen[bytes], folder: Path, deadline: float) -> tuple[Outcome, str] | None:
    """Wait for the program to end, or say why it has to be stopped."""
    outputs = [folder / name for name in ("stdout", "stderr", "sudoku.out")]
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        raise_if_cancelled()
        if sum(path.stat().st_size for path in outputs if path.is_file()) > MAX_OUTPUT_BYTES:
            return Outcome.WRONG_ANSWER, f"more than {MAX_OUTPUT_BYTES >> 20} MB of output"
        if process.returncode is not None:
            return None
        if time.perf_counter() > deadline:
            return Outcome.TIME_LIMIT, "no answer in time"


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # the whole group has ended
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
