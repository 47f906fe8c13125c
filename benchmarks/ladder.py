"""The time to a proof, at each clue count."""

import math
import shutil
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial

import cpmodel
from benchmarks import solvers

OURS, QQWING = "cpmodel", "qqwing (counting)"
Timings = dict[str, dict[int, list[float]]]  # by solver and clue count; inf where time ran out


class Disagreement(Exception):
    pass


def entrants() -> dict[str, Callable[[cpmodel.Board, float], object]]:
    return {
        OURS: solvers.ours,
        "HiGHS": solvers.highs,
        "textbook CP-SAT": solvers.textbook,
        "baseline": solvers.search,
        "baseline (rows)": partial(solvers.search, order="rows"),
        **({QQWING: solvers.qqwing_grid} if shutil.which("qqwing") else {}),
    }


def measure(clue_counts: Iterable[int], boards: int, time_limit: float, seed: int) -> Timings:
    """Every solver gets each board in turn, so that a busy machine slows them alike."""
    running = entrants()
    for solve in running.values():  # loading a library is no part of a solve
        solve(next(cpmodel.generate(1, seed=seed)), time_limit)
    timings: Timings = {name: {} for name in running}
    for clues in clue_counts:
        for board in cpmodel.puzzle(boards if clues else 1, kind="open", clues=clues, seed=seed + clues):
            answers = {}
            for name, solve in running.items():
                start = time.perf_counter()
                answers[name] = solve(board, time_limit)
                seconds = math.inf if answers[name] is None else time.perf_counter() - start
                timings[name].setdefault(clues, []).append(seconds)
            _check_agreement(board, answers)
    return timings


def _check_agreement(board: cpmodel.Board, answers: dict[str, object]) -> None:
    scores = {answer for name, answer in answers.items() if name != QQWING} - {None}
    grid = answers.get(QQWING)
    if len(scores) > 1 or (isinstance(grid, cpmodel.Board) and not grid.completes(board)):
        raise Disagreement(f"{board.line}: {answers}")


def table(timings: Timings, step: int) -> str:
    """Clue counts are pooled in bands of `step`."""
    counts = list(timings[OURS])
    rows = [["clues", *timings], ["---"] + ["--:"] * len(timings)]
    for start in range(0, len(counts), step):
        band = counts[start : start + step]
        pooled = {
            name: [seconds for clues in band for seconds in own[clues]] for name, own in timings.items()
        }
        label = f"{band[0]}–{band[-1]}" if len(band) > 1 else str(band[0])
        rows.append(
            [label, *(_cell(own, None if name == OURS else pooled[OURS]) for name, own in pooled.items())]
        )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _cell(own: list[float], ours: list[float] | None) -> str:
    median, unfinished = statistics.median(own), own.count(math.inf)
    if median == math.inf:
        return f"{unfinished}/{len(own)} unfinished"
    ratio = f" ({statistics.median(ours) / median:.2f})" if ours else ""
    return f"{1000 * median:.1f} ms{ratio}" + f", {unfinished}/{len(own)} unfinished" * bool(unfinished)


def plot(timings: Timings, time_limit: float, path: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8.5, 4.2), layout="constrained")
    ax = figure.subplots()
    for (name, own), marker in zip(timings.items(), "osD^vx", strict=False):
        medians = [1000 * min(time_limit, statistics.median(seconds)) for seconds in own.values()]
        width = 2.5 if name == OURS else 1
        ax.plot(list(own), medians, marker=marker, markersize=3.5, linewidth=width, label=name)
    ax.axhline(1000 * time_limit, color="black", linestyle=":", label="time limit: no proof")
    ax.set(yscale="log", xlabel="clues", ylabel="median milliseconds (lower is better)")
    ax.set_title("Time to prove the best score of a 9×9 board")
    ax.yaxis.set_major_formatter("{x:g}")
    ax.grid(alpha=0.3)
    figure.legend(loc="outside right center")
    figure.savefig(path, dpi=100)
