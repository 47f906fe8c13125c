"""Keeping a running program within its limits on time, memory and output."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import psutil

from cpmodel.game.deadline import Deadline
from cpmodel.parallel.cancel import raise_if_cancelled
from cpmodel.tasks.validate.report import Outcome

MAX_OUTPUT_BYTES = 16 << 20
_POLL_SECONDS = 0.004
_POLLS_FOR_CHILDREN = 5  # listing them reads the whole table of processes


class Limits(NamedTuple):
    seconds: float
    megabytes: int | None = None


class Watchdog:
    """Memory is sampled, since the peak that the system reports for a child starts from its parent's."""

    def __init__(self, process: subprocess.Popen[bytes], outputs: Sequence[Path]) -> None:
        self._process, self._outputs = process, outputs
        self._family: list[psutil.Process] = []
        self.peak_megabytes: float | None = None

    def until_it_ends(self, limits: Limits) -> tuple[Outcome, str] | None:
        """Or say why it has to be stopped."""
        deadline = Deadline(limits.seconds)
        for poll in count():
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_POLL_SECONDS)
            raise_if_cancelled()
            if sum(map(_size, self._outputs)) > MAX_OUTPUT_BYTES:
                return Outcome.WRONG_ANSWER, f"more than {MAX_OUTPUT_BYTES >> 20} MB of output"
            if self._process.returncode is not None:
                break
            self._sample_memory(with_new_children=poll % _POLLS_FOR_CHILDREN == 0)
            if limits.megabytes and (self.peak_megabytes or 0) > limits.megabytes:
                return Outcome.MEMORY_LIMIT, f"more than {limits.megabytes} MB of memory"
            if deadline.passed:
                return Outcome.TIME_LIMIT, "no answer in time"
        return None

    def _sample_memory(self, with_new_children: bool) -> None:
        """That of the largest process. A sum would count twice what they share."""
        with suppress(psutil.Error):
            if with_new_children:
                program = psutil.Process(self._process.pid)
                self._family = [program, *program.children(recursive=True)]
        for member in self._family:
            with suppress(psutil.Error):
                megabytes = round(member.memory_info().rss / 2**20, 1)
                if megabytes > (self.peak_megabytes or 0):
                    self.peak_megabytes = megabytes


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:  # the program may remove it at any moment
        return 0


def kill_with_children(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # the whole group has ended
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
