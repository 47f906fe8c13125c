"""Every command stops once its time is up. The clock jumps, and work is counted, so nothing is timed."""

from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from cpmodel.cli.main import COMMANDS
from cpmodel.engine import native, relaxation
from cpmodel.engine.model import Model
from cpmodel.game import deadline
from cpmodel.search.classic.python_search import PythonClassicSearch
from cpmodel.search.general.python_search import GeneralSearch
from cpmodel.search.loading import Loader
from cpmodel.techniques.position import Position
from tests.samples import lines, random_board

BOARD = random_board(16, 90, Random(1))
UNITS_OF_WORK = [
    (Model, "__init__"),
    (native, "run"),
    (relaxation.Relaxation, "__init__"),
    (relaxation.Relaxation, "solve"),
    (PythonClassicSearch, "advance"),
    (GeneralSearch, "advance"),
    (Position, "apply"),
]
RUNS = [
    "solve",
    "solve --top 5 --format json --certificate proofs",
    f"count --limit {10**30}",
    "count --estimate --scores",
    "candidates",
    "candidates --rule non-consecutive",
    "bounds",
    "explain --rule anti-knight",
    "candidates --counts",
    "rate",
    "hint",
    "review",
    "export --format sudokupad",
    "render",
    "render --format html",
    "render --format play",
    *(f"puzzle 1 --size 16 --seed 1 --kind {kind}" for kind in ["unique", "unique-best", "unsolvable"]),
    "puzzle 1 --size 16 --seed 1 --difficulty hard",
    "puzzle 1 --size 16 --seed 1 --variant killer",
    "puzzle 1 --size 16 --seed 1 --kind open --completions 5-6",
]


def test_every_command_with_a_limit_of_its_own_is_here(cli):
    limited = {name for name in COMMANDS if "--time-limit" in cli(name, "--help").out}
    assert limited - {run.split()[0] for run in RUNS} == {"validate"}  # whose limit is the second opinion's


@pytest.mark.parametrize("allowed", [1, 6])
@pytest.mark.parametrize("words", RUNS)
def test_little_work_is_started_after_the_limit(cli, monkeypatch, words, allowed):
    clock, units = SimpleNamespace(now=0), count(1)

    def counting(work):
        def counted(*args, **options):
            clock.now = 1000 * max(0, next(units) - allowed + 1)
            return work(*args, **options)

        return counted

    monkeypatch.setattr(deadline, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    # Once earlier tests have searched for long enough, a search starts to load a compiled kernel. Its warm-up
    # runs on another thread, and would count as work and move the clock. So the kernels stay in Python.
    monkeypatch.setattr(Loader, "compiled_form", lambda *_: None)
    for owner, name in UNITS_OF_WORK:
        monkeypatch.setattr(owner, name, counting(getattr(owner, name)))
    status = cli(*words.split(), "--time-limit", 1, "--jobs", 1, stdin=lines(BOARD)).status
    late = next(units) - 1 - allowed
    assert late <= 8
    assert status == 3 if late > 0 else status in (0, 3)
