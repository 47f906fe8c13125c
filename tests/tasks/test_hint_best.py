"""Hints toward the best score, against brute force on 4×4 boards."""

import json
import re

import pytest
from hypothesis import given, settings

from cpmodel import Board, InputError, hint, solve
from tests.samples import CONTEST, UNIQUE, UNSOLVABLE, lines, randoms, small_completions

FORBIDDEN = float("-inf")
LOSS = re.compile(
    r"\b(?P<digits>\d(?:(?:, | or )\d)*) would (?:lose (?P<points>[\d.]+)|(?P<tie>do just)|leave no)"
)


def random_game(random):
    """Return a board, a table of values with decimals and a forbidden choice, and each completion's score."""
    board = Board([random.randint(1, 4), *[0] * 15])
    values = [[random.choice([0, 0, 0, 0.5, -2, 1]) for _ in range(4)] for _ in range(16)]
    values[random.randrange(1, 16)][random.randrange(4)] = FORBIDDEN
    scores = {
        grid: sum(values[cell][digit - 1] for cell, digit in enumerate(grid.cells))
        for grid in small_completions(board)
    }
    weights = [values[start : start + 4] for start in range(0, 16, 4)]
    return board, weights, {grid: score for grid, score in scores.items() if score != FORBIDDEN}


def as_list(entries):
    return " ".join(f"r{cell // 4 + 1}c{cell % 4 + 1}={digit}" for cell, digit in entries.items())


def as_choice(name):
    return (int(name[1]) - 1) * 4 + int(name[3]) - 1, int(name[5])


def best_with(scores, entries):
    keeping = [score for grid, score in scores.items() if entries.items() <= set(enumerate(grid.cells))]
    return max(keeping, default=None)


@settings(max_examples=25)
@given(randoms)
def test_the_fewest_entries_are_erased(random):
    board, weights, scores = random_game(random)
    some_grid = random.choice(list(scores))
    entries = {cell: some_grid.cells[cell] for cell in random.sample(range(16), random.randint(1, 16))}
    if random.random() < 0.3:
        entries[random.randrange(16)] = random.randint(1, 4)
    best = max(scores.values())
    fewest = min(
        sum(grid.cells[cell] != digit for cell, digit in entries.items())
        for grid, score in scores.items()
        if score == best
    )

    found = hint(board, entries=as_list(entries), best=True, weights=weights)
    assert (found.score, found.reachable) == (best, best_with(scores, entries))
    assert (found.status == "wrong", len(found.wrong)) == (fewest > 0, fewest)
    assert best_with(scores, dict(entries.items() - set(map(as_choice, found.wrong)))) == best


@settings(max_examples=6)
@given(randoms)
def test_steps_lead_to_a_best_grid_and_their_losses_are_true(random):
    board, weights, scores = random_game(random)
    best = max(scores.values())
    entries = {}
    losses_checked = 0
    while (found := hint(board, entries=as_list(entries), best=True, weights=weights)).status == "step":
        step = found.steps[-1]
        cell, digit = as_choice(step.place[0])
        for clause in LOSS.finditer(step.reason):
            stated = best - float(clause["points"] or 0) if clause["points"] or clause["tie"] else None
            for other_digit in re.findall(r"\d", clause["digits"]):
                assert best_with(scores, entries | {cell: int(other_digit)}) == stated
                losses_checked += 1
        if step.technique != "comparing scores":  # Logic holds in every completion, and not only in the best.
            assert all(best_with(scores, entries | {cell: other}) is None for other in {1, 2, 3, 4} - {digit})
        entries[cell] = digit
    assert (found.status, len(entries), best_with(scores, entries)) == ("solved", 15, best)
    assert losses_checked


def test_a_board_with_one_completion_gets_its_usual_hint():
    assert hint(UNIQUE, best=True).steps == hint(UNIQUE).steps


def test_no_completion_and_no_time_give_only_a_status():
    assert hint(UNSOLVABLE, best=True).status == "none"
    cut_short = hint(Board.empty(25), best=True, time_limit=1e-9).to_dict()
    assert (cut_short["status"], cut_short["score"], cut_short["reachable"]) == ("unknown", None, None)


def test_the_command_takes_the_options_of_the_objective(cli):
    words = ["hint", "--best", "--entries", solve(CONTEST).grid.line]
    assert "solved, with the best score, 2855" in cli(*words, stdin=lines(CONTEST)).out
    assert "than 2855; to reach 2833, erase r" in cli(*words, "--minimize", stdin=lines(CONTEST)).out
    record = json.loads(cli(*words, "--objective=-score", "--format", "json", stdin=lines(CONTEST)).out)
    assert (record["status"], record["score"], record["reachable"]) == ("wrong", -2833, -2855)


def test_the_score_matters_only_with_best(cli):
    assert "give --best" in cli("hint", stdin=lines(CONTEST)).err
    assert "go with --best" in cli("hint", "--minimize", stdin=lines(CONTEST)).err
    with pytest.raises(InputError, match="go with `best=`"):
        hint(CONTEST, weights="flat")
