from itertools import combinations
from random import Random

from hypothesis import given, settings

import baseline
from cpmodel import Board, Status, count, explain, puzzle, solve
from cpmodel.game.deadline import Deadline
from cpmodel.tasks.explain.conflicts import parts_of, without
from tests.ruled import ruled_boards
from tests.samples import CLASH, CONTEST, UNSOLVABLE, keeps_clues, small_boards, small_completions


def is_solvable(cells):
    return baseline.solve(cells, weights=[1] * len(cells)).grid is not None


def check_is_minimal(board):
    core = explain(board).core
    assert keeps_clues(board, core) and not is_solvable(core.cells)
    for cell in (cell for cell, clue in enumerate(core.cells) if clue):
        assert is_solvable([*core.cells[:cell], 0, *core.cells[cell + 1 :]])


@given(small_boards)
def test_small_boards(board):
    if small_completions(board):
        assert explain(board).conflict == []
    else:
        check_is_minimal(board)


def test_hidden_conflicts_are_minimal(either_engine):
    for board in [UNSOLVABLE, *puzzle(3, kind="unsolvable", size=6, seed=1)]:
        check_is_minimal(board)


def test_a_clash_is_its_own_explanation():
    assert explain(CLASH).conflict == ["r1c1=5", "r1c8=5"]
    assert explain(CONTEST).status is Status.FEASIBLE


def test_an_unfinished_explanation_is_not_an_empty_one():
    found = explain(UNSOLVABLE, time_limit=1e-9)
    assert (found.status, found.conflict) == (Status.UNKNOWN, None)


def test_the_user_s_own_rule_is_named():
    rules = ["where r1c1 * r1c2 > 60", "skyscraper 5 r1c1-r1c9", "between r9c1-r9c3"]
    assert explain("." * 81, rules=rules).conflicting_rules == rules[:2]


def test_a_dot_stays_while_a_negative_rule_exempts_it():
    rules = ["negative white-dot", "white-dot r1c1 r1c2"]
    found = explain("12......." + "." * 70 + "45", rules=rules)
    assert (found.conflict, found.conflicting_rules) == (["r9c8=4", "r9c9=5"], rules)


def dominoes(grid, short):
    """Cages that cover the grid, two cells side by side. That of the cell `short` is 1 too low."""
    name = grid.geometry.cell_name
    return [
        f"cage {sum(grid.cells[cell : cell + 2]) - (cell == short)} {name(cell)} {name(cell + 1)}"
        for cell in range(0, len(grid.cells), 2)
    ]


def test_a_wrong_sum_is_named_with_the_smallest_area_that_shows_it(cli):
    rules = dominoes(solve(Board.empty(6), weights="flat").grid, short=8)
    found = explain(Board.empty(6), rules=rules)
    assert found.reason == "the cages of row 2 total 20 where 21 is needed" == found.to_dict()["reason"]
    assert set(found.conflicting_rules) <= set(rules[3:6]) and count(found.core).count == 0
    assert found.reason in cli("explain", "--empty", "--size", 6, "--rule", "\n".join(rules)).out


def test_the_cages_of_a_whole_board_are_not_tried_one_by_one():
    grid = solve(Board.empty(12), weights="flat").grid
    shuffled_cells = Random(1).sample(range(144), 144)
    rules = []
    for start in range(0, 144, 4):
        cells = shuffled_cells[start : start + 4]
        total = sum(grid.cells[cell] for cell in cells)
        if 0 in cells:
            total += 1
        rules.append(f"sum {total} {' '.join(map(grid.geometry.cell_name, cells))}")
    found = explain(Board.empty(12), rules=rules)
    assert found.reason == "the cages of the board total 937 where 936 is needed"
    assert (
        found.conflicting_rules == rules and solve(Board.empty(12), rules=rules).status is Status.INFEASIBLE
    )


def fewest_by_trying_all(board):
    parts = parts_of(board)
    for size in range(len(parts) + 1):
        if any(count(without(board, removed), limit=1).count for removed in combinations(parts, size)):
            return size


@settings(max_examples=30)
@given(ruled_boards(clues=7))
def test_a_repair_is_the_smallest(board):
    found = explain(board, repair=True)
    assert found.repair_proved and len(found.repair + found.repair_rules) == fewest_by_trying_all(board)
    assert baseline.solve(found.repaired.cells, rules=found.repaired.rules).grid


def test_a_dot_beside_a_negative_rule_may_be_the_mistake():
    rules = ["negative white-dot", "white-dot r1c1 r1c2", "white-dot r1c4 r1c5", "where r1c1 + 3 == r1c2"]
    board = Board.parse("14.56...." + "." * 72, rules=rules)
    assert explain(board, repair=True).repair_rules == [rules[1]]


def test_a_repair_that_is_not_proved_says_so(cli, monkeypatch):
    board, results = Board.parse("11.......22.......333" + "." * 60), []
    status, out, _ = cli("explain", "--repair", stdin=board.line)
    assert status == 0 and "remove 4 clues (the fewest): r" in out
    assert cli("explain", "--repair", "--time-limit", 1e-9, stdin=board.line).status == 3
    for looks in range(1, 30):
        clock = iter(range(looks))
        monkeypatch.setattr(
            Deadline, "remaining", property(lambda _, ticks=clock: 9.0 * (next(ticks, -1) >= 0))
        )
        results.append(explain(board, repair=True))
    unproved = [found for found in results if found.repair and not found.repair_proved]
    assert unproved and all("not proved the fewest" in found.summary() for found in unproved)
    assert all(len(found.repair) == 4 for found in results if found.repair_proved)


def test_a_layout_with_no_grid_has_no_repair():
    found = explain("1" + "." * 15, rules=["regions BCDDADCBCABBDACA"], repair=True)
    assert found.status is Status.INFEASIBLE and (found.repair, found.repair_proved) == (None, True)
