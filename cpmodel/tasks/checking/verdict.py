"""`Verdict` and `Fault`: what `check` says of one file."""

from dataclasses import dataclass
from typing import NamedTuple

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
    """`faults` names the first ten of `fault_count`."""

    grids: int
    fault_count: int
    faults: tuple[Fault, ...]

    @property
    def ok(self) -> bool:
        return not self.fault_count

    def __bool__(self) -> bool:
        return self.ok
