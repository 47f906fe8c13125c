"""The time that each solver needs to prove a board's best score, at each clue count."""

import math
import statistics
import time
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy

import cpmodel
from benchmarks import solvers
from benchmarks.effort import Effort
from benchmarks.solvers import OURS, Solver
from benchmarks.tables import markdown_table

# For each solver's name, its seconds on each board. They are infinite where it had no proof in time.
Times = dict[str, list[float]]

_WARM_UP_SECONDS = 60
_MARKERS = "osD^v"  # These are Matplotlib's codes for a circle, a square, a diamond and two triangles.


def race(entrants: dict[str, Solver], boards: Iterable[cpmodel.Board], time_limit: float) -> Times:
    """Time each solver on each board, and raise Disagreement if their answers conflict.

    Every solver gets each board in turn, so that a busy machine slows them alike.
    """
    times: Times = {name: [] for name in entrants}
    for board in list(boards):  # All boards are made first, so that making them doesn't disturb the timing.
        answers = {}
        for name, solve in entrants.items():
            start = time.perf_counter()
            answers[name] = solve(board, time_limit)
            seconds = time.perf_counter() - start
            times[name].append(seconds if answers[name].is_proved else math.inf)
        solvers.check_agreement(board, answers)
    return times


def measure(effort: Effort, c_program: str | None, seed: int) -> dict[int, Times]:
    """Return the solvers' times at each clue count. The C search takes part if its program is given."""
    entrants: dict[str, Solver] = {
        OURS: solvers.by_cpmodel,
        "HiGHS": solvers.by_highs,
        "textbook CP-SAT": solvers.by_textbook_cp_sat,
        "baseline": solvers.by_baseline,
    }
    if c_program:
        entrants["C search"] = partial(solvers.by_c_search, c_program)

    # A first, easy board lets each solver load its libraries, which is no part of a solve.
    race(entrants, cpmodel.puzzle(1, kind="open", clues=40, seed=seed), _WARM_UP_SECONDS)
    times_by_clues = {}
    for clues in effort.clue_counts:
        boards = cpmodel.puzzle(effort.board_count, kind="open", clues=clues, seed=seed + clues)
        times_by_clues[clues] = race(entrants, boards, effort.time_limit)
    return times_by_clues


def table(times_by_label: Mapping[int, Times] | Mapping[str, Times], heading: str) -> str:
    """Return a table with a row for each label, under this heading, and a column for each solver."""
    rows = [
        [str(label), *(_summarize(name, times) for name in times)] for label, times in times_by_label.items()
    ]
    return markdown_table([heading, *_solver_names(times_by_label)], rows)


def _solver_names(times_by_label: Mapping[int, Times] | Mapping[str, Times]) -> list[str]:
    first_times = next(iter(times_by_label.values()))
    return list(first_times)


def _summarize(name: str, times: Times) -> str:
    """Return a solver's median time, our ratio to it if it is a peer, and the boards it left unfinished."""
    median = statistics.median(times[name])
    unfinished = times[name].count(math.inf)
    if median == math.inf:
        return f"{unfinished} unfinished"
    text = f"{1000 * median:.1f} ms"
    if name != OURS:
        text += f" ({statistics.median(times[OURS]) / median:.2f})"
    if unfinished:
        text += f", {unfinished} unfinished"
    return text


def plot(times_by_clues: dict[int, Times], time_limit: float, path: Path) -> None:
    """Draw each solver's times against the clue count, capped at the time limit, and save that at `path`."""
    from matplotlib.figure import Figure  # It is slow to load, and only the plot needs it.

    figure = Figure(figsize=(8.5, 4.2), layout="constrained")
    ax = figure.subplots()
    clue_counts = list(times_by_clues)
    for name, marker in zip(_solver_names(times_by_clues), cycle(_MARKERS)):
        seconds = [times[name] for times in times_by_clues.values()]
        milliseconds = 1000 * numpy.minimum(seconds, time_limit)
        lower_quartile, median, upper_quartile = numpy.percentile(milliseconds, [25, 50, 75], axis=1)
        width = 2.5 if name == OURS else 1
        [line] = ax.plot(clue_counts, median, marker=marker, markersize=4, linewidth=width, label=name)
        ax.fill_between(
            clue_counts, lower_quartile, upper_quartile, color=line.get_color(), alpha=0.15, linewidth=0
        )
    ax.axhline(1000 * time_limit, color="black", linestyle=":", label="time limit: no proof")
    ax.set(yscale="log", xlabel="clues", ylabel="milliseconds (lower is better)", xticks=clue_counts)
    ax.set_title("Time to prove the best score of a 9×9 board: median and middle half")
    ax.yaxis.set_major_formatter("{x:g}")
    ax.grid(alpha=0.3)
    figure.legend(loc="outside right center")
    figure.savefig(path, dpi=100)
