"""What stands beside a board: a rule is read or refused by name, and a remark does no harm."""

import csv
import io
import json
import re
import shlex

import pytest

from cpmodel import Board, InputError, solve
from cpmodel.game.rules.parsing import USAGES
from tests.reading.streams import read
from tests.samples import UNIQUE

LINE = UNIQUE.line
ROWS = [list(row) for row in UNIQUE]
GRID = [list(row) for row in solve(UNIQUE).grid]
BOXES = [[row // 3 * 3 + column // 3 + 1 for column in range(9)] for row in range(9)]
MIRACLE = ["anti-knight", "anti-king", "non-consecutive"]
PLAIN_CSV_ROWS = 70  # These are more than the reader looks at to learn what a table is.


def as_csv(fields):
    """Write a table that has these fields only in its last row, below many plain ones."""
    header = ["puzzle", *fields]
    plain_row = [LINE] + [""] * len(fields)
    last_row = [LINE] + [value if isinstance(value, str) else json.dumps(value) for value in fields.values()]
    text = io.StringIO()
    csv.writer(text).writerows([header, *[plain_row] * PLAIN_CSV_ROWS, last_row])
    return text.getvalue()


# Each form writes a file that has some fields beside the board UNIQUE.
FORMS = {
    "json": lambda fields: json.dumps({"board": ROWS} | fields),
    "no name for the board": lambda fields: json.dumps(fields | {"start": LINE}),
    "further in": lambda fields: json.dumps({"board": LINE, "meta": {"more": [fields]}}),
    "further out": lambda fields: json.dumps(fields | {"games": [{"board": LINE}] * 2}),
    "csv": as_csv,
}


def boards_in_form(form, board):
    """Return all the boards that a form's file should give, if the fields make this board of UNIQUE."""
    if form == "csv":
        return [UNIQUE] * PLAIN_CSV_ROWS + [board]
    return [board, board] if form == "further out" else [board]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({"rule": "cage 4 r1c1 r1c2"}, ["cage 4 r1c1 r1c2"]),
        ({"Constraints": ["windoku", "diagonal up"]}, ["windoku", "diagonal up"]),
        ({"antiKnight": True, "anti_king": "yes"}, ["anti-knight", "anti-king"]),
        ({"variant": "Sudoku X"}, ["diagonal"]),
        ({"Type": "Sudoku, diagonals"}, ["diagonal"]),
        ({"kind": ["http://ipuz.org/sudoku/hypersudoku#1"]}, ["windoku"]),
        ({"variant": {"name": "Windoku"}}, ["windoku"]),
        ({"type": "killer", "rules": ["cage 4 r1c1 r1c2"]}, ["cage 4 r1c1 r1c2"]),
        ({"killer": True, "rules": "cage 4 r1c1 r1c2; windoku"}, ["cage 4 r1c1 r1c2", "windoku"]),
        ({"type": "diagonal", "rules": ["diagonal up"]}, ["diagonal up"]),
        ({"type": "miracle", "rules": MIRACLE}, MIRACLE),
        ({"flag": "x", "x": 1, "type": "x", "mode": "hyper", "category": "Killer Sudoku"}, []),
        (
            {
                "odds": 0.25,
                "evens": 1,
                "sums": "about 2.5",
                "odd": "3/1",
                "parity": "even",
                "cages": 25,
                "arrows": "0,5",
            },
            [],
        ),
        ({"id": "r1", "name": "Killer 12", "tags": ["x-wing"], "source": "https://a.org/killer"}, []),
        ({"difficulty": "killer", "symmetry": "diagonal", "comment": "A thermo next", "type": "classic"}, []),
        ({"cages": [], "diagonal": False, "rules": "Normal sudoku rules apply.", "region": "Europe"}, []),
        ({"num_constraints": 324, "isDiagonalSymmetric": True, "stats": {"cells": 81}}, []),
        ({"index": 1, "sum": 405, "digits": 9, "sha": "0a" * 32}, []),
        (
            {
                "fixed": [[cell > 0 for cell in row] for row in ROWS],
                "open": [0 if digit else 1 for digit in UNIQUE.cells],
            },
            [],
        ),
        ({"filled": GRID, "next": "r1c1=5"}, []),
    ],
)
def test_what_is_plain_is_read(form, fields, rules):
    assert read(FORMS[form](fields)) == boards_in_form(form, Board(UNIQUE, rules=rules))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("killerCages", [{"sum": 4}]),
        ("thermometers", "0 1 2"),
        ("diagonal+", True),
        ("areas", BOXES),
        ("layout", "".join(str(box) for row in BOXES for box in row)),
        ("shaded", [[int(row == column) for column in range(9)] for row in range(9)]),
        ("even", [[0, 0]]),
        ("moats", [["r1c1", "r1c2"]]),
        ("moats", [[0, 0], [0, 1]]),
        ("moats", [{"cells": [3, 4]}]),
        ("moats", ["A1", "B2"]),
        ("moats", [[0, 1, 2]]),
        ("moats", ["(1,1)", "(1,2)"]),
        ("moats", ["r1 c1", "r1 c2"]),
        ("moats", [{"x": 1, "y": 2}]),
        ("moats", [{"from": [0, 0], "to": [0, 1]}]),
        ("cage_ids", BOXES),
        ("region_id", BOXES),
        ("kropki_marks", "0 1"),
        ("variant", "killer"),
        ("killer", True),
        ("kind", "samurai"),
        ("comment", "r1c1 is even"),
        ("sums", [10, 12]),
        ("constraints", ["row", "column"]),
        ("type", "not diagonal"),
        ("rules", ["Digits a knight's move apart differ"]),
        ("rules", {"wrapped": True}),
        ("notes", "cage 4 r1c1 r1c2"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_any_other_sign_is_refused_with_a_way_out(form, name, value):
    text = FORMS[form]({name: value})
    with pytest.raises(InputError, match="ignore=") as raised:
        read(text)
    advised_name = re.search(r"ignore=\['(.*?)'", raised.value.cause)[1]
    assert read(text, ignore=advised_name) == boards_in_form(form, UNIQUE)
    assert read(text, ignore=[name.upper()]) == boards_in_form(form, UNIQUE)


@pytest.mark.parametrize("dump", [json.dumps, repr, as_csv])
def test_a_rule_s_text_comes_through_whatever_it_holds(dump):
    rule = "nonesuch max(r1c1, r1c2) // 2 % 3 >= ((r1c3 in [1, 2]))"
    text = dump({"rules": [rule]} if dump is as_csv else {"rules": [rule], "board": LINE})
    with pytest.raises(InputError, match=re.escape(rule)):
        read(text)


def test_a_comparison_in_the_first_column_is_no_assignment():
    with pytest.raises(InputError, match="no rule is named 'nonesuch'"):
        read(f"rules,puzzle\nnonesuch r1c1 >= ((r1c2)),{LINE}\n")


@pytest.mark.parametrize("name", sorted(USAGES))
def test_every_family_is_known_by_its_name(name):
    key = name.title().replace("-", "") + "s"  # "slow-thermo" becomes "SlowThermos".
    with pytest.raises(InputError, match=f"'{key}' states a rule"):
        read(json.dumps({"board": LINE, key: [7]}))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (json.dumps({"board": LINE, "edges": [[1] * 8] * 9}), "edges"),
        (f"board,iss\n{LINE},.Cage~4~R1C1~R1C2", "iss"),
        (f"Variant: anti-knight\n{LINE}", "variant"),
        (f"Rules: neighbours on a line differ by five\n{LINE}", "rules"),
        (f"const antiKnight = true;\npuzzle = {ROWS}", "antiKnight"),
        (f"cage 4 r1c1 r1c2\nid,puzzle\n1,{LINE}\n", "cage"),
        (f"{LINE} thermo r1c1 r1c2", "thermo"),
        (f"https://example.org/sudokux.aspx?bd={LINE}", "sudokux"),
        (f"id,puzzle\n1,https://example.org/s?shape=3&bd={LINE}", "shape"),
        (f"puzzle = {ROWS}\nint cages[9][9] = {BOXES}", "cages"),
        (f"<sudoku><puzzle>{LINE}</puzzle><cage>4 0 1</cage></sudoku>", "cage"),
        (f"<sudoku><puzzle>{LINE}</puzzle><killer/></sudoku>", "killer"),
        (f'<puzzles type="killer"><puzzle type="easy">{LINE}</puzzle></puzzles>', "type"),
        (f"puzzle,cages,cages\n{LINE},,4 0 1", "cages 3"),
        (f'<opensudoku type="killer"><game data="{LINE}"/></opensudoku>', "type"),
        (json.dumps([[{"cell": cell, "zone": 1} for cell in row] for row in ROWS]), "zone"),
        (json.dumps({"kind": ["http://ipuz.org/sudoku#1"], "boxes": False, "puzzle": ROWS}), "boxes"),
        (
            ",".join(f"{kind}{cell}" for kind in "cg" for cell in range(81))
            + "\n"
            + ",".join(str(cell) for row in ROWS + BOXES for cell in row),
            "g0",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_signs_in_other_formats(text, name):
    with pytest.raises(InputError, match=f"(?i)ignore=..{name}"):
        read(text)
    assert read(text, ignore=name) == [UNIQUE]


@pytest.mark.parametrize("variant", ["miracle", "samurai", "killer"])
def test_another_rule_does_not_satisfy_a_variant(variant):
    with pytest.raises(InputError, match=f"'type' says '{variant}'"):
        read(json.dumps({"board": LINE, "type": variant, "rules": ["anti-king"]}))


@pytest.mark.parametrize(
    ("fields", "note"),
    [
        ({"antiKnight": True}, "'antiKnight' adds the rule 'anti-knight'"),
        ({"type": "hyper"}, "'type' adds the rule 'windoku'"),
        ({"variant": "X"}, "a lone 'x' in 'variant' names no variant"),
        ({"has_diagonal": True}, "'has_diagonal' is not read as a rule"),
        ({"diagonal": "up"}, "'diagonal' is not read as a rule"),
        ({"subtype": "killer"}, "'subtype' is not read as a rule"),
        ({"rules_text": "No digit repeats in a cage."}, "'rules_text' is not read as a rule"),
    ],
)
def test_a_rule_from_a_name_or_a_near_miss_gets_one_note_for_the_file(caplog, fields, note):
    read(f"{json.dumps({'board': LINE} | fields)}\n" * 3)
    [message] = caplog.messages
    assert note in message


def test_a_setter_s_puzzle_beside_a_board_with_no_rule_must_have_none():
    record = {"board": LINE, "link": ".Cage~4~R1C1~R1C2"}
    assert read(json.dumps(record | {"rules": "cage 4 r1c2 r1c1"})) == [
        Board(UNIQUE, rules="cage 4 r1c1 r1c2")
    ]
    assert read(json.dumps({"board": LINE, "link": ".~R1C1_4"})) == [UNIQUE]
    with pytest.raises(InputError, match="'link' is a setter's puzzle, with rules that the board lacks"):
        read(json.dumps(record))


def test_a_title_s_column_may_have_capitals_and_spaces():
    [board] = read(f"puzzle, TITLE \n{LINE}, Monday\n")
    assert dict(board.credits) == {"title": "Monday"}


def test_the_way_out_can_be_pasted_into_a_shell(cli):
    record = json.dumps({"board": LINE, "$(it's) cells": ["r1c1"]})
    refusal = cli("count", stdin=record).err
    flags = re.search("leave it out with (.*) alone", refusal)[1]
    assert flags.startswith("--ignore '$")  # Within single quotes, a shell expands nothing.
    assert cli("count", *shlex.split(flags), stdin=record).out == "1\n"
