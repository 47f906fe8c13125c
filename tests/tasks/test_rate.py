import csv
import json
from collections import Counter
from random import Random

import numpy
import pytest
from hypothesis import given, settings, strategies

from cpmodel import Board, InputError, LimitError, count, puzzle, rate, read_boards, solve
from cpmodel.game.deadline import Deadline
from cpmodel.tasks import rate as rate_task
from cpmodel.techniques import catalogue
from cpmodel.techniques.reasons.names import name_of_rule
from tests.ruled import MEANINGS, board_under, squares_under
from tests.samples import CONTEST, ROOT, UNIQUE, UNSOLVABLE, lines, randoms

seeds = strategies.integers(0, 2**32)
GRADES = ["easy", "medium", "hard", "expert"]


def check_steps(board, steps):
    grid, filled = solve(board).grid, numpy.asarray(board)
    for step in steps:
        assert step.place + step.remove
        for move in step.place + step.remove:
            name, digit = move.split("=")
            row, column = (int(number) - 1 for number in name[1:].split("c"))
            assert (grid[row][column] == int(digit)) == (move in step.place) and not filled[row, column]
            assert name in step.reason
            filled[row, column] = int(digit) if move in step.place else 0
    assert (filled == grid).all()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"size": 6},
        {"size": 8},
        {"rules": ["diagonal"]},
        {"rules": ["windoku"]},
        {"variant": "jigsaw", "size": 7},
    ],
    ids=str,
)
@settings(max_examples=10)
@given(seed=seeds)
def test_no_step_removes_the_solutions_digit(options, seed):
    [board] = puzzle(1, seed=seed, **options)
    rated = rate(board)
    check_steps(board, rated.steps)
    assert rated.rating == max(step.rating for step in rated.steps)
    assert rated.techniques == Counter(step.technique for step in rated.steps)
    assert rated.grade == GRADES[rate_task.grade_number(board, solve(board).grid, Deadline())]


@pytest.mark.parametrize("last", [4, 3, 1])
def test_the_last_resorts_are_true_and_end_every_puzzle(monkeypatch, last):
    short = [
        technique for technique in catalogue.TECHNIQUES if "single" in technique.name
    ] + catalogue.TECHNIQUES[-last:]
    boards = list(puzzle(3, difficulty="expert", seed=1))
    monkeypatch.setattr(
        rate_task, "easiest_steps", lambda position, **_: catalogue.easiest_steps(position, short)
    )
    for board in boards:
        rated = rate(board)
        check_steps(board, rated.steps)
        assert catalogue.TECHNIQUES[-last].name in rated.techniques


@settings(max_examples=30)
@given(randoms)
def test_a_rating_is_the_same_under_relabelling_rotation_and_mirroring(random):
    [board] = puzzle(1, difficulty=random.choice(GRADES), seed=random.getrandbits(32))
    image = numpy.rot90(numpy.array([0, *random.sample(range(1, 10), 9)])[board], random.randrange(4))
    assert rate(Board(image[::-1] if random.random() < 0.5 else image)).rating == rate(board).rating


def test_only_a_board_with_one_completion_is_rated(cli):
    status, out, _ = cli("rate", "--format", "json", "--jobs", 1, stdin=lines(CONTEST, UNSOLVABLE, UNIQUE))
    records = [json.loads(line) for line in out.splitlines()]
    assert status == 0 and [record["status"] for record in records] == ["several", "none", "unique"]
    assert [record["rating"] for record in records] == [None, None, rate(UNIQUE).rating]
    assert rate(UNIQUE, time_limit=1e-9).status == "unknown" and rate(solve(UNIQUE).grid).rating == 0


def test_steps_in_every_format(cli):
    rated = rate(UNIQUE)
    assert rated.steps[0].reason in cli("rate", "--steps", stdin=lines(UNIQUE)).out.splitlines()[1]
    [row] = csv.DictReader(cli("rate", "--steps", "--format", "csv", stdin=lines(UNIQUE)).out.splitlines())
    assert json.loads(row["techniques"]) == rated.techniques and len(json.loads(row["steps"])) == len(
        rated.steps
    )


@pytest.mark.parametrize("sample", MEANINGS)
def test_every_step_is_true_under_each_rule(sample):
    random, board = Random(sample), board_under(sample)
    cells = [digit for row in random.choice(squares_under(sample)) for digit in row]
    for cell in random.sample(range(len(cells)), len(cells)):
        fewer = [*cells[:cell], 0, *cells[cell + 1 :]]
        if count(Board(fewer, rules=board.rules), limit=2).count == 1:
            cells = fewer
    board = Board(cells, rules=board.rules)
    check_steps(board, rate(board).steps)


def test_the_examples_are_solved_by_steps_that_name_their_rules():
    used = Counter()
    for board in read_boards(ROOT / "examples" / "rules.jsonl"):
        rated = rate(board)
        check_steps(board, rated.steps)
        used.update(rated.techniques)
        for step in rated.steps:
            if step.technique in ("no room under a rule", "digit required by a rule"):
                assert any(
                    name_of_rule(board.ruleset, rule).removeprefix("the") in step.reason
                    for rule in board.ruleset.rules
                )
    assert used["no room under a rule"] and not used["trial and error"]


def test_a_jigsaw_s_steps_say_where_a_region_is():
    [board] = puzzle(1, variant="jigsaw", size=6, seed=1)
    words = " ".join(map(str, rate(board).steps))
    assert "the region at r" in words and "box" not in words


@pytest.mark.parametrize("grade", ["medium", "hard"])
def test_killers_of_a_stated_grade(grade):
    [board] = puzzle(1, variant="killer", difficulty=grade, size=6, seed=1)
    rated = rate(board)
    check_steps(board, rated.steps)
    assert rated.grade == grade


def test_only_unique_puzzles_have_a_grade():
    with pytest.raises(InputError, match="rat"):
        puzzle(1, difficulty="easy", kind="open")


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize(
    "options", [{}, {"clues": 32, "symmetry": "rotate90"}, {"rules": ["diagonal"]}], ids=str
)
def test_puzzles_of_a_stated_grade(grade, options):
    for board in puzzle(2, difficulty=grade, seed=1, **options):
        assert rate(board).grade == grade and board.clue_count == options.get("clues", board.clue_count)


def test_a_grade_that_is_out_of_reach_gives_up():
    with pytest.raises(LimitError, match="no expert 4x4 board"):
        list(puzzle(1, difficulty="expert", size=4, seed=1))
    with pytest.raises(LimitError, match="no hard board with 70 clues"):
        list(puzzle(1, difficulty="hard", clues=70, seed=1))


def test_a_damaged_board_keeps_its_place_and_is_named_once(cli):
    boards = lines(UNIQUE) + UNIQUE.line[:70] + "\n" + lines(UNIQUE)
    status, out, said = cli("rate", "--keep-going", "--format", "json", stdin=boards)
    assert [json.loads(line)["status"] for line in out.splitlines()] == ["unique", "error", "unique"]
    assert status == 2 and said.count("line 2") == 1
