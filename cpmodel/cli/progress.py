"""A progress bar on standard error, if that is a terminal and the work is long."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

_SECONDS_BEFORE_APPEARING = 0.7  # A short run shows no bar, and doesn't load the library that draws it.


class ProgressBar:
    """A bar that counts finished items, and draws nothing until `appear` is called. Any thread may use it.

    `total` is a function, because the expected number of items changes as a file is read.
    """

    def __init__(self, noun: str, total: Callable[[], int | None]) -> None:
        self._noun = noun
        self._total = total
        self._done = 0
        self._remark = ""
        self._lock = threading.Lock()
        self._bar: rich.progress.Progress | None = None
        self._is_hidden = False

    def appear(self) -> None:
        """Start drawing the bar."""
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            progress.BarColumn(bar_width=20),
            progress.MofNCompleteColumn(),
            self._noun,
            progress.TimeRemainingColumn(),
            "{task.description}",
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task("", total=None)
        self._bar = bar
        self._draw()

    def advance(self, count: int) -> None:
        """Count so many more items as done."""
        self._done += count
        self._is_hidden = False
        self._draw()

    def remark(self, text: str) -> None:
        """Show this text beside the bar."""
        self._remark = text
        self._draw()

    def _draw(self) -> None:
        with self._lock:
            bar = self._bar
            if bar and not self._is_hidden:
                bar.update(
                    bar.task_ids[0], completed=self._done, total=self._total(), description=self._remark
                )
                bar.start()

    def hide(self) -> None:
        """Clear the line, until the next `advance`."""
        with self._lock:
            self._is_hidden = True
            if self._bar:
                self._bar.stop()


@contextmanager
def progress_bar(noun: str, total: Callable[[], int | None], *, wanted: bool = True) -> Iterator[ProgressBar]:
    """Give a bar that appears after a moment, if it is `wanted` and standard error is a capable terminal."""
    bar = ProgressBar(noun, total)
    timer = threading.Timer(_SECONDS_BEFORE_APPEARING, bar.appear)
    if wanted and sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
        timer.start()
    try:
        yield bar
    finally:
        timer.cancel()
        bar.hide()
