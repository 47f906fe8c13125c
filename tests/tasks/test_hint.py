import json
from pathlib import Path

import pytest
from hypothesis import given, settings

from cpmodel import Board, InputError, hint, puzzle, rate, solve
from tests.samples import CONTEST, UNIQUE, UNSOLVABLE, lines, randoms

GRID = solve(UNIQUE).grid
BLANKS = [cell for cell, clue in enumerate(UNIQUE.cells) if not clue]


def entry(cell, digit):
    return f"r{cell // 9 + 1}c{cell % 9 + 1}={digit}"


@settings(max_examples=20)
@given(randoms)
def test_exactly_the_wrong_entries_are_named(random):
    entered = {cell: random.choice([GRID.cells[cell], 1]) for cell in sorted(random.sample(BLANKS, 6))}
    wrong = tuple(entry(cell, digit) for cell, digit in entered.items() if digit != GRID.cells[cell])
    as_list = ", ".join(entry(*choice) for choice in entered.items())
    for entries in (as_list, as_list.upper(), Board([entered.get(cell, 0) for cell in range(81)])):
        found = hint(UNIQUE, entries=entries)
        assert (found.status, found.wrong) == ("wrong" if wrong else "step", wrong)
        assert not wrong or found.picture.count("(") == len(wrong)


@pytest.mark.parametrize("options", [{"difficulty": "hard"}, {"variant": "killer", "size": 6}], ids=str)
def test_hints_lead_to_the_solution(options):
    [board] = puzzle(1, seed=1, **options)
    entries, lengths = [], []
    while (found := hint(board, entries=" ".join(entries))).status == "step":
        assert not any(step.place for step in found.steps[:-1]) and "(" in found.picture
        entries += found.steps[-1].place
        lengths.append(len(found.steps))
    assert found.status == "solved" and len(entries) == board.cells.count(0) and max(lengths) > 1


def test_without_entries_it_starts_as_the_rating_does():
    assert hint(UNIQUE).steps == rate(UNIQUE).steps[:1]
    assert [hint(board).status for board in (CONTEST, UNSOLVABLE)] == ["several", "none"]


def test_an_overwritten_clue_is_wrong():
    assert hint(UNIQUE, entries="r1c1=5").wrong == ("r1c1=5",) and UNIQUE[0][0] == 4


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ("r1c2=1 r1c2=2", "r1c2 two digits"),
        ("r1c2=0", "digit from 1 to 9"),
        ("r1c2=1 r10c2=1", "r10c2"),
        (Board.empty(4), "entries are 4x4"),
        (5, "not int"),
    ],
)
def test_bad_entries(entries, cause):
    with pytest.raises(InputError, match=cause):
        hint(UNIQUE, entries=entries)


def test_each_puzzle_gets_its_own_entries(cli):
    Path("entries.txt").write_text(f"{GRID}\n\n{UNIQUE}\n", "utf-16")
    words = ["hint", "--entries", "entries.txt", "--format", "json"]
    out = cli(*words, stdin=lines(UNIQUE, UNIQUE)).out
    assert [json.loads(line)["status"] for line in out.splitlines()] == ["solved", "step"]
    for number, cause in [(1, "for more puzzles"), (3, "for fewer puzzles")]:
        status, _, said = cli(*words, stdin=lines(UNIQUE) * number)
        assert status == 2 and cause in said
    assert "can't both come" in cli("hint", "--entries", "-").err


def test_steps_that_lead_elsewhere_are_left_out():
    [board] = puzzle(1, variant="killer", seed=1)
    every = rate(board).steps
    first = next(number for number, step in enumerate(every, 1) if step.place)
    steps, grid = hint(board).steps, solve(board).grid
    assert steps[-1] == every[first - 1] and 1 < len(steps) < first / 2
    assert not {entry(*choice) for choice in enumerate(grid.cells)} & {
        choice for step in steps for choice in step.remove
    }
