"""`Verdict` and `Fault`: what `check` says of one file."""

from dataclasses import dataclass
from typing import NamedTuple

from cpmodel.writing.records import count_with_noun

# A verdict counts every fault, but describes only this many.
MAX_FAULTS_NAMED = 10


class Fault(NamedTuple):
    """One thing that is wrong with a grid, or with the file as a whole.

    Attributes:
        grid: The grid's number, counted from 1. It is None for the file as a whole.
        line: The grid's line in the file. It is None likewise, and for a grid that came from no file.
        cause: What is wrong, in words.
    """

    grid: int | None
    line: int | None
    cause: str

    def __str__(self) -> str:
        place = []
        if self.grid:
            place.append(f"grid {self.grid}")
        if self.line:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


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

        return notebook.section(headline(self), notebook.preformatted(map(str, self.faults)))


def headline(verdict: Verdict) -> str:
    """Return a verdict in a few words, such as "40 grids, ok" or "40 grids, 2 faults"."""
    outcome = "ok" if verdict.ok else count_with_noun(verdict.fault_count, "fault")
    return f"{count_with_noun(verdict.grids, 'grid')}, {outcome}"
