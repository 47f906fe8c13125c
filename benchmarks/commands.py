"""Whole commands, start-up included, each beside a peer that does the like."""

import re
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
from benchmarks.common import Disagreement, Effort, markdown

CPMODEL = [sys.executable, "-m", "cpmodel"]


class Race(NamedTuple):
    """`answers` is a pattern. What it finds in the peer's output must be all of ours."""

    work: str
    words: str
    peer_name: str
    peer: list[str]
    stdin: str = ""
    answers: str | None = None


def _relabelled(boards: list[cpmodel.Board], count: int, seed: int) -> str:
    random = Random(seed)
    tables = (str.maketrans("123456789", "".join(random.sample("123456789", 9))) for _ in range(count))
    return "".join(random.choice(boards).line.translate(table) + "\n" for table in tables)


def _contest_races(scale: float, c_search: str | None, seed: int) -> Iterator[Race]:
    boards = list(cpmodel.puzzle(max(1, round(300 * scale)), kind="open", seed=seed))
    text, work = "".join(f"{board}\n\n" for board in boards), f"{len(boards)} contest boards"
    importing = [sys.executable, "-c", "from ortools.sat.python import cp_model"]
    yield Race("one contest board", "solve", "importing `cp_model`", importing, str(boards[0]))
    if c_search:
        yield Race(work, "solve", "the C search", [c_search], text, r"(\d+) \d+")
        yield Race(
            f"count {work}", "count --limit 1000000000", "the C search", [c_search], text, r"\d+ (\d+)"
        )


def _grid_races(folder: Path, count: int) -> Iterator[Race]:
    subprocess.run([*CPMODEL, "generate", str(count), "-o", folder / "grids.txt"], check=True)
    copying = [sys.executable, "-c", "import sys; sys.stdout.buffer.write(open('grids.txt', 'rb').read())"]
    yield Race(f"generate {count:,} grids", f"generate {count}", "copying their file", copying)
    yield Race(f"check {count:,} grids", "check grids.txt", "copying their file", copying)


def _puzzle_races(scale: float, seed: int) -> Iterator[Race]:
    few, some, many, most = (max(1, round(count * scale)) for count in (100, 1000, 20_000, 100_000))
    easy, expert = (list(cpmodel.puzzle(few, difficulty=grade, seed=seed)) for grade in ("easy", "expert"))
    contest = list(cpmodel.puzzle(few, kind="open", seed=seed))
    solving, making = ["qqwing", "--solve", "--one-line"], ["qqwing", "--generate", str(few), "--one-line"]
    for work, words, peer, boards, count, answers in [
        (f"{most:,} easy puzzles", "solve --format line", solving, easy, most, r"\d{81}"),
        (
            f"{many:,} expert puzzles",
            "solve --format line",
            [*solving, "--count-solutions"],
            expert,
            many,
            r"\d{81}",
        ),
        (
            f"any completion of {most:,} boards",
            "solve --weights flat --format line",
            solving,
            contest,
            most,
            None,
        ),
        (f"rate {some:,} puzzles", "rate", [*solving, "--stats"], easy + expert, some, None),
    ]:
        yield Race(work, words, "qqwing", peer, _relabelled(boards, count, seed), answers)
    yield Race(f"make {few} puzzles", f"puzzle {few}", "qqwing", making)
    hardest = "--difficulty expert"
    yield Race(f"make {few} expert puzzles", f"puzzle {few} {hardest}", "qqwing", [*making, *hardest.split()])


def _timed(command: list[str], stdin: str, output: Path) -> float:
    output.unlink(missing_ok=True)
    with output.open("wb") as stream:
        start = time.perf_counter()
        subprocess.run(command, input=stdin.encode(), stdout=stream, check=True, cwd=output.parent)
        return time.perf_counter() - start


def table(folder: Path, effort: Effort, c_search: str | None, seed: int) -> str:
    races = [*_contest_races(effort.scale, c_search, seed), *_grid_races(folder, round(10**6 * effort.scale))]
    races += _puzzle_races(effort.scale, seed) if shutil.which("qqwing") else []
    subprocess.run([*CPMODEL, "count", "--empty", "--estimate"], capture_output=True, check=True)  # compiles
    rows, own_file, peer_file = [], folder / "ours.txt", folder / "peer.txt"
    for race in races:
        command = [*CPMODEL, *race.words.split()]
        pairs = [
            (_timed(command, race.stdin, own_file), _timed(race.peer, race.stdin, peer_file))
            for _ in range(effort.runs)
        ]
        if race.answers and own_file.read_text().split() != re.findall(race.answers, peer_file.read_text()):
            raise Disagreement(f"{race.work}: {race.peer_name} gives other answers")
        ours, peer = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(own / other for own, other in pairs)
        rows.append([race.work, f"{ours:.2f} s", race.peer_name, f"{peer:.2f} s", f"{ratio:.2f}"])
    return markdown(["work", "cpmodel", "peer", "its time", "ratio"], rows)
