"""A user's program, run on one input as a contest's judge would run it.

Each run has a scratch folder, which holds its input and all its output. They are files and not pipes, since a
pipe could block the program, or be held open by one of its children.
"""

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

# The files of a scratch folder. The contest sets the first two names.
_INPUT_FILE = "sudoku.in"
_OUTPUT_FILE = "sudoku.out"
_STDOUT_FILE = "stdout"
_STDERR_FILE = "stderr"

_STDERR_LINES_KEPT = 20
_STDERR_LINE_LENGTH = 200


class Run(NamedTuple):
    """What a program did with one input.

    Attributes:
        fault: The outcome if it gave no answer, or None if it gave one, whether right or wrong.
        text: Its answer or, if there is a fault, what happened.
        seconds: The wall-clock time that it took.
        cpu_seconds: Its processor time, or None if that could not be measured.
        peak_megabytes: Its peak memory, or None if it ended too soon to be measured.
        stderr: The last lines of its standard error.
        hint: Advice if it seems to use files in place of the standard streams, or the reverse. Else None.
    """

    fault: Outcome | None
    text: str
    seconds: float
    cpu_seconds: float | None
    peak_megabytes: float | None
    stderr: tuple[str, ...]
    hint: str | None


class Program:
    """A command that reads a board from standard input, and prints its answer.

    With `file_io`, it runs in the scratch folder instead, where it reads sudoku.in and writes sudoku.out.
    """

    def __init__(self, command: Sequence[str | os.PathLike[str]], file_io: bool) -> None:
        if isinstance(command, str) or not command:
            raise InputError("a program is a list of words, such as ['python', 'mine.py']")
        name, *arguments = (os.fspath(word) for word in command)
        if file_io:  # From the scratch folder, a relative path would lead nowhere.
            arguments = [os.path.abspath(word) if _is_users_file(word) else word for word in arguments]
        self._command = [find_program(name), *arguments]
        self._file_io = file_io

    def run(self, input_bytes: bytes, limits: Limits) -> Run:
        """Run the program on this input, and leave none of its processes or scratch files behind."""
        with (
            on_cancel(
                lambda: None
            ),  # While a callback is registered, Ctrl-C waits a moment for our clean-up.
            reporting_write_errors(gettempdir()),
            TemporaryDirectory(prefix="cpmodel-", ignore_cleanup_errors=True) as scratch,
        ):
            return self._run_in(Path(scratch), input_bytes, limits)

    def _run_in(self, scratch: Path, input_bytes: bytes, limits: Limits) -> Run:
        """Start the program, watch it until it ends or must be stopped, and gather what it has written."""
        # A program that uses files, but is run without `file_io`, writes its answer to the current folder.
        stray_output = Path(_OUTPUT_FILE)
        stray_output_time = _modification_time(stray_output)

        (scratch / _INPUT_FILE).write_bytes(input_bytes)
        process = self._start(scratch)
        try:
            stopwatch = Deadline()
            output_files = [scratch / name for name in (_STDOUT_FILE, _STDERR_FILE, _OUTPUT_FILE)]
            watchdog = Watchdog(process, output_files)
            broken_limit = watchdog.wait(limits)
            seconds = stopwatch.elapsed
        finally:
            kill_with_children(process)

        stderr = _last_lines(scratch / _STDERR_FILE)
        fault, text = broken_limit or self._fault_or_answer(process.returncode, scratch, stderr)
        if self._file_io:
            hint = _hint_at_streams(fault, scratch)
        else:
            wrote_stray_output = _modification_time(stray_output) != stray_output_time
            hint = _hint_at_files(wrote_stray_output, stderr)
        return Run(fault, text, seconds, watchdog.cpu_seconds, watchdog.peak_megabytes, stderr, hint)

    def _start(self, scratch: Path) -> subprocess.Popen[bytes]:
        """Start the program in a session of its own, so that its children can be killed with it."""
        with (
            open(os.devnull if self._file_io else scratch / _INPUT_FILE, "rb") as stdin,
            open(scratch / _STDOUT_FILE, "wb") as stdout,
            open(scratch / _STDERR_FILE, "wb") as stderr,
        ):
            try:
                return subprocess.Popen(
                    self._command,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=scratch if self._file_io else None,
                    start_new_session=True,
                )
            except OSError as error:
                raise start_error(self._command[0], error) from error

    def _fault_or_answer(
        self, exit_status: int, scratch: Path, stderr: Sequence[str]
    ) -> tuple[Outcome | None, str]:
        """Return the `fault` and the `text` of a run that has ended by itself."""
        if exit_status != 0:
            return Outcome.RUN_TIME_ERROR, _describe_crash(exit_status, stderr)
        answer = _read_text(scratch / (_OUTPUT_FILE if self._file_io else _STDOUT_FILE))
        if answer is None:
            return Outcome.WRONG_ANSWER, f"no {_OUTPUT_FILE}"
        return None, answer


def excerpt(text: str, max_length: int = 100) -> str:
    """Return a program's text for a message: short, on one line, and with nothing that a terminal acts on."""
    if not text:
        return "nothing"
    shortened = text if len(text) <= max_length else text[:max_length] + "..."
    return shortened if shortened.isprintable() else repr(shortened)


def _describe_crash(exit_status: int, stderr: Sequence[str]) -> str:
    """Say how the program ended, with its last line of errors. A negative status stands for a signal."""
    ending = f"exit status {exit_status}" if exit_status > 0 else f"killed ({signal.strsignal(-exit_status)})"
    return f"{ending}: {excerpt(stderr[-1])}" if stderr else ending


def _hint_at_streams(fault: Outcome | None, scratch: Path) -> str | None:
    """Return a hint if a program that should use files seems to use the standard streams."""
    if fault is Outcome.WRONG_ANSWER and not _modification_time(scratch / _OUTPUT_FILE):
        return "if the program uses standard input and output, leave out `file_io=`"
    return None


def _hint_at_files(wrote_stray_output: bool, stderr: Sequence[str]) -> str | None:
    """Return a hint if a program that should use the standard streams seems to use files."""
    if wrote_stray_output or any(_INPUT_FILE in line for line in stderr):
        return f"the program uses {_INPUT_FILE} or {_OUTPUT_FILE}, so it needs `file_io=`"
    return None


def _is_users_file(word: str) -> bool:
    """Return whether a word of the command names a file that exists, other than those of the contest."""
    return os.path.exists(word) and word not in (_INPUT_FILE, _OUTPUT_FILE)


def _modification_time(path: Path) -> int | None:
    """Return when the file was last changed, or None if there is none."""
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


def _last_lines(stderr_file: Path) -> tuple[str, ...]:
    """Return the last lines of standard error, each made safe to print. An empty line stays empty."""
    text = _read_text(stderr_file) or ""
    lines = text.splitlines()[-_STDERR_LINES_KEPT:]
    return tuple(excerpt(line.expandtabs(4), _STDERR_LINE_LENGTH) if line else "" for line in lines)


def _read_text(path: Path) -> str | None:
    """Return the stripped text of a file that the program wrote, or None if it can't be read."""
    try:
        return path.read_text("utf-8-sig", errors="replace").strip() if path.is_file() else None
    except OSError:  # The program, or a child that outlives it, has removed or locked the file.
        return None
