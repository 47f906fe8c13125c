"""What the benchmarks share: their sizes, their tables, and the C peer."""

import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Disagreement(Exception):
    pass


class Effort(NamedTuple):
    """`scale` shrinks the commands' inputs. `large_limits` are the seconds at which gaps are taken."""

    clue_counts: range
    boards: int  # for each point, or each row of a table
    time_limit: float
    scale: float
    runs: int
    large_boards: tuple[tuple[int, int], ...]  # sizes and clues
    large_limits: tuple[float, ...]


FULL = Effort(range(4, 41, 4), 31, 1, 1, 3, ((16, 64), (25, 60), (25, 160)), (1, 4, 16))
QUICK = Effort(range(8, 41, 8), 5, 0.3, 0.05, 1, ((16, 64),), (1, 2))


def markdown(header: list[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def compile_c_search(folder: Path) -> str | None:
    """The program's path, or None where there is no compiler."""
    compiler = shutil.which("gcc") or shutil.which("clang")
    if compiler is None:
        return None
    program = str(folder / "search.exe")
    subprocess.run([compiler, "-O2", "-o", program, Path(__file__).with_name("search.c")], check=True)
    return program
