import json
import os
import sys
from pathlib import Path

import pytest

import baseline
from cpmodel import Board, check, generate, read_boards, solve
from cpmodel.cli import course
from cpmodel.cli.main import COMMANDS
from cpmodel.tasks.solve import certificates
from tests.samples import CLASH, CONTEST, LP_GAP, UNIQUE, UNSOLVABLE, lines

BEST = solve(CONTEST)
HUGE = lines(Board.empty(25))


def records(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("words", [[], *([name] for name in COMMANDS)])
def test_every_help_shows_an_example(cli, words):
    status, out, _ = cli(*words, "--help")
    assert status == 0 and f"examples:\n  cpmodel {''.join(words)}" in out


def test_the_version_and_the_first_digit_s_formula(cli):
    assert "OR-Tools 9." in cli("--version").out
    assert "mod 9 + 1" in " ".join(cli("--help").out.split())


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("score", f"{BEST.score}\n-1\n"),
        ("line", f"{BEST.grid.line}\n-1\n"),
        ("grid", f"{BEST.grid}\n\n-1\n"),
    ],
)
def test_solve_formats(cli, form, expected):
    status, out, err = cli("solve", "--format", form, stdin=lines(CONTEST, CLASH))
    assert (status, out) == (0, expected) and "r1c1 and r1c8" in err


def test_solve_for_people(cli):
    out = cli("solve", "--format", "pretty", stdin=lines(CONTEST)).out
    assert f"score {BEST.score}, bound {BEST.score} (optimal)" in out
    assert out.count("[") == CONTEST.clue_count


def test_keep_going_puts_an_error_in_the_board_s_place(cli):
    text = lines(CONTEST) + CONTEST.line[1:] + "\n" + lines(CLASH)
    assert cli("solve", stdin=text)[:2] == (2, f"{BEST.score}\n")
    assert cli("solve", "--keep-going", stdin=text)[:2] == (2, f"{BEST.score}\nerror\n-1\n")
    found = records(cli("solve", "--keep-going", "--format", "json", stdin=text).out)
    assert [(r["index"], r["status"], r["score"], r["bound"], r["grid"]) for r in found] == [
        (1, "optimal", BEST.score, BEST.score, BEST.grid.line),
        (2, "error", None, None, None),
        (3, "infeasible", None, None, None),
    ]


def test_the_output_file_is_replaced_only_when_every_board_has_its_record(cli):
    Path("out.txt").write_text("old")
    text = lines(CONTEST) + CONTEST.line[1:]
    assert cli("solve", "-o", "out.txt", stdin=text).status == 2 and Path("out.txt").read_text() == "old"
    cli("solve", "-o", "out.txt", "--keep-going", stdin=text)
    assert Path("out.txt").read_text() == f"{BEST.score}\nerror\n" and os.listdir() == ["out.txt"]


@pytest.mark.parametrize("name", ["solve", "count"])
def test_an_unproved_answer_is_never_a_bare_number(cli, name):
    status, out, _ = cli(name, "--time-limit", 0.01, stdin=HUGE)
    assert status == 3 and out.startswith((">=", "unknown"))


def test_count(cli):
    assert cli("count", "--limit", 100, stdin=lines(UNIQUE, CLASH, CONTEST))[:2] == (0, "1\n0\n>=100\n")


def test_top(cli):
    found = records(cli("solve", "--top", 2, "--format", "json", stdin=lines(CONTEST, UNIQUE)).out)
    assert [(r["index"], r["rank"]) for r in found] == [(1, 1), (1, 2), (2, 1)]
    assert "Board 1, rank 2" in cli("solve", "--top", 2, "--format", "pretty", stdin=lines(CONTEST)).out


def test_an_unfinished_certificate_is_reported_and_keeps_its_line(cli, monkeypatch):
    monkeypatch.setattr(certificates, "MAX_STEPS", 1)
    status, _, err = cli("solve", "--certificate", "proofs", stdin=lines(LP_GAP, CLASH))
    unfinished, whole = records(Path("proofs").read_text())
    assert status == 3 and "board 1 has no certificate" in err
    assert unfinished["proof"] is None and baseline.verify(whole) is None


def test_judge_cases_and_their_validation(cli):
    cli("solve", "--cases", "data", stdin=lines(CONTEST))
    cli("solve", "--cases", "data", "--answer-suffix", ".ans", stdin=lines(UNSOLVABLE))
    assert "gets no case" in cli("solve", "--cases", "data", "--time-limit", 0.01, stdin=HUGE).err
    assert sorted(os.listdir("data")) == ["001.in", "001.out", "002.ans", "002.in"]
    assert "2 boards: 2 agreed by search" in cli("validate", "data", "--time-limit", 60).out


def test_validate_shows_a_program_s_fault(cli):
    program = ["--time-limit", 60, "--", sys.executable, "-c", "print(-1)", "--help"]
    status, out, _ = cli("validate", "--save", "found", *program, stdin=lines(CONTEST, CLASH))
    assert status == 1 and "1 accepted, 1 wrong answer" in out and "slowest" in out
    assert all(str(part) in out for part in (CONTEST, BEST.grid, BEST.score))
    assert list(read_boards("found/001.in")) == [CONTEST]
    [report] = records(cli("validate", "--format", "json", *program, stdin=lines(CONTEST)).out)
    assert [(fault["expected"], fault["actual"]) for fault in report["faults"]] == [(str(BEST.score), "-1")]


def test_validate_prints_the_seed_that_repeats_it(cli):
    _, out, err = cli("validate", "--random", 1, "--size", 4, "--format", "json")
    assert f"--seed {records(out)[0]['seed']} " in err


