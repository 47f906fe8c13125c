import csv
import io
import json
from pathlib import Path

import pytest

from cpmodel import count, solve
from cpmodel.cli import csv_rows, feed
from tests.samples import CONTEST, UNIQUE, lines

ROWS = [
    ["id", "score", "p"],
    ["-1", "=1+1", CONTEST.line],
    ["2", 'a "b",\n第三', "NaN"],
    ["3", "@x", UNIQUE.line],
]


@pytest.fixture
def table(folder):
    with open("in.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(ROWS)


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_table_comes_back_with_its_columns(cli, table):
    status, out, _ = cli("solve", "in.csv", "--format", "csv", "--keep-going")
    assert status == 2 and out.startswith("id,score,p,index,board,status,score_2,bound,grid,seconds,error\n")
    assert [(row["id"], row["score"], row["status"], row["score_2"]) for row in rows(out)] == [
        ("-1", "'=1+1", "optimal", str(solve(CONTEST).score)),
        ("2", ROWS[2][1], "error", ""),
        ("3", "'@x", "optimal", str(solve(UNIQUE).score)),
    ]


def test_count_and_bounds_as_tables(cli):
    record = json.dumps({"id": 7, "puzzle": UNIQUE.line})
    assert cli("count", "--format", "csv", stdin=record).out.endswith(
        f"7,{UNIQUE.line},1,{UNIQUE.line},1,true\n"
    )
    assert (
        json.loads(cli("count", "--format", "json", stdin=record).out)
        == {"index": 1} | count(UNIQUE).to_dict()
    )
    [row] = rows(cli("bounds", "--format", "csv", stdin=lines(UNIQUE)).out)
    assert row["max"] == row["upper_lp"] == str(solve(UNIQUE).score)


def test_each_rank_keeps_its_row(cli):
    out = cli(
        "solve", "--top", 2, "--format", "csv", stdin=f"id,board\na,{CONTEST.line}\nb,{UNIQUE.line}\n"
    ).out
    assert [row["id"] + row["rank"] for row in rows(out)] == ["a1", "a2", "b1"]


def test_a_table_s_solutions_are_checked(cli):
    Path("in.txt").write_text(lines(CONTEST, UNIQUE))
    cli("solve", "in.txt", "--format", "csv", "-o", "out.csv")
    assert cli("check", "out.csv", "--column", "grid", "--puzzles", "out.csv").status == 0
    assert cli("check", "out.csv", "--column", "board", "--puzzles", "out.csv").status == 1


@pytest.mark.parametrize("plain_boards", [1, 3000])
def test_a_board_with_rules_after_others_without(cli, folder, plain_boards):
    records = [{"board": UNIQUE.line}] * plain_boards + [{"board": UNIQUE.line, "rules": ["diagonal"]}]
    (folder / "in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    rows = list(csv.DictReader(io.StringIO(cli("count", "in.jsonl", "--format", "csv").out)))
    assert [row["rules"] for row in rows] == [""] * plain_boards + ['["diagonal"]']


def test_a_carriage_return_starts_no_row(cli):
    done = cli("count", "--format", "csv", stdin=json.dumps({"note": "a\r=1+1", "board": UNIQUE.line}))
    assert [row[0] for row in csv.reader(io.StringIO(done.out, newline=""))] == ["note", "a\r=1+1"]


def test_a_file_is_read_once_and_each_row_keeps_its_columns(cli, monkeypatch):
    opened = []
    open_text = feed.open_text
    monkeypatch.setattr(feed, "open_text", lambda file: opened.append(file) or open_text(file))
    monkeypatch.setattr(csv_rows, "_BYTES_IN_MEMORY", 100)
    boards = [UNIQUE.line, "damaged", UNIQUE.line] * 800
    Path("in.csv").write_text("id,board\n" + "".join(f"{i},{board}\n" for i, board in enumerate(boards)))
    table = rows(cli("count", "in.csv", "--format", "csv", "--keep-going").out)
    assert opened == ["in.csv"]
    assert [(row["id"], row["board"]) for row in table] == [(str(i), board) for i, board in enumerate(boards)]
    assert [row["count"] for row in table] == ["1", "", "1"] * 800


def test_the_rows_before_a_fault_are_written(cli):
    Path("in.txt").write_text(lines(UNIQUE, CONTEST) + UNIQUE.line[:70])
    status, out, err = cli("count", "in.txt", "--format", "csv")
    assert [row["count"] for row in rows(out)] == ["1", "120"]
    assert status == 2 and "line 3" in err
