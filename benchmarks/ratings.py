"""Our grades beside qqwing's, on minimal puzzles."""

import re
import shutil
import subprocess
from collections import Counter

import cpmodel
from benchmarks.common import Effort, markdown
from cpmodel.techniques.catalogue import GRADES


def table(effort: Effort, seed: int) -> str:
    if not shutil.which("qqwing"):
        return "qqwing is not installed, so there are no grades to compare."
    boards = list(cpmodel.puzzle(max(1, round(1000 * effort.scale)), seed=seed))
    text = "".join(f"{board.line}\n" for board in boards)
    theirs = re.findall(
        r"Difficulty: (\w+)", subprocess.check_output(["qqwing", "--solve", "--stats"], input=text, text=True)
    )
    pairs = Counter(zip((cpmodel.rate(board).grade for board in boards), theirs, strict=True))
    names = ["Simple", "Easy", "Intermediate", "Expert"]
    return markdown(
        ["ours, and qqwing's", *names],
        ([grade, *(str(pairs[grade, name]) for name in names)] for grade in GRADES),
    )
