"""Whole commands, start-up included, each beside a peer that does similar work."""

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
from benchmarks.effort import Effort
from benchmarks.solvers import Disagreement
from benchmarks.tables import markdown_table

_CPMODEL = [sys.executable, "-m", "cpmodel"]
_QQWING_SOLVE = ["qqwing", "--solve", "--one-line"]
_DIGITS = "123456789"
_GRIDS_WORTH_COMPILING = 20

# These find the answers in a peer's output. The C search prints a best score and a count for each board.
_C_SEARCH_SCORE = r"(\d+) \d+"
_C_SEARCH_COUNT = r"\d+ (\d+)"
_GRID_LINE = r"\d{81}"


class Race(NamedTuple):
    """One of our commands, and a peer's command to time it against.

    Attributes:
        work: What both do, for the table.
        arguments: What follows `cpmodel` on our command line.
        peer_name: The peer's name, for the table.
        peer_command: The peer's whole command line.
        stdin: The text that both get on standard input.
        answer_pattern: A regular expression, whose matches in the peer's output must be the words of ours.
            It is None where the two outputs can't be compared.
    """

    work: str
    arguments: str
    peer_name: str
    peer_command: list[str]
    stdin: str = ""
    answer_pattern: str | None = None


def table(folder: Path, effort: Effort, c_program: str | None, seed: int) -> str:
    """Return a table with a row for each race whose peer is at hand. The commands run in `folder`."""
    races = [*_contest_races(effort, c_program, seed), *_grid_races(effort, folder)]
    if shutil.which("qqwing"):
        races += _qqwing_races(effort, seed)
    # These compile the kernels, so that no timed command has to.
    subprocess.run([*_CPMODEL, "count", "--empty", "--estimate"], capture_output=True, check=True)
    grids = "".join(f"{grid.line}\n" for grid in cpmodel.generate(_GRIDS_WORTH_COMPILING, seed=seed))
    subprocess.run([*_CPMODEL, "canonical"], input=grids.encode(), capture_output=True, check=True)
    rows = [_run_race(race, effort.runs, folder) for race in races]
    return markdown_table(["work", "cpmodel", "peer", "its time", "ratio"], rows)


def _run_race(race: Race, runs: int, folder: Path) -> list[str]:
    """Run both commands in turn, `runs` times, and return the table's row, which has their medians."""
    our_output = folder / "ours.txt"
    peer_output = folder / "peer.txt"
    our_times = []
    peer_times = []
    for _ in range(runs):
        our_times.append(_time_command([*_CPMODEL, *race.arguments.split()], race.stdin, our_output))
        peer_times.append(_time_command(race.peer_command, race.stdin, peer_output))
    if race.answer_pattern:
        peer_answers = re.findall(race.answer_pattern, peer_output.read_text())
        if our_output.read_text().split() != peer_answers:
            raise Disagreement(f"{race.work}: {race.peer_name} gives other answers")

    ratios = [ours / peers for ours, peers in zip(our_times, peer_times, strict=True)]
    return [
        race.work,
        f"{statistics.median(our_times):.2f} s",
        race.peer_name,
        f"{statistics.median(peer_times):.2f} s",
        f"{statistics.median(ratios):.2f}",
    ]


def _time_command(command: list[str], stdin: str, output: Path) -> float:
    """Return the seconds that a command takes. It writes to the file `output`, and runs in that folder."""
    output.unlink(missing_ok=True)
    with output.open("wb") as stream:
        start = time.perf_counter()
        subprocess.run(command, input=stdin.encode(), stdout=stream, check=True, cwd=output.parent)
        return time.perf_counter() - start


def _contest_races(effort: Effort, c_program: str | None, seed: int) -> Iterator[Race]:
    """Yield the races on boards like a contest's, which have several completions."""
    boards = list(cpmodel.puzzle(effort.scaled(300), kind="open", seed=seed))
    yield Race(
        work="one contest board",
        arguments="solve",
        peer_name="importing `cp_model`",
        peer_command=[sys.executable, "-c", "from ortools.sat.python import cp_model"],
        stdin=str(boards[0]),
    )
    if c_program is None:
        return
    all_boards = "".join(f"{board}\n\n" for board in boards)
    yield Race(
        work=f"{len(boards)} contest boards",
        arguments="solve",
        peer_name="the C search",
        peer_command=[c_program],
        stdin=all_boards,
        answer_pattern=_C_SEARCH_SCORE,
    )
    yield Race(
        work=f"count {len(boards)} contest boards",
        arguments="count --limit 1000000000",
        peer_name="the C search",
        peer_command=[c_program],
        stdin=all_boards,
        answer_pattern=_C_SEARCH_COUNT,
    )


