"""Whole commands, start-up included, each beside a peer that does the like."""

import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import cpmodel
from benchmarks.ladder import Disagreement
from cpmodel.propagation.singles import fill_singles

CPMODEL = [sys.executable, "-m", "cpmodel"]
_EASY_PUZZLES = 50


class Race(NamedTuple):
    work: str
    ours: list[str]
    peer_name: str
    peer: list[str]
    stdin: str = ""
    must_agree: bool = False


def _easy_boards(count: int, seed: int) -> str:
    """Minimal puzzles that singles solve, under many relabellings."""
    random = Random(seed)
    made = (board for board in cpmodel.puzzle(100 * _EASY_PUZZLES, seed=seed) if _is_easy(board))
    lines = [board.line for board, _ in zip(made, range(min(count, _EASY_PUZZLES)), strict=False)]
    tables = (str.maketrans("123456789", "".join(random.sample("123456789", 9))) for _ in range(count))
    return "".join(random.choice(lines).translate(table) + "\n" for table in tables)


def _is_easy(board: cpmodel.Board) -> bool:
    candidates = fill_singles(board)
    return candidates is not None and 0 not in candidates.settled().cells


def races(folder: Path, scale: float, seed: int) -> Iterator[Race]:
    boards, grids, easy, puzzles = (max(1, round(count * scale)) for count in (300, 10**6, 10**5, 100))
    contest = [board.line + "\n" for board in cpmodel.puzzle(boards, kind="open", seed=seed)]
    importing = [sys.executable, "-c", "from ortools.sat.python import cp_model"]
    yield Race("one contest board", [*CPMODEL, "solve"], "importing `cp_model`", importing, contest[0])
    searching = [sys.executable, "-m", "baseline", "solve"]
    yield Race(
        f"{boards} contest boards", [*CPMODEL, "solve"], "the baseline", searching, "".join(contest), True
    )

    kept = str(folder / "grids.txt")
    subprocess.run([*CPMODEL, "generate", str(grids), "-o", kept], check=True)
    copying = [sys.executable, "-c", f"import sys; sys.stdout.buffer.write(open({kept!r}, 'rb').read())"]
    yield Race(f"generate {grids:,} grids", [*CPMODEL, "generate", str(grids)], "copying their file", copying)
    yield Race(f"check {grids:,} grids", [*CPMODEL, "check", kept], "copying their file", copying)

    if shutil.which("qqwing"):
        solving, peer = [*CPMODEL, "solve", "--format", "line"], ["qqwing", "--solve", "--one-line"]
        yield Race(f"{easy:,} easy boards", solving, "qqwing", peer, _easy_boards(easy, seed), True)
        making, peer = (
            [*CPMODEL, "puzzle", str(puzzles)],
            ["qqwing", "--generate", str(puzzles), "--one-line"],
        )
        yield Race(f"{puzzles} unique puzzles", making, "qqwing", peer)


def _timed(command: list[str], stdin: str, output: Path) -> float:
    output.unlink(missing_ok=True)
    with output.open("wb") as stream:
        start = time.perf_counter()
        subprocess.run(command, input=stdin.encode(), stdout=stream, check=True, cwd=output.parent)
        return time.perf_counter() - start


def table(folder: Path, scale: float, runs: int, seed: int) -> str:
    rows = ["| work | cpmodel | peer | its time | ratio |", "|---|--:|---|--:|--:|"]
    outputs = folder / "ours.txt", folder / "peer.txt"
    for race in races(folder, scale, seed):
        pairs = [
            (_timed(race.ours, race.stdin, outputs[0]), _timed(race.peer, race.stdin, outputs[1]))
            for _ in range(runs)
        ]
        if race.must_agree and outputs[0].read_text().split() != outputs[1].read_text().split():
            raise Disagreement(f"{race.work}: {race.peer_name} gives other answers")
        ours, peer = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(own / other for own, other in pairs)
        rows.append(f"| {race.work} | {ours:.2f} s | {race.peer_name} | {peer:.2f} s | {ratio:.2f} |")
    return "\n".join(rows)
