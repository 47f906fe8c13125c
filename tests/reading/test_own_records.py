"""Whatever cpmodel writes as JSON or CSV, it reads back."""

import json
import re
from pathlib import Path

import pytest

from cpmodel import Board
from tests.reading.streams import read

BOARDS = [
    Board.parse("1.3...1.2....3.1"),
    Board.parse("1234341221434321", rules=["digits 12 r1c1"]),
    Board.parse("12343412........", rules=["thermo r3c1 r3c3"]),
    Board.parse('{"board": "12..............", "title": "cage 3 r1c1 r1c2"}', rules=["cage 7 r1c1 r1c2"]),
    Board.empty(4, rules=["diagonal", "cage 3 r1c1 r2c2", "cage 6 r3c3 r4c4"]),
    Board([1, 1] + [0] * 14),
]
RECORDS = "".join(json.dumps(board.to_dict()) + "\n" for board in BOARDS)
COMMANDS = [
    "solve",
    "count --scores",
    "candidates",
    "candidates --counts",
    "bounds",
    "rate --steps",
    "hint",
    "review",
    "explain --repair",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_s_records_are_read_back_in_each_format(cli, command):
    words = command.split()
    formats = re.search(r"--format \{(.*?)}", cli(words[0], "--help").out)[1].split(",")
    assert "json" in formats
    for form in {"json", "csv"}.intersection(formats):
        written = cli(*words, "--format", form, stdin=RECORDS).out
        assert read(written) == BOARDS, form
        if form == "csv":  # A second run repeats these columns, and gives its own a suffix.
            assert read(cli(*words, "--format", form, stdin=written).out) == BOARDS


@pytest.mark.parametrize("form", ["json", "csv"])
def test_made_puzzles_are_read_back(cli, form):
    options = ["puzzle", 2, "--size", 4, "--seed", 1, "--rule", "diagonal", "--format"]
    expected = read(cli(*options, "line").out, rules="diagonal")
    assert read(cli(*options, form).out) == expected


def test_a_rule_from_the_command_line_is_read_back_beside_the_input_s_own(cli):
    table = "puzzle,rules\n1...............,digits 2 r1c2\n"
    written = cli("count", "--format", "csv", "--rule", "diagonal", stdin=table).out
    assert read(written) == read(table, rules="diagonal")


def test_certificates_are_read_back(cli, folder):
    cli("solve", "--certificate", "proofs.jsonl", stdin=RECORDS)
    assert read(Path("proofs.jsonl").read_text()) == BOARDS
