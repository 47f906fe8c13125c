"""`Verdict` and `Fault`: what `check` says of one file."""

from dataclasses import dataclass
from typing import NamedTuple

from cpmodel.writing.records import counted

MAX_FAULTS_NAMED = 10


class Fault(NamedTuple):
    """`grid` counts from 1, and `line` is its line in the file. Both are None for the file as a whole."""

    grid: int | None
    line: int | None
    cause: str

    def __str__(self) -> str:
        place = ", ".join(f"{noun} {at}" for noun, at in [("grid", self.grid), ("line", self.line)] if at)
        return f"{place}: {self.cause}" if place else self.cause


@dataclass(frozen=True)
class Verdict:
    """What `check` found. It is true only if it is `ok`.

    Attributes:
        grids: The number of grids, malformed ones included.
        fault_count: The number of faults.
        faults: The first ten, each with `grid` (counted from 1), `line` and `cause`.
    """

    grids: int
    fault_count: int
    faults: tuple[Fault, ...]

    @property
    def ok(self) -> bool:
        """Whether there is no fault."""
        return not self.fault_count

    def __bool__(self) -> bool:
        return self.ok

    def _repr_html_(self) -> str:
        from cpmodel.writing import notebook

        faults = "ok" if self.ok else counted(self.fault_count, "fault")
        return notebook.page(
            f"{counted(self.grids, 'grid')}, {faults}", notebook.lines(map(str, self.faults))
        )
