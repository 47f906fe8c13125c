import json

from hypothesis import given, settings

from cpmodel import Board, count, review
from tests.ruled import ruled_boards
from tests.samples import CONTEST, UNIQUE, UNSOLVABLE, lines, small_boards, small_completions


def clues_of(board):
    return [f"{board.geometry.cell_name(cell)}={clue}" for cell, clue in enumerate(board.cells) if clue]


def made_of(clues, rules=(), size=4):
    cells = [0] * size**2
    for clue in clues:
        cells[size * (int(clue[1]) - 1) + int(clue[3]) - 1] = int(clue[5])
    return Board(cells, rules=rules)


def each_less_one(parts):
    return {part: [other for other in parts if other != part] for part in parts}.items()


def check_review(board, completions):
    found, clues, rules = review(board), clues_of(board), board.rules
    assert found.status == ["none", "unique", "several"][min(2, completions(board))]
    if found.status == "unique":
        assert found.spare == [
            part for part, rest in each_less_one(clues) if completions(made_of(rest, rules)) == 1
        ]
        assert all(completions(made_of(clues, set(rules) - {part})) == 1 for part in found.spare_rules)
    elif found.status == "several":
        assert completions(made_of(clues + found.add, rules)) == 1
        assert all(completions(made_of(clues + rest, rules)) > 1 for _, rest in each_less_one(found.add))
    else:
        assert completions(made_of(found.conflict, found.conflicting_rules)) == 0


@settings(max_examples=30)
@given(small_boards)
def test_a_review_agrees_with_brute_force(board):
    check_review(board, lambda draft: len(small_completions(draft)))


@settings(max_examples=30)
@given(ruled_boards(clues=4))
def test_under_rules(board):
    check_review(board, lambda draft: count(draft, limit=2).count)


def test_a_rule_that_adds_nothing_is_spare():
    needed, idle = "thermo r1c1 r1c2 r1c3 r1c4", "sum 10 r4c1 r4c2 r4c3 r4c4"
    board = made_of(["r2c1=3", "r3c1=2", "r3c3=4", "r4c2=3", "r2c3=1"], [needed, idle])
    assert count(made_of(clues_of(board))).count > 1 and review(board).spare_rules == [idle]


def test_the_command(cli):
    boards = lines(UNIQUE, CONTEST, UNSOLVABLE)
    records = map(json.loads, cli("review", "--format", "json", stdin=boards).out.splitlines())
    assert [record["status"] for record in records] == ["unique", "several", "none"]
    status, out, _ = cli("review", stdin=boards)
    assert status == 0 and " ".join(review(CONTEST).add) in out and "can't all stand" in out
    status, out, _ = cli("review", "--time-limit", 1e-9, stdin=lines(UNIQUE))
    assert status == 3 and "time limit ran out" in out
