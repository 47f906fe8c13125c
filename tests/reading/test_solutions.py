"""A solution gives way to the puzzle beside it, in every format and in either order."""

import io

import pytest

from cpmodel import Board, check, solve
from tests.reading.streams import read
from tests.reading.structures import drawn, rows_of
from tests.samples import CONTEST, UNIQUE

PUZZLE = UNIQUE.line.replace(".", "0")
SOLUTION = solve(UNIQUE).grid.line
# Each file has places for two boards.
FILES_WITH_TWO_PLACES = {
    "a line": "{} {}\n",
    "lines": "{0} {1}\n{1} {0}\n",
    "commas": "7,{},{}\n",
    "a header": "a,b\n{},{}\n",
    "a link": "https://example.org/?a={}&b={}",
    "keys": '{{"a": "{}", "b": "{}"}}',
    "a key for a board": '{{"board": "{}", "b": "{}"}}',
    "a row in JSON": '[[7, "{}", "{}"]]',
    "attributes": '<opensudoku><game a="{}" data="{}"/></opensudoku>',
    "elements": "<puzzle><a>{}</a><b>{}</b></puzzle>",
}


@pytest.mark.parametrize("name", FILES_WITH_TWO_PLACES)
def test_a_solution_is_never_taken_for_its_puzzle(name):
    form = FILES_WITH_TWO_PLACES[name]
    expected = [UNIQUE, UNIQUE] if name == "lines" else [UNIQUE]
    assert read(form.format(PUZZLE, SOLUTION)) == expected
    assert read(form.format(SOLUTION, PUZZLE)) == expected


@pytest.mark.parametrize(
    ("puzzle", "solution"),
    [
        (f"[Puzzle]\n{drawn(PUZZLE)}", f"[Solution]\n{drawn(SOLUTION)}"),
        (f"Puzzle 1\n{drawn(PUZZLE)}", f"Solution 1:\n\n{drawn(SOLUTION)}"),
        (f"grid = {rows_of(PUZZLE)}\n", f"solution = {rows_of(SOLUTION)}\n"),
        (f'puzzle = "{PUZZLE}"\n', f'solution = "{SOLUTION}"\n'),
        (f"puzzle: {PUZZLE}\n", f"answer: {SOLUTION}\n"),
    ],
    ids=["sections", "titles", "lists", "strings", "labels"],
)
def test_a_named_solution_is_read_only_where_there_is_no_puzzle(puzzle, solution):
    assert read(puzzle + solution) == [UNIQUE]
    assert read(solution + puzzle) == [UNIQUE]
    assert read(solution) == [Board.parse(SOLUTION)]


def test_a_title_takes_no_puzzle_for_a_solution():
    assert read(f"{CONTEST.line}\nSolved\n{PUZZLE}\n") == [CONTEST, UNIQUE]


def test_check_takes_the_grids_that_come_before_their_puzzles():
    verdict = check(io.StringIO(f"{SOLUTION},{PUZZLE}\n"))
    assert (verdict.grids, verdict.fault_count) == (1, 0)
    assert not check(io.StringIO(f"{PUZZLE},{SOLUTION}\n")).ok
