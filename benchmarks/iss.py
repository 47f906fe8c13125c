"""Counting under rules, beside a checkout of Interactive Sudoku Solver (ISS).

Both programs have started, and have counted other boards, before anything is timed. Each gets a puzzle as
ISS's string, so its time includes reading that and building its constraints. Both use one core.
"""

import json
import statistics
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import cpmodel
from benchmarks import listing
from benchmarks.effort import Effort
from benchmarks.random_rules import FAMILIES, random_board
from benchmarks.solvers import Disagreement
from benchmarks.tables import markdown_table

SOLVER_FILE = "js/sandbox/simple_solver.js"  # A checkout has this file, which `iss.mjs` loads.

_RANDOM_BOARDS = 1000
_RANDOM_SIZES = {4: 0, 6: 4, 8: 16, 9: 20}  # Each size has the fewest clues for a board of that size.
_LIMIT_FOR_RANDOM_BOARDS = 1000
_LIMIT_TO_PROVE_UNIQUE = 2
_NO_LIMIT = 10**9
_OUTLIER_SECONDS = 10  # A puzzle or two that take minutes would decide the totals on their own.


class Race(NamedTuple):
    """The seconds that each program took to count the completions of one puzzle."""

    our_seconds: float
    iss_seconds: float


class Iss:
    """ISS, in a process of Node.js that was started with `iss.mjs`.

    Attributes:
        named_puzzles: The string of each of its named puzzles, by the name.
    """

    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout
        self._requests = process.stdin
        self._replies = process.stdout
        self.named_puzzles: dict[str, str] = self._read_reply()

    def race(self, text: str, limit: int) -> Race:
        """Count a puzzle up to the limit with both programs. Raise Disagreement if the counts differ."""
        start = time.perf_counter()
        our_count = cpmodel.count(text, limit=limit, jobs=1).count
        our_seconds = time.perf_counter() - start

        print(json.dumps({"text": text, "limit": limit}), file=self._requests, flush=True)
        reply = self._read_reply()
        if "error" in reply or min(reply["count"], limit) != our_count:
            raise Disagreement(f"{text}: we count {our_count}, and ISS says {reply}")
        return Race(our_seconds, reply["seconds"])

    def _read_reply(self) -> dict:
        line = self._replies.readline()
        if not line:
            raise ChildProcessError("ISS has stopped, and its own message above says why")
        return json.loads(line)


def table(checkout: Path, effort: Effort, seed: int) -> str:
    """Return a table of our time over that of the ISS in `checkout`, with a row for each kind of work."""
    command = ["node", Path(__file__).with_suffix(".mjs"), checkout.resolve()]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        iss = Iss(process)
        # These show that ISS reads our strings as we mean them, and they warm up both programs.
        random_texts = _random_texts(effort.scaled(_RANDOM_BOARDS), seed)
        checked_count = len([iss.race(text, _LIMIT_FOR_RANDOM_BOARDS) for text in random_texts])

        drafts = [board for boards in listing.drafts(effort, seed).values() for board in boards]
        draft_races = [iss.race(text, _NO_LIMIT) for text in _exported(drafts)]

        named_texts = list(filter(_is_read_by_us, iss.named_puzzles.values()))
        named_texts = named_texts[: effort.scaled(len(named_texts))]
        named_races = [iss.race(text, _LIMIT_TO_PROVE_UNIQUE) for text in named_texts]

    usual_races = [race for race in named_races if race.iss_seconds <= _OUTLIER_SECONDS]
    header = ["work", "cpmodel", "ISS", "ratio of the totals", "median ratio"]
    rows = [
        _row(f"count {len(draft_races)} drafts", draft_races),
        _row(f"count {len(named_races)} of ISS's named puzzles, up to two completions", named_races),
        _row(f"the {len(usual_races)} of those that ISS ends within {_OUTLIER_SECONDS} s", usual_races),
    ]
    return f"{markdown_table(header, rows)}\n\nISS's counts agree with ours on {checked_count} random boards."


def _row(label: str, races: list[Race]) -> list[str]:
    our_total = sum(race.our_seconds for race in races)
    iss_total = sum(race.iss_seconds for race in races)
    median_ratio = statistics.median(race.our_seconds / race.iss_seconds for race in races)
    ratios = [f"{ratio:.2f}" for ratio in (our_total / iss_total, median_ratio)]
    return [label, f"{our_total:.2f} s", f"{iss_total:.2f} s", *ratios]


def _random_texts(count: int, seed: int) -> Iterator[str]:
    """Return ISS's strings of so many random boards, under each family of rules in turn."""
    random = Random(seed)
    boards = (random_board(family, _RANDOM_SIZES, random) for family in cycle(FAMILIES))
    return islice(_exported(boards), count)


def _exported(boards: Iterable[cpmodel.Board]) -> Iterator[str]:
    """Yield ISS's string of each board that has one."""
    for board in boards:
        with suppress(cpmodel.InputError):
            yield cpmodel.export(board, "iss").strip()


def _is_read_by_us(text: str) -> bool:
    try:
        cpmodel.Board.parse(text)
    except cpmodel.InputError:
        return False
    return True
