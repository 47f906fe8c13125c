"""The public functions, given each other's outputs."""

import json
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pandas
import pytest

import baseline
import cpmodel
from cpmodel import Board, InputError
from tests.samples import CONTEST, UNIQUE, UNSOLVABLE


def test_flat_cells_and_weights_go_back_in():
    result = cpmodel.solve(CONTEST)
    assert cpmodel.solve(Board(CONTEST.cells), weights=result.objective.weights) == result
    assert baseline.solve(numpy.asarray(CONTEST, numpy.uint8).ravel()).score == result.score


def test_a_verdict_is_true_only_if_it_is_ok():
    assert cpmodel.check(cpmodel.generate(2, seed=1)) and not cpmodel.check([CONTEST])
    with pytest.raises(InputError, match="no grid"):
        cpmodel.check([])


def test_a_restricted_result_is_never_passed_off_as_the_answer(tmp_path):
    best, *_, runner_up = cpmodel.solve_top(CONTEST, 50)
    built = cpmodel.build_model(CONTEST)
    assert runner_up.score < best.score and not best.restricted and not built.solve().restricted
    built.model.add(built.cells[0][0] != best.grid[0][0])
    for result in (runner_up, built.solve()):
        with pytest.raises(InputError, match="not its board's answer"):
            cpmodel.certify(result)
        with pytest.raises(InputError, match="not its board's answer"):
            cpmodel.write_cases([result], tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_wrong_kind_of_argument_is_named(tmp_path):
    with pytest.raises(InputError, match="path or an open file"):
        next(cpmodel.read_boards([CONTEST.line]))
    with pytest.raises(InputError, match="expected a Result"):
        cpmodel.write_cases([CONTEST], tmp_path)


def test_python_has_the_command_line_s_records(cli):
    for name in ("solve", "count", "bounds", "explain"):
        printed = json.loads(cli(name, "--format", "json", stdin=CONTEST.line).out)
        from_python = json.loads(json.dumps(getattr(cpmodel, name)(CONTEST).to_dict()))
        assert printed | {"seconds": 0} == {"index": 1} | from_python | {"seconds": 0}


@pytest.mark.parametrize(
    "name", ["solve", "count", "candidates", "bounds", "explain", "rate", "hint", "review"]
)
def test_every_answer_says_whether_it_is_finished_and_what_it_found(name):
    task = getattr(cpmodel, name)
    whole = task(UNIQUE)
    cut_short = task(Board.empty(25), time_limit=1e-9)
    assert whole.finished and not cut_short.finished
    assert whole.summary() != cut_short.summary()
    assert list(whole.to_dict()) == list(cut_short.to_dict())


def test_grids_are_written_as_the_command_writes_them(cli, folder):
    cpmodel.write_grids(2000, folder / "grids.txt", first=3, seed=1)
    assert (folder / "grids.txt").read_text() == cli("generate", 2000, "--first", 3, "--seed", 1).out
    with pytest.raises(cpmodel.WriteError, match="can't write"):
        cpmodel.write_grids(1, folder / "absent" / "grids.txt")


def test_clues_are_drawn_under_any_weights(cli):
    flat = cpmodel.render(CONTEST, weights=[[1] * 9] * 9)
    assert (
        cpmodel.render(CONTEST)
        != flat
        == cli("render", "--clues-only", "--weights", "flat", stdin=CONTEST.line).out
    )


def test_each_caller_hears_its_own_names(cli):
    with pytest.raises(InputError, match="`seed=` need `random=`"):
        cpmodel.validate([CONTEST], seed=1)
    assert "--seed need --random" in cli("validate", "--seed", 1).err
    assert "give --size 9" in cli("solve", stdin="0,0,0,0,0,0,0,9,\n" * 9).err


def test_pandas_columns_and_frames_go_in_as_they_are():
    column = pandas.Series([CONTEST.line, str(CONTEST)])
    assert (
        list(cpmodel.solve_many(column)) == [cpmodel.solve(CONTEST.line)] * 2 == [cpmodel.solve(CONTEST)] * 2
    )
    assert Board(pandas.DataFrame(list(CONTEST))) == CONTEST
    assert cpmodel.validate(column, time_limit=60).ok and cpmodel.check(column).grids == 2


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda: Board(pandas.DataFrame(list(CONTEST)).to_dict("records")), "list of its values"),
        (lambda: Board(pandas.DataFrame(list(CONTEST)).replace(0, numpy.nan)), "fillna"),
        (lambda: Board(CONTEST.line.encode()), "decode"),
        (lambda: Board.parse(float("nan")), "dropna"),
        (lambda: Board.parse(Path("x")), "read_boards"),
        (lambda: cpmodel.solve(__file__), "read_boards"),
        (lambda: cpmodel.solve(CONTEST, weights=dict(enumerate([1] * 81))), "list of its values"),
        (lambda: cpmodel.solve(CONTEST, time_limit="5"), "number of seconds"),
        (lambda: cpmodel.solve_many({"a": CONTEST}), "values"),
        (lambda: cpmodel.solve_many(pandas.DataFrame({"puzzle": [CONTEST.line]})), "one column"),
        (lambda: list(cpmodel.solve_many([CONTEST, None])), "board 2: .*dropna"),
    ],
)
def test_a_misuse_says_what_to_do_instead(misuse, advice):
    with pytest.raises(InputError, match=advice):
        misuse()


def test_nothing_is_dropped_from_a_record():
    runner_up = cpmodel.solve_top(CONTEST, 50)[-1]
    assert runner_up.to_dict()["restricted"] and "restricted=True" in repr(runner_up)
    found = cpmodel.bounds(Board.empty(4), digit_ranges=True)
    assert json.loads(json.dumps(found.to_dict()))["digit_ranges"] == found.digit_ranges.tolist()


@pytest.mark.parametrize("board", [CONTEST, UNIQUE, UNSOLVABLE])
def test_every_result_shows_itself_in_jupyter(board):
    tasks = cpmodel.solve, cpmodel.bounds, cpmodel.count, cpmodel.candidates, cpmodel.explain, cpmodel.rate
    for result in [*(task(board) for task in tasks), cpmodel.check([board]), cpmodel.validate([board])]:
        show = getattr(result, "_repr_html_", None) or result._repr_svg_
        assert "".join(ElementTree.fromstring(show()).itertext()).strip()
