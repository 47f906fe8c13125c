"""A user's program, run on one input as a judge would run it."""

import os
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import NamedTuple

from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError
from cpmodel.parallel.cancel import on_cancel
from cpmodel.tasks.validate.executables import find_program, start_error
from cpmodel.tasks.validate.report import Outcome
from cpmodel.tasks.validate.watching import Limits, Watchdog, kill_with_children
from cpmodel.writing.output import reporting_write_errors

_INPUT, _OUTPUT = "sudoku.in", "sudoku.out"
_ERROR_LINES = 20


class Run(NamedTuple):
    """`text` is the program's answer, or, if there is a `fault`, what happened.

    `errors` is the end of its standard error. `hint` says if it seems to expect the other kind of input.
    """

    fault: Outcome | None
    text: str
    seconds: float
    peak_megabytes: float | None
    errors: tuple[str, ...]
    hint: str | None


class Program:
    """With `file_io` it runs in a scratch folder, reads sudoku.in and writes sudoku.out."""

    def __init__(self, command: Sequence[str | os.PathLike[str]], file_io: bool) -> None:
        if isinstance(command, str) or not command:
            raise InputError("a program is a list of words, such as ['python', 'mine.py']")
        name, *arguments = (os.fspath(word) for word in command)
        if file_io:  # from the scratch folder, a relative path would lead nowhere
            arguments = [os.path.abspath(word) if _is_own_file(word) else word for word in arguments]
        self._command = [find_program(name), *arguments]
        self._file_io = file_io

    def run(self, given: bytes, limits: Limits) -> Run:
        with (
            on_cancel(lambda: None),  # so that Ctrl-C waits a moment for the clean-up
            reporting_write_errors(gettempdir()),
            TemporaryDirectory(prefix="cpmodel-", ignore_cleanup_errors=True) as scratch,
        ):
            folder = Path(scratch)
            stamp = _stamp(_OUTPUT)
            (folder / _INPUT).write_bytes(given)
            process = self._start(folder)
            try:
                clock = Deadline()
                watchdog = Watchdog(process, [folder / name for name in ("stdout", "stderr", _OUTPUT)])
                stopped = watchdog.until_it_ends(limits)
                seconds = clock.elapsed
            finally:
                kill_with_children(process)
            lines = (_text_of(folder / "stderr") or "").splitlines()[-_ERROR_LINES:]
            errors = tuple(excerpt(line.expandtabs(4), 200) if line else "" for line in lines)
            fault, text = stopped or self._judge_ending(process.returncode, folder, errors)
            hint = self._hint(fault, folder, stamp, errors)
            return Run(fault, text, seconds, watchdog.peak_megabytes, errors, hint)

    def _start(self, folder: Path) -> subprocess.Popen[bytes]:
        """Its output goes to files: a pipe could block it, or be held open by a child."""
        with (
            open(os.devnull if self._file_io else folder / _INPUT, "rb") as stdin,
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
                raise start_error(self._command[0], error) from error

    def _judge_ending(self, status: int, folder: Path, errors: Sequence[str]) -> tuple[Outcome | None, str]:
        if status:
            ending = f"exit status {status}" if status > 0 else f"killed ({signal.strsignal(-status)})"
            return Outcome.RUN_TIME_ERROR, ": ".join([ending, *map(excerpt, errors[-1:])])
        answer = _text_of(folder / (_OUTPUT if self._file_io else "stdout"))
        return (Outcome.WRONG_ANSWER, f"no {_OUTPUT}") if answer is None else (None, answer)

    def _hint(
        self, fault: Outcome | None, folder: Path, stamp: int | None, errors: Sequence[str]
    ) -> str | None:
        """`stamp` is that of sudoku.out in the current folder before the run."""
        if self._file_io and fault is Outcome.WRONG_ANSWER and not _stamp(folder / _OUTPUT):
            return "if the program uses standard input and output, leave out `file_io=`"
        if not self._file_io and (_stamp(_OUTPUT) != stamp or any(_INPUT in line for line in errors)):
            return f"the program uses {_INPUT} or {_OUTPUT}, so it needs `file_io=`"
        return None


def excerpt(text: str, length: int = 100) -> str:
    """Short, on one line, and with nothing that a terminal would act on."""
    if not text:
        return "nothing"
    short = text if len(text) <= length else text[:length] + "..."
    return short if short.isprintable() else repr(short)


def _is_own_file(word: str) -> bool:
    return os.path.exists(word) and word not in (_INPUT, _OUTPUT)


def _stamp(path: str | Path) -> int | None:
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return None


def _text_of(path: Path) -> str | None:
    try:
        return path.read_text("utf-8-sig", errors="replace").strip() if path.is_file() else None
    except OSError:  # the program, or a child that outlives it, has removed or locked it
        return None
