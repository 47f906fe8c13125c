import json
from pathlib import Path

import pytest
from hypothesis import given, settings

from cpmodel import Board, InputError, hint, puzzle, rate, solve
from cpmodel.cli import hint_command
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


@pytest.mark.parametrize(
    "words",
    [
        ["--entries", "r1c2=5 r8c5=5"],
        ["--entries", "r8c5=5", "r1c2=5"],
        ["--entries", "r1c2=5", "--entries", "R8C5=5"],
        ["--entries", ".5" + "." * 79],
    ],
)
def test_entries_may_be_typed_on_the_command_line(cli, words):
    assert cli("hint", *words, stdin=lines(UNIQUE)).out.startswith("Board 1: this entry is wrong: r1c2=5\n")


@pytest.mark.parametrize("entries_file", ["rows.csv", "./rows.csv", "copy.csv", "rows.jsonl"])
def test_a_table_s_puzzles_are_never_taken_for_the_entries(cli, entries_file):
    for name in ("rows.csv", "copy.csv"):
        Path(name).write_text(f"puzzle,mine\n{UNIQUE.line},{GRID.line}\n")
    Path("rows.jsonl").write_text(json.dumps({"puzzle": UNIQUE.line, "mine": GRID.line}))
    words = ["hint", "rows.csv", "--entries", entries_file]
    status, printed, said = cli(*words)
    assert (status, printed) == (2, "") and "--entries-column" in said
    assert cli(*words, "--entries-column", "mine").out == "Board 1: solved\n"
    status, _, said = cli(*words, "--entries-column", "yours")
    assert status == 2 and "yours" in said


def test_entries_that_are_only_the_clues_get_a_note(cli):
    Path("copy.txt").write_text(lines(UNIQUE, UNIQUE))
    assert (
        cli("hint", "--entries", "copy.txt", stdin=lines(UNIQUE, UNIQUE)).err.count("only its puzzle's") == 1
    )


def test_a_table_with_one_column_of_boards_needs_no_name(cli):
    Path("mine.csv").write_text(f"name,mine\nfirst try,{GRID.line}\n")
    assert cli("hint", "--entries", "mine.csv", stdin=lines(UNIQUE)).out == "Board 1: solved\n"
    assert "needs --entries FILE" in cli("hint", "--entries-column", "mine", stdin=lines(UNIQUE)).err


def test_a_hint_starts_with_a_nudge_and_its_picture_has_labels():
    found = hint("123.3..2.1.34.2.")
    assert found.summary().splitlines()[0] == found.nudge == "look at row 1 (last cell of a house)"
    assert found.picture.splitlines()[:4] == [
        "    c1 c2  c3 c4",
        "   +------+------+",
        "r1 |[1][2]|[3](4)|",
        "r2 |[3] . | . [2]|",
    ]


@pytest.mark.parametrize("colour", [False, True])
def test_wrong_entries_are_red_where_colour_is_wanted(cli, monkeypatch, colour):
    monkeypatch.setattr(hint_command, "wants_colour", lambda is_terminal: colour)
    printed = cli("hint", "--entries", "r1c2=5 r8c5=5", stdin=lines(UNIQUE)).out
    assert printed.count("\x1b[1;31m(5)\x1b[0m") == printed.count("\x1b") / 2 == colour
