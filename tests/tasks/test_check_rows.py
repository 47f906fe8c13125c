"""What `check` says of each grid: through `on_grid`, and as `--format csv`."""

import csv
import io
import json
from random import Random

import pandas
import pytest
from hypothesis import given, settings

from cpmodel import Board, InputError, check
from cpmodel.cli import check_rows
from cpmodel.tasks.check import checker, each_grid
from tests.samples import board_from, keeps_the_rules, lines, randoms, shuffled_grid

GRIDS = [shuffled_grid(9, Random(seed)) for seed in range(8)]
PUZZLES = [board_from([*grid.cells[:30], *[0] * 51]) for grid in GRIDS]


def checked_grids(grids, **options):
    checked = []
    check(grids, on_grid=checked.append, **options)
    return checked


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@settings(max_examples=30)
@given(randoms)
def test_each_grid_against_a_plain_test(random):
    pool = [shuffled_grid(4, random).line for _ in range(10)] + ["1234" * 4, "123"]
    texts = random.choices(pool, k=random.randint(1, 40))
    # With these limits, even a few grids take several batches and reach the temporary file.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checker, "_CELLS_AT_ONCE", 50)
        patch.setattr(each_grid, "_BYTES_IN_MEMORY", 100)
        checked = checked_grids(texts)
    assert [grid.index for grid in checked] == list(range(1, len(texts) + 1))
    for text, grid in zip(texts, checked, strict=True):
        if text == "123":
            assert grid.board is None and grid.status == "faulty"
            continue
        original = texts.index(text) + 1
        assert grid.board.line == text
        assert bool(grid) == (original == grid.index and keeps_the_rules(list(grid.board)))
        assert (grid.cause or "").endswith(f"it repeats grid {original}") == (original != grid.index)


def test_every_fault_gets_its_cause_though_the_verdict_names_only_ten():
    checked = checked_grids([GRIDS[0]] * 25, puzzles=[PUZZLES[1]] * 25)
    assert ["has the clue" in grid.cause for grid in checked] == [True] * 25


@pytest.mark.parametrize("dtype", [object, "str", "string"])
def test_a_missing_or_garbled_guess_in_a_column_is_a_fault(dtype):
    guesses = pandas.Series([None, "no idea", GRIDS[2].line], dtype=dtype)
    checked = checked_grids(guesses, puzzles=PUZZLES[:3])
    assert [grid.ok for grid in checked] == [False, False, True]
    assert checked[0].cause == "it is missing"
    assert check(guesses, puzzles=PUZZLES[:3]).fault_count == 2


def test_a_column_of_numbers_is_the_caller_s_mistake():
    with pytest.raises(InputError, match=r"board 2: .*dtype=str"):
        check([GRIDS[0], int(GRIDS[1].line)])


@pytest.mark.parametrize("name", ["guesses.csv", "guesses.jsonl"])
def test_whatever_a_model_wrote_gets_a_row_beside_its_columns(cli, folder, monkeypatch, name):
    monkeypatch.setattr(check_rows, "_ROWS_AT_ONCE", 3)
    guesses = [GRIDS[0].line[:40], GRIDS[1].line, "", "no idea", "1" * 81, PUZZLES[5].line, GRIDS[0].line]
    table = pandas.DataFrame({"id": list("abcdefg"), "guess": guesses})
    table["puzzle"] = [puzzle.line for puzzle in PUZZLES[:7]]
    is_csv = name.endswith("csv")
    (folder / name).write_text(
        table.to_csv(index=False) if is_csv else table.to_json(orient="records", lines=True)
    )

    status, out, err = cli("check", name, "--column", "guess", "--puzzles", name, "--format", "csv")
    assert (status, err) == (1, "")
    rows = pandas.DataFrame(rows_of(out))
    assert list(rows) == [*table, "file", "index", "line", "board", "rules", "status", "cause"]
    assert rows[list(table)].to_dict() == table.to_dict()
    assert list(rows["status"]) == ["faulty", "ok", *["faulty"] * 5]
    causes = ["40 cells", "", "missing", "column 'guess'", "holds 1 twice", "is blank", "has the clue"]
    assert all(cause in found for cause, found in zip(causes, rows["cause"], strict=True))


def test_a_damaged_first_record_does_not_cost_the_others_their_columns(cli):
    text = "".join(f'{{"id": {number}, "board": "{grid.line}"}}\n' for number, grid in enumerate(GRIDS[:2]))
    rows = rows_of(cli("check", "--format", "csv", stdin=f"{GRIDS[0].line[1:]}\n{text}").out)
    assert [(row["id"], row["status"]) for row in rows] == [("", "faulty"), ("0", "ok"), ("1", "ok")]


def test_a_grid_is_shown_with_the_rules_of_its_puzzle(cli, folder):
    (folder / "puzzles.jsonl").write_text(json.dumps(Board.empty(rules="cage 3 r1c1 r9c9").to_dict()))
    [row] = rows_of(cli("check", "--puzzles", "puzzles.jsonl", "--format", "csv", stdin=lines(GRIDS[0])).out)
    assert json.loads(row["rules"]) == ["cage 3 r1c1 r9c9"]
    assert "breaks the rule" in row["cause"]


@pytest.mark.parametrize(("grid_count", "statuses"), [(1, ["ok"]), (3, ["ok", "ok", "faulty"])])
def test_too_few_or_too_many_grids_are_noted(cli, folder, grid_count, statuses):
    (folder / "puzzles.txt").write_text(lines(*PUZZLES[:2]))
    status, out, err = cli(
        "check", "--puzzles", "puzzles.txt", "--format", "csv", stdin=lines(*GRIDS[:grid_count])
    )
    assert status == 1
    assert [row["status"] for row in rows_of(out)] == statuses
    assert f"the number of grids is {grid_count}, but of boards 2" in err


def test_several_files_share_one_table(cli, folder):
    (folder / "good").write_text(lines(*GRIDS[:2]))
    assert cli("check", "good", "--format", "csv").status == 0
    status, out, _ = cli("check", "absent", "good", "good", "--format", "csv")
    assert status == 2
    rows = [(row["file"], row["line"], row["status"]) for row in rows_of(out)]
    assert rows == [("absent", "", "error"), *[("good", "1", "ok"), ("good", "2", "ok")] * 2]