def test_bounds(cli):
    solvable, unsolvable = records(cli("bounds", "--format", "json", stdin=lines(CONTEST, UNSOLVABLE)).out)
    assert solvable["min"] < solvable["max"] == BEST.score <= solvable["upper"]["lp"]
    assert {unsolvable["min"], unsolvable["max"], *unsolvable["upper"].values()} == {None}
    out = cli("bounds", stdin=lines(CONTEST, UNSOLVABLE)).out
    assert str(BEST.score) in out and "Board 2: no completion" in out


def test_explain(cli):
    found = records(cli("explain", "--format", "json", stdin=lines(CLASH, CONTEST)).out)
    assert [record["conflict"] for record in found] == [["r1c1=5", "r1c8=5"], []]
    assert "r1c1=5 r1c8=5" in cli("explain", stdin=lines(CLASH)).out


def test_render_says_which_board_it_drew(cli):
    status, _, err = cli("render", "-o", "board.svg", stdin=lines(CONTEST, CLASH))
    assert status == 0 and "board 1 of 2" in err and f"score {BEST.score}" in Path("board.svg").read_text()


def test_clues_only_shows_the_weights_unless_they_are_flat(cli):
    flat = cli("render", "--clues-only", "--weights", "flat", stdin=lines(CONTEST)).out
    assert flat.count("<text") == CONTEST.clue_count
    target = cli("render", "--clues-only", stdin=lines(CONTEST)).out
    assert target.count("<text") == CONTEST.clue_count + 81 + 1 and "Small numbers are weights" in target
    assert "score" not in cli("render", "--weights", "flat", stdin=lines(CONTEST)).out


@pytest.mark.parametrize("size", [9, 12])
def test_generate_writes_what_python_gives(cli, size):
    grids = list(generate(2000, size=size, first=2, seed=1))
    words = ["generate", 2000, "--size", size, "--fix", "R1C1=2", "--seed", 1]
    assert cli(*words).out == "\n".join(f"{grid}\n" for grid in grids)
    assert cli(*words, "--format", "line").out == lines(*grids)


@pytest.mark.parametrize("form", ["grid", "line"])
@pytest.mark.parametrize("size", [4, 9, 16])
def test_commands_can_be_piped_together(cli, size, form):
    made = cli(
        "puzzle", 2, "--size", size, "--clues", size * size * 5 // 8, "--seed", 1, "--format", form
    ).out
    Path("puzzles.txt").write_text(made)
    solved = cli("solve", "--format", form, stdin=made).out
    assert cli("check", "--puzzles", "puzzles.txt", stdin=solved)[:2] == (0, "standard input: 2 grids, ok\n")


def test_check_gives_each_file_its_verdict(cli):
    Path("good").write_text(lines(BEST.grid))
    Path("twice").write_text(lines(BEST.grid) * 2)
    assert cli("check", "good", "good").status == 0
    assert cli("check", "twice", "good")[:2] == (
        1,
        "twice: 2 grids, 1 fault\n  grid 2, line 2: it repeats grid 1\ngood: 1 grid, ok\n",
    )
    status, out, _ = cli("check", "absent", "twice", "good", "--format", "json")
    assert status == 2 and [record["status"] for record in records(out)] == ["error", "faulty", "ok"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_course_flags_write_the_system_s_line_ends(cli, monkeypatch, line_end):
    monkeypatch.setattr(course, "LINE_END", line_end)
    assert "start with 1" in cli("-c", 3).err and check("sudoku.txt", count=3, first=1).ok
    assert cli("-c", 3, "--first", 7) == (0, "", "") and check("sudoku.txt", first=7).ok
    assert Path("sudoku.txt").read_bytes().count(line_end.encode()) == 29
    Path("in.txt").write_text(f"{CONTEST}\n\n{UNIQUE}")
    assert cli("-s", "in.txt").status == 0 and check("sudoku.txt", puzzles="in.txt").ok
    assert Path("sudoku.txt").read_bytes().count(line_end.encode()) == 19


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "give a command"),
        ("slove", "not a command"),
        ("-c abc", "'abc'"),
        ("-c 0", "'0'"),
        ("-c -5", "'-5'"),
        ("-c 1 --first 10", "1 to 9"),
        ("-s absent.txt", "absent.txt"),
        ("solve --top 3", "--format"),
        ("solve --answer-suffix .ans", "--cases"),
        ("solve --time-limit nan", "seconds"),
        ("solve --certificate sudoku.txt -o sudoku.txt", "of its own"),
        ("solve --cases sudoku.txt", "can't write"),
        ("generate 289 --size 4 -o sudoku.txt", "288"),
        ("generate 1 --fix r1c1=9 --fix r1c5=9 -o sudoku.txt", "r1c5"),
        ("generate 1 --fix r1c1=9 --fix r1c1=8", "both"),
        ("generate 1 --fix r10c1=1", "1 to 9"),
        ("generate 1 --fix 5,5,9", "r5c5=9"),
        ("generate 1 --seed -1", "seed"),
        ("puzzle 1 --clues 16", "17"),
        ("puzzle 1 --clues many", "24-30"),
        ("validate --file-io", "needs a program"),
        ("validate --seed 1", "--random"),
        ("validate --", "give a program"),
        ("validate .", "no .in file"),
        ("render -o board.png", "SVG"),
    ],
)
def test_bad_usage_is_named_and_loses_nothing(cli, words, cause):
    Path("sudoku.txt").write_text("old")
    status, out, err = cli(*words.split(), stdin=lines(CONTEST))
    assert (status, out) == (2, "") and cause in err
    assert os.listdir() == ["sudoku.txt"] and Path("sudoku.txt").read_text() == "old"
