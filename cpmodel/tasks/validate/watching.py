"""Keeping a running program within its limits on time, memory and output."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from cpmodel.game.deadline import Deadline
from cpmodel.parallel.cancel import raise_if_cancelled
from cpmodel.tasks.validate.report import Outcome

_BYTES_IN_A_MEGABYTE = 1024 * 1024
_MAX_OUTPUT_MEGABYTES = 16
_POLL_SECONDS = 0.004
_END_CHECKS_PER_POLL = 4  # The time of a run is then right to about a millisecond.
# Listing a program's children reads the whole table of processes, so it is done only once in so many polls.
_POLLS_PER_LISTING = 5


class Limits(NamedTuple):
    """What a program may use on one board: wall-clock time, and memory unless `megabytes` is None."""

    seconds: float
    megabytes: int | None = None


class Watchdog:
    """Polls a running program, to measure what it uses and to notice when it breaks a limit.

    Memory has to be sampled, since the peak that the system reports for a child starts from its parent's.

    Attributes:
        peak_megabytes: The largest resident size that any one of the program's processes was seen to have, or
            None before the first sample. A sum would count twice the memory that they share.
    """

    def __init__(self, process: subprocess.Popen[bytes], output_files: Sequence[Path]) -> None:
        self._process = process
        self._output_files = output_files
        self._process_tree: list[psutil.Process] = []
        self._sampled_cpu_seconds: dict[int, float] = {}  # The keys are the processes' ids.
        self._final_cpu_seconds: float | None = None
        self.peak_megabytes: float | None = None

    @property
    def cpu_seconds(self) -> float | None:
        """The processor time of the program and its children, or None if nothing was measured.

        When a program ends, the system gives its exact time, with that of the children that it has waited
        for. The samples stand in where it was stopped, where it has left children behind, and on Windows.
        """
        if not self._sampled_cpu_seconds:
            return self._final_cpu_seconds
        return max(sum(self._sampled_cpu_seconds.values()), self._final_cpu_seconds or 0)

    def wait(self, limits: Limits) -> tuple[Outcome, str] | None:
        """Wait until the program ends, and return None, or until it breaks a limit.

        In that case, return the outcome and a description. The caller must then stop the program.
        """
        deadline = Deadline(limits.seconds)
        poll_count = 0
        while True:
            self._wait_one_poll()
            raise_if_cancelled()
            if sum(map(_file_size, self._output_files)) > _MAX_OUTPUT_MEGABYTES * _BYTES_IN_A_MEGABYTE:
                return Outcome.WRONG_ANSWER, f"more than {_MAX_OUTPUT_MEGABYTES} MB of output"
            if self._process.returncode is not None:
                return None

            if poll_count % _POLLS_PER_LISTING == 0:
                self._list_process_tree()
            poll_count += 1
            self._take_samples()
            if limits.megabytes is not None and (self.peak_megabytes or 0) > limits.megabytes:
                return Outcome.MEMORY_LIMIT, f"more than {limits.megabytes} MB of memory"
            if deadline.passed:
                return Outcome.TIME_LIMIT, "no answer in time"

    def _wait_one_poll(self) -> None:
        """Wait until the next poll is due, or the program has ended."""
        for _ in range(_END_CHECKS_PER_POLL):
            time.sleep(_POLL_SECONDS / _END_CHECKS_PER_POLL)
            self._check_for_end()
            if self._process.returncode is not None:
                return

    def _check_for_end(self) -> None:
        """If the program has ended, set its `returncode`, and keep the time that `Popen` would discard."""
        if sys.platform == "win32":
            self._process.poll()
            return
        try:
            ended_id, wait_status, usage = os.wait4(self._process.pid, os.WNOHANG)
        except ChildProcessError:  # Our caller ignores SIGCHLD, so the system has kept no record.
            self._process.poll()
            return
        if ended_id:
            self._process.returncode = os.waitstatus_to_exitcode(wait_status)
            self._final_cpu_seconds = usage.ru_utime + usage.ru_stime

    def _list_process_tree(self) -> None:
        with suppress(psutil.Error):  # Any of the processes may end at any moment.
            program = psutil.Process(self._process.pid)
            self._process_tree = [program, *program.children(recursive=True)]

    def _take_samples(self) -> None:
        for process in self._process_tree:
            with suppress(psutil.Error):
                megabytes = round(process.memory_info().rss / _BYTES_IN_A_MEGABYTE, 1)
                if megabytes > (self.peak_megabytes or 0):
                    self.peak_megabytes = megabytes
                times = process.cpu_times()
                self._sampled_cpu_seconds[process.pid] = times.user + times.system


def _file_size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:  # The program may not have made the file yet, and may remove it at any moment.
        return 0


def kill_with_children(process: subprocess.Popen[bytes]) -> None:
    """Kill a process that leads a session of its own, and its children, and wait until it has ended."""
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # The whole group has ended already.
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
