"""A progress bar on standard error, if that is a terminal and the work is long."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

_DELAY_SECONDS = 0.7  # before the bar appears


class ProgressBar:
    def __init__(self, noun: str, total: Callable[[], int | None], *, wanted: bool = True) -> None:
        self._noun = noun
        self._total = total
        self._wanted = wanted and sys.stderr is not None and sys.stderr.isatty()
        self._start = time.monotonic()
        self._done = 0
        self._bar: rich.progress.Progress | None = None

    def advance(self, count: int) -> None:
        self._done += count
        if self._wanted and time.monotonic() - self._start > _DELAY_SECONDS:
            bar = self._bar = self._bar or self._new_bar()
            bar.update(bar.task_ids[0], completed=self._done, total=self._total())
            bar.start()

    def _new_bar(self) -> rich.progress.Progress:
        from rich import progress
        from rich.console import Console

        columns = (
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            self._noun,
            progress.TimeRemainingColumn(),
        )
        bar = progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        bar.add_task("", total=None)
        return bar

    def hide(self) -> None:
        """Clear the line, until the next `advance`."""
        if self._bar:
            self._bar.stop()


@contextmanager
def progress_bar(noun: str, total: Callable[[], int | None], *, wanted: bool = True) -> Iterator[ProgressBar]:
    bar = ProgressBar(noun, total, wanted=wanted)
    try:
        yield bar
    finally:
        bar.hide()
