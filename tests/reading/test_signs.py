"""What stands beside a board: a rule is read or refused by name, and a remark does no harm."""

import csv
import io
import json
import re
import shlex

import pytest

from cpmodel import Board, InputError, read_boards, solve
from cpmodel.game.rules.names import EVERYDAY_WORDS
from cpmodel.game.rules.parsing import USAGES
from tests.samples import UNIQUE

LINE, ROWS = UNIQUE.line, [list(row) for row in UNIQUE]
GRID = [list(row) for row in solve(UNIQUE).grid]
BOXES = [[row // 3 * 3 + column // 3 + 1 for column in range(9)] for row in range(9)]


def as_csv(fields):
    """The fields stand far below the rows that show what the table is."""
    text, texts = io.StringIO(), [own if isinstance(own, str) else json.dumps(own) for own in fields.values()]
    csv.writer(text).writerows([["puzzle", *fields], *[[LINE] + [""] * len(fields)] * 70, [LINE, *texts]])
    return text.getvalue()


FORMS = {
    "json": lambda fields: json.dumps({"board": ROWS} | fields),
    "no name for the board": lambda fields: json.dumps(fields | {"start": LINE}),
    "further in": lambda fields: json.dumps({"board": LINE, "meta": {"more": [fields]}}),
    "further out": lambda fields: json.dumps(fields | {"games": [{"board": LINE}] * 2}),
    "csv": as_csv,
}


def last(text, **options):
    return list(read_boards(io.StringIO(text), **options))[-1]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({"rule": "cage 4 r1c1 r1c2"}, ["cage 4 r1c1 r1c2"]),
        ({"Constraints": ["windoku", "diagonal up"]}, ["windoku", "diagonal up"]),
        ({"antiKnight": True, "is_anti_king": "yes"}, ["anti-knight", "anti-king"]),
        ({"variant": "Sudoku X"}, ["diagonal"]),
        ({"puzzleType": "Sudoku, diagonals"}, ["diagonal"]),
        ({"kind": ["http://ipuz.org/sudoku/hypersudoku#1"]}, ["windoku"]),
        ({"type": "killer", "rules": ["cage 4 r1c1 r1c2"]}, ["cage 4 r1c1 r1c2"]),
        ({"type": "diagonal", "rules": ["diagonal up"]}, ["diagonal up"]),
        ({"id": "r1c1", "title": "Killer 12", "tags": ["x-wing"], "source": "https://a.org/killer"}, []),
        ({"difficulty": "killer", "symmetry": "diagonal", "comment": "Start at r1c1", "type": "classic"}, []),
        ({"cages": [], "diagonal": False, "rules": "Normal sudoku rules apply.", "region": "Europe"}, []),
        ({"variant": {"name": "Windoku"}, "flags": ["antiknight"]}, ["windoku", "anti-knight"]),
        ({"rules": "Fill each row, column and 3x3 box with the digits 1 to 9."}, []),
        ({"constraints": ["row", "column", "box"], "num_constraints": 324, "category": "Easy"}, []),
        ({"symmetry_type": "diagonal", "isDiagonalSymmetric": True, "difficulty_type": "killer"}, []),
        ({"selectedCell": {"row": 1, "col": 2}, "empty_cells": [[0, 1]], "stats": {"cells": 81}}, []),
        ({"strategy": "XY-Wing at r1c1", "pencil": [[[1, 2]] * 9] * 9}, []),
        ({"index": 3, "sum": 405, "digits": 9, "url": "https://killer.org/7", "sha": "0a" * 32}, []),
        (
            {
                "fixed": [[cell > 0 for cell in row] for row in ROWS],
                "open": [int(not c) for c in UNIQUE.cells],
            },
            [],
        ),
        (
            {"filled": GRID, "notes": [[[1, 2]] * 9] * 9, "moves": [{"row": 1, "col": 2}], "next": "r1c1=5"},
            [],
        ),
    ],
)
def test_what_is_plain_is_read(form, fields, rules):
    assert last(FORMS[form](fields)) == Board(UNIQUE, rules=rules)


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
        ("variant_name", "Killer"),
        ("subtype", "killer"),
        ("category", "Killer Sudoku"),
        ("rules_text", "Each row, column, box and cage has each digit once"),
        ("global_constraints", ["no touching"]),
        ("constraints", ["row", "column"]),
        ("type", "not diagonal"),
        ("rules", ["Digits a knight's move apart differ"]),
        ("rules", {"wrapped": True}),
        ("notes", "cage 4 r1c1 r1c2"),
        ("url", "https://example.org/jigsaw.htm"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_any_other_sign_is_refused_with_a_way_out(form, name, value):
    text = FORMS[form]({name: value})
    with pytest.raises(InputError, match="ignore=") as raised:
        last(text)
    advised = raised.value.cause.partition("ignore=['")[2].partition("'")[0]
    assert last(text, ignore=advised) == last(text, ignore=[name.upper()]) == UNIQUE


@pytest.mark.parametrize("dump", [json.dumps, repr, as_csv])
def test_a_rule_s_text_comes_through_whatever_it_holds(dump):
    rule = "nonesuch max(r1c1, r1c2) // 2 % 3 >= ((r1c3 in [1, 2]))"
    text = dump({"rules": [rule]} if dump is as_csv else {"rules": [rule], "board": LINE})
    with pytest.raises(InputError, match=re.escape(rule)):
        last(text)


def test_a_comparison_in_the_first_column_is_no_assignment():
    with pytest.raises(InputError, match="no rule is named 'nonesuch'"):
        last(f"rules,puzzle\nnonesuch r1c1 >= ((r1c2)),{LINE}\n")


@pytest.mark.parametrize("name", sorted(USAGES.keys() - EVERYDAY_WORDS))
def test_every_family_is_known_by_its_name(name):
    with pytest.raises(InputError, match="ignore="):
        last(json.dumps({"board": LINE, name.title().replace("-", "") + "s": [7]}))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (json.dumps({"board": LINE, "edges": [[1] * 8] * 9}), "edges"),
        (f"board,iss\n{LINE},.Cage~4~R1C1~R1C2", "iss"),
        (f"sandwich 10 r1\n{LINE}", "sandwich"),
        (f"{UNIQUE}\nSandwich 10 0 35 4 7 0 12 9 21\n", "sandwich"),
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
        last(text)
    assert last(text, ignore=name) == UNIQUE


def test_the_way_out_can_be_pasted_into_a_shell(cli):
    record = json.dumps({"board": LINE, "$(it's) cells": ["r1c1"]})
    flags = cli("count", stdin=record).err.partition("leave it out with ")[2].removesuffix(" alone\n")
    assert cli("count", *shlex.split(flags), stdin=record).out == "1\n" and flags.startswith("--ignore '$")


@pytest.mark.parametrize("command", ["solve", "count", "candidates", "bounds", "explain", "rate --steps"])
@pytest.mark.parametrize("form", ["json", "csv"])
def test_our_own_answers_are_read_back(cli, command, form):
    boards = [UNIQUE, Board([1, 2] + [0] * 14, rules=["cage 7 r1c1 r1c2"]), Board([1, 1] + [0] * 14)]
    for board in boards:
        if not (("rate" in command and board.rules) or (command, form) == ("explain", "csv")):
            written = cli(*command.split(), "--format", form, stdin=json.dumps(board.to_dict())).out
            assert last(written) == board
