"""Our grades beside qqwing's, on minimal puzzles."""

import re
import shutil
import subprocess
from collections import Counter

import cpmodel
from benchmarks.effort import Effort
from benchmarks.tables import markdown_table
from cpmodel.techniques.catalogue import GRADES

_QQWING_GRADES = ["Simple", "Easy", "Intermediate", "Expert"]


def table(effort: Effort, seed: int) -> str:
    """Return a table that counts the puzzles with each pair of our grade and qqwing's."""
    if not shutil.which("qqwing"):
        return "qqwing is not installed, so there are no grades to compare."
    boards = list(cpmodel.puzzle(effort.scaled(1000), seed=seed))
    our_grades = [cpmodel.rate(board).grade for board in boards]
    counts = Counter(zip(our_grades, _grades_by_qqwing(boards), strict=True))
    rows = [[ours, *(str(counts[ours, theirs]) for theirs in _QQWING_GRADES)] for ours in GRADES]
    return markdown_table(["ours, and qqwing's", *_QQWING_GRADES], rows)


def _grades_by_qqwing(boards: list[cpmodel.Board]) -> list[str]:
    lines = "".join(f"{board.line}\n" for board in boards)
    output = subprocess.check_output(["qqwing", "--solve", "--stats"], input=lines, text=True)
    return re.findall(r"Difficulty: (\w+)", output)