def _grid_races(effort: Effort, folder: Path) -> Iterator[Race]:
    """Write a large file of grids in the folder, and yield the races that make and check as many."""
    count = effort.scaled(1_000_000)
    subprocess.run([*_CPMODEL, "generate", str(count), "-o", folder / "grids.txt"], check=True)
    copy_file = [sys.executable, "-c", "import sys; sys.stdout.buffer.write(open('grids.txt', 'rb').read())"]
    yield Race(f"generate {count:,} grids", f"generate {count}", "copying their file", copy_file)
    yield Race(f"check {count:,} grids", "check grids.txt", "copying their file", copy_file)


def _qqwing_races(effort: Effort, seed: int) -> Iterator[Race]:
    """Yield the races that solve, rate and make classic puzzles, and find their canonical forms."""
    puzzle_count = effort.scaled(100)
    easy_puzzles = list(cpmodel.puzzle(puzzle_count, difficulty="easy", seed=seed))
    expert_puzzles = list(cpmodel.puzzle(puzzle_count, difficulty="expert", seed=seed))
    contest_boards = list(cpmodel.puzzle(puzzle_count, kind="open", seed=seed))

    easy_count = effort.scaled(100_000)
    yield Race(
        work=f"{easy_count:,} easy puzzles",
        arguments="solve --format line",
        peer_name="qqwing",
        peer_command=_QQWING_SOLVE,
        stdin=_relabelled_lines(easy_puzzles, easy_count, seed),
        answer_pattern=_GRID_LINE,
    )
    expert_count = effort.scaled(20_000)
    yield Race(
        work=f"{expert_count:,} expert puzzles",
        arguments="solve --format line",
        peer_name="qqwing",
        peer_command=[*_QQWING_SOLVE, "--count-solutions"],  # So it proves each solution unique, as we do.
        stdin=_relabelled_lines(expert_puzzles, expert_count, seed),
        answer_pattern=_GRID_LINE,
    )
    yield Race(
        work=f"canonical forms of {expert_count:,} expert puzzles",
        arguments="canonical",
        peer_name="qqwing, solving them",
        peer_command=[*_QQWING_SOLVE, "--count-solutions"],
        stdin=_relabelled_lines(expert_puzzles, expert_count, seed),
    )
    contest_count = effort.scaled(100_000)
    yield Race(
        work=f"any completion of {contest_count:,} boards",
        arguments="solve --weights flat --format line",
        peer_name="qqwing",
        peer_command=_QQWING_SOLVE,
        stdin=_relabelled_lines(contest_boards, contest_count, seed),
    )
    rated_count = effort.scaled(1000)
    yield Race(
        work=f"rate {rated_count:,} puzzles",
        arguments="rate",
        peer_name="qqwing",
        peer_command=[*_QQWING_SOLVE, "--stats"],
        stdin=_relabelled_lines(easy_puzzles + expert_puzzles, rated_count, seed),
    )

    qqwing_generate = ["qqwing", "--generate", str(puzzle_count), "--one-line"]
    yield Race(
        work=f"make {puzzle_count} puzzles",
        arguments=f"puzzle {puzzle_count}",
        peer_name="qqwing",
        peer_command=qqwing_generate,
    )
    yield Race(
        work=f"make {puzzle_count} expert puzzles",
        arguments=f"puzzle {puzzle_count} --difficulty expert",
        peer_name="qqwing",
        peer_command=[*qqwing_generate, "--difficulty", "expert"],
    )


def _relabelled_lines(boards: list[cpmodel.Board], count: int, seed: int) -> str:
    """Return `count` lines, each of them one of these boards with its digits relabelled at random."""
    random = Random(seed)
    lines = []
    for _ in range(count):
        relabelling = str.maketrans(_DIGITS, "".join(random.sample(_DIGITS, len(_DIGITS))))
        lines.append(random.choice(boards).line.translate(relabelling) + "\n")
    return "".join(lines)
