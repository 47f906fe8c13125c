"""The time to a proof, at each clue count."""

import math
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy

import cpmodel
from benchmarks import solvers
from benchmarks.common import Effort, markdown

OURS = "cpmodel"
Solvers = dict[str, Callable[[cpmodel.Board, float], solvers.Reached]]
Times = dict[str, list[float]]  # by solver; inf where time ran out


def race(entrants: Solvers, boards: Iterable[cpmodel.Board], time_limit: float) -> Times:
    """Every solver gets each board in turn, so that a busy machine slows them alike."""
    times: Times = {name: [] for name in entrants}
    for board in list(boards):
        answers = {}
        for name, solve in entrants.items():
            start = time.perf_counter()
            answers[name] = solve(board, time_limit)
            times[name].append(time.perf_counter() - start if answers[name].is_proved else math.inf)
        solvers.check_agreement(board, answers)
    return times


def measure(effort: Effort, c_search: str | None, seed: int) -> dict[int, Times]:
    entrants: Solvers = {OURS: solvers.ours, "HiGHS": solvers.highs, "textbook CP-SAT": solvers.textbook}
    entrants["baseline"] = solvers.python_search
    if c_search:
        entrants["C search"] = partial(solvers.c_search, c_search)
    race(entrants, cpmodel.puzzle(1, kind="open", clues=40, seed=seed), 60)  # loading is no part of a solve
    return {
        clues: race(
            entrants,
            cpmodel.puzzle(effort.boards, kind="open", clues=clues, seed=seed + clues),
            effort.time_limit,
        )
        for clues in effort.clue_counts
    }


def table(timings: dict[object, Times], heading: str = "clues") -> str:
    rows = [
        [str(label), *(_cell(own, None if name == OURS else times[OURS]) for name, own in times.items())]
        for label, times in timings.items()
    ]
    return markdown([heading, *next(iter(timings.values()))], rows)


def _cell(own: list[float], ours: list[float] | None) -> str:
    median, unfinished = statistics.median(own), own.count(math.inf)
    if median == math.inf:
        return f"{unfinished} unfinished"
    ratio = f" ({statistics.median(ours) / median:.2f})" if ours else ""
    return f"{1000 * median:.1f} ms{ratio}" + f", {unfinished} unfinished" * bool(unfinished)


def plot(timings: dict[int, Times], time_limit: float, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8.5, 4.2), layout="constrained")
    ax = figure.subplots()
    for name, marker in zip(next(iter(timings.values())), "osD^v", strict=False):
        milliseconds = 1000 * numpy.minimum([times[name] for times in timings.values()], time_limit)
        low, median, high = numpy.percentile(milliseconds, [25, 50, 75], axis=1)
        [line] = ax.plot(
            list(timings), median, marker=marker, ms=4, lw=2.5 if name == OURS else 1, label=name
        )
        ax.fill_between(list(timings), low, high, color=line.get_color(), alpha=0.15, linewidth=0)
    ax.axhline(1000 * time_limit, color="black", linestyle=":", label="time limit: no proof")
    ax.set(yscale="log", xlabel="clues", ylabel="milliseconds (lower is better)", xticks=list(timings))
    ax.set_title("Time to prove the best score of a 9×9 board: median and middle half")
    ax.yaxis.set_major_formatter("{x:g}")
    ax.grid(alpha=0.3)
    figure.legend(loc="outside right center")
    figure.savefig(path, dpi=100)
