"""Puzzles that need a stated technique."""

import numpy
import pytest

from cpmodel import InputError, puzzle, rate
from cpmodel.tasks.puzzle.goals import checked_goal
from cpmodel.techniques.catalogue import TECHNIQUES

RATING_OF = {technique.name: technique.rating for technique in TECHNIQUES}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hidden single in a box", {}),
        ("pointing", {}),
        ("XY-wing", {}),
        ("unique rectangle", {}),
        ("last cell of a rule", {"variant": "thermo", "size": 6}),
        ("digit required by a rule", {"variant": "killer", "size": 6}),
    ],
    ids=str,
)
def test_the_technique_is_the_puzzle_s_hardest(name, options):
    [board] = puzzle(1, technique=name, seed=1, jobs=1, **options)
    rating = rate(board)
    assert name in rating.techniques
    assert rating.rating == RATING_OF[name]


def test_a_higher_grade_allows_harder_steps_beside_the_technique():
    [board] = puzzle(1, technique="pointing", difficulty="hard", seed=1, jobs=1)
    rating = rate(board)
    assert "pointing" in rating.techniques
    assert rating.grade == "hard"


def test_the_clues_keep_their_number_and_symmetry():
    [board] = puzzle(1, technique="naked pair", clues=34, symmetry="mirror", seed=1, jobs=1)
    is_clue = numpy.asarray(board) > 0
    assert board.clue_count == 34
    assert numpy.array_equal(is_clue, numpy.fliplr(is_clue))
    assert "naked pair" in rate(board).techniques


def test_each_technique_is_known_by_its_name_however_that_is_typed():
    for name in RATING_OF:
        for spelling in (name, name.upper(), name.replace(" ", "-"), name.replace("-", "")):
            assert checked_goal(None, spelling).technique == name
    assert checked_goal(None, "hidden single in a region").technique == "hidden single in a box"


def test_the_command_takes_a_technique(cli):
    [board] = puzzle(1, technique="naked single", seed=1, jobs=1)
    run = cli("puzzle", 1, "--technique", "naked-single", "--seed", 1, "--format", "line")
    assert run.out.split() == [board.line]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"technique": "y-fish"}, "the technique is one of .*X-wing.* not 'y-fish'"),
        ({"technique": 3}, "the technique is one of"),
        ({"technique": "x-wing", "difficulty": "easy"}, "hard at least"),
        ({"technique": "x-wing", "kind": "open"}, "give no `technique=`"),
        ({"technique": "house less its cages"}, "works only on rules"),
        ({"technique": "no room under a rule", "variant": "jigsaw"}, "works only on rules"),
    ],
)
def test_a_technique_that_no_such_puzzle_can_need_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        puzzle(1, **options)
