"""Reading the JSON of f-puzzles, and the links that carry it."""

import io
import json
from itertools import product
from urllib.parse import quote

import pytest

from cpmodel import Board, InputError, completions, read_boards
from tests.interop.packing import pack

CELLS = ["R1C1", "R2C2"]
CLUES = [1] + [0] * 15
JIGSAW_ROWS = ["1112", "3122", "3342", "3444"]


def fpuzzles(**fields):
    """Return a 4×4 puzzle with the `CLUES`, and with a player's entry beside them, which is no clue."""
    grid = [[{} for _ in range(4)] for _ in range(4)]
    grid[0][0] = {"value": 1, "given": True}
    grid[0][1] = {"value": 2}
    return {"size": 4, "grid": grid, **fields}


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({"diagonal+": True, "antiking": False, "title": "Tea ☕"}, ["diagonal up"]),
        ({"killercage": [{"cells": CELLS, "value": "5"}]}, ["cage 5 r1c1 r2c2"]),
        ({"killercage": [{"cells": CELLS}]}, ["different r1c1 r2c2"]),
        ({"thermometer": [{"lines": [CELLS, ["R1C1", "R1C2"]]}]}, ["thermo r1c1 r2c2", "thermo r1c1 r1c2"]),
        ({"arrow": [{"cells": ["R1C1"], "lines": [[*CELLS, "R3C3"]]}]}, ["arrow r1c1 r2c2 r3c3"]),
        ({"killercage": [{"cells": CELLS, "value": "0"}]}, ["different r1c1 r2c2"]),
        ({"metadata": {"source": "😀"}, "fogofwar": CELLS, "negative": ["foglight"], "id": 7}, []),
        ({"arrow": [{"cells": CELLS, "lines": []}], "xv": [{"cells": CELLS}]}, []),
        ({"littlekillersum": [{"cell": "R2C0", "direction": "DR", "value": "5"}]}, ["sum 5 r3c1 r4c2"]),
        ({"whispers": [{"lines": [[*CELLS, "R1C1"]]}]}, ["whisper 2 r1c1 r2c2", "whisper 2 r2c2 r1c1"]),
        ({"xv": [{"cells": CELLS, "value": "V"}]}, ["sum 5 r1c1 r2c2"]),
        ({"ratio": [{"cells": CELLS}], "odd": [{"cell": "R4C4"}]}, ["black-dot r1c1 r2c2", "digits 13 r4c4"]),
        ({"lockout": [{"lines": [[*CELLS, "R3C3"]]}]}, ["lockout 2 r1c1-r3c3"]),
        (
            {"nabner": [{"lines": [CELLS]}], "modularline": [{"lines": [CELLS]}]},
            ["nabner r1c1 r2c2", "modular 3 r1c1 r2c2"],
        ),
        (
            {"regionsumline": [{"lines": [["R1C2", "R1C3", "R2C3", "R2C2", "R1C2"]]}]},
            ["region-sum r1c3 r2c3 r2c2 r1c2"],
        ),
        (
            {"sandwichsum": [{"cell": "R0C2", "value": 0}, {"cell": "R1C0", "value": ""}]},
            ["sandwich 0 r1c2-r4c2"],
        ),
        ({"xsum": [{"cell": "R2C5", "value": "6"}]}, ["x-sum 6 r2c4-r2c1"]),
        ({"arrow": [{"cells": CELLS, "lines": [["R2C2", "R3C3", "R4C4"]]}]}, ["pill-arrow 2 r1c1-r4c4"]),
        ({"difference": [{"cells": CELLS, "value": "2"}]}, ["where abs(r1c1 - r2c2) == 2"]),
        ({"nonconsecutive": True, "negative": ["xv"]}, ["non-consecutive", "negative xv"]),
        (
            {"nonconsecutive": True, "ratio": [{"cells": CELLS}]},
            ["negative white-dot", "black-dot r1c1 r2c2"],
        ),
        ({"quadruple": [{"cells": CELLS, "values": [2, 1]}]}, ["quad 12 r1c1 r2c2"]),
        ({"clone": [{"cells": ["R1C2"], "cloneCells": ["R3C3"]}]}, ["equal r1c2 r3c3"]),
        ({"minimum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}, ["less r1c1 r2c1", "less r1c2 r1c3 r2c2"]),
        ({"rowindexer": [{"cells": ["R2C1"]}]}, ["index 2 r1c1-r4c1"]),
    ],
)
def test_a_key_gives_the_same_rules_in_json_and_in_a_link(fields, rules):
    text = json.dumps(fpuzzles(**fields), ensure_ascii=False)
    packed = pack(text)
    spellings = [
        text,
        f"https://example.org/?load={packed}",
        f"https://example.org/?load={quote(packed, '')}",
    ]
    for spelling in spellings:
        assert Board.parse(spelling) == Board(CLUES, rules=rules)


def test_the_credits_may_stand_in_the_metadata():
    puzzle = fpuzzles(title=" Tea ☕ ", metadata={"title": "Coffee", "author": "Class 5B"})
    link = "https://example.org/?load=" + pack(json.dumps(puzzle, ensure_ascii=False))
    assert dict(Board.parse(link).credits) == {"title": "Tea ☕", "author": "Class 5B"}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"negative": ["moat"]}, "a negative moat"),
        ({"negative": ["ratio"], "ratio": [{"cells": CELLS, "value": "3"}]}, "other ratios"),
        ({"sandwichsum": [{"cell": "R1C1", "value": "5"}]}, "the end of a row"),
        ({"difference": [{"cells": CELLS, "value": "2 or 1"}]}, "a whole number"),
        ({"thermometer": [7]}, "'thermometer' is not laid out"),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(fields, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        list(read_boards(io.StringIO("\n" + json.dumps(fpuzzles(**fields)))))


def test_a_link_that_is_cut_off_is_refused():
    link = "https://example.org/?load=" + pack(json.dumps(fpuzzles()))
    with pytest.raises(InputError, match=r"line 2: .*cut off"):
        list(read_boards(io.StringIO("\n" + link[:-20])))


def test_a_key_that_we_lack_may_be_ignored_as_its_refusal_says():
    text = json.dumps(fpuzzles(moat=[1]))
    with pytest.raises(InputError, match=r"ignore=\['moat'\]"):
        Board.parse(text)
    assert Board.parse(text, ignore=["moat"]) == Board(CLUES)


def test_marks_in_cells_keep_their_meaning():
    def keeps_the_marks(grid):
        _, _, row_3, row_4 = grid
        odd, unmarked, left_maximum, right_maximum = row_4
        _, _, above_left, above_right = row_3
        return odd % 2 == 1 and left_maximum > max(unmarked, above_left) and right_maximum > above_right

    puzzle = fpuzzles()
    puzzle["grid"][-1] = [{"parity": "odd"}, {}, {"extreme": "max"}, {"extreme": "max"}]
    expected = {grid.cells for grid in completions(Board(CLUES)) if keeps_the_marks(grid)}
    assert expected
    assert {grid.cells for grid in completions(Board.parse(json.dumps(puzzle)))} == expected


def test_a_dot_of_any_value_exempts_its_cells():
    dot = {"cells": ["R1C1", "R1C2"], "value": "3"}
    rules = Board.parse(json.dumps(fpuzzles(nonconsecutive=True, ratio=[dot]))).rules
    assert len(rules) == 24  # There is one rule for each two neighbours.
    assert "where r1c1 == 3 * r1c2 or r1c2 == 3 * r1c1" in rules
    assert "where abs(r1c1 - r1c2) != 1" not in rules
    assert "where abs(r1c2 - r1c3) != 1" in rules


def test_drawings_get_a_note(cli):
    run = cli("count", stdin=json.dumps(fpuzzles(ruleset="Normal rules", line=[{"lines": [CELLS]}])))
    assert run.out == "72\n"  # One clue leaves a quarter of the 288 grids.
    assert "ruleset, line" in run.err


def empty_puzzle(size, **fields):
    return {"size": size, "grid": [[{} for _ in range(size)] for _ in range(size)], **fields}


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({"metadata": ["Tea"]}, "metadata"),
        ({"metadata": "Tea"}, "metadata"),
        ({"maximum": ["R1C1"]}, "maximum"),
        ({"minimum": [{"cell": 7}]}, "minimum"),
        ({"ratio": [{"value": "2"}], "negative": ["ratio"]}, "ratio"),
        ({"cpmodel": [7]}, "cpmodel"),
    ],
)
def test_a_malformed_key_is_named(fields, key):
    with pytest.raises(InputError, match=f"its '{key}' is not laid out"):
        Board.parse(json.dumps(fpuzzles(**fields)))


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ({"centerPencilMarks": [3]}, "centerPencilMarks"),
        ({"cornerPencilMarks": [3, 4]}, "cornerPencilMarks"),
        ({"candidates": [3, 4]}, "candidates"),
        ({"notes": [3, 4]}, "notes"),
        ({"id": 14}, "without them: id"),
        ({"value": 3}, "a value that is not given"),
        ({"c": "#ff0000"}, "colours (c)"),
        ({"highlight": "#ff0000"}, "colours (highlight)"),
    ],
)
def test_what_a_cell_loses_gets_a_note(cell, name, caplog):
    puzzle = empty_puzzle(4)
    puzzle["grid"][-1] = [{}, cell, {}, {}]
    assert Board.parse(json.dumps(puzzle)) == Board.empty(4)
    [message] = caplog.messages
    assert name in message


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"fogofwar": CELLS}, "fogofwar"),
        ({"negative": ["foglight"]}, "foglight"),
        ({"id": 7}, "id"),
        ({"metadata": {"antiknight": True}}, "metadata.antiknight"),
        ({"metadata": {"rules": "Knights differ."}}, "metadata.rules"),
        ({"killercage": [{"cells": CELLS, "unique": False}]}, "killercage.unique"),
        ({"modularline": [{"lines": [CELLS], "value": "4"}]}, "modularline.value"),
        ({"xsum": [{"cell": "R0C1"}]}, "xsum with no value"),
        ({"quadruple": [{"cells": CELLS, "values": []}]}, "quadruple with no values"),
        ({"arrow": [{"cells": CELLS, "lines": []}]}, "arrow with no shaft"),
    ],
)
def test_what_the_puzzle_loses_gets_a_note(fields, name, caplog):
    Board.parse(json.dumps(empty_puzzle(4, **fields)))
    [message] = caplog.messages
    assert message.endswith(f": {name}")


def test_a_puzzle_that_loses_nothing_gets_no_note(caplog):
    drawing = {"lines": [CELLS], "fromConstraint": "German Whispers"}
    puzzle = empty_puzzle(
        4, whispers=[{"lines": [CELLS]}], line=[drawing], disabledlogic=["aic"], title="Tea"
    )
    setters_marks = {"givenPencilMarks": [1, 2], "centerPencilMarks": [1, 2]}
    puzzle["grid"][-1] = [{}, {}, {"cornerPencilMarks": [4]}, setters_marks]
    board = Board.parse(json.dumps(puzzle), ignore=["cornerPencilMarks"])
    assert board.rules == ("digits 12 r4c4", "whisper 2 r1c1 r2c2")
    assert not caplog.messages


def test_a_note_on_pencil_marks_comes_once_in_a_file(caplog):
    puzzle = empty_puzzle(4)
    puzzle["grid"][0][0] = {"centerPencilMarks": [1]}
    assert len(list(read_boards(io.StringIO(f"{json.dumps(puzzle)}\n" * 3)))) == 3
    assert len(caplog.messages) == 1


@pytest.mark.parametrize(
    "classes", ["LMMH", "LLMHH", "LLMMHH", "LLMMMHH", "LLLMMHHH", "LLLMMMMHHH", "LLLLMMMHHHH"]
)
def test_an_entropic_line_has_the_classes_of_fpuzzles(classes):
    size = len(classes)
    line = ["R1C1", "R2C2", "R3C3", "R4C4"]
    rules = Board.parse(json.dumps(empty_puzzle(size, entropicline=[{"lines": [line]}]))).ruleset.rules
    grid = [0] * size**2
    for digits in product(range(1, size + 1), repeat=2):
        for last_two in [(1, size), (size, 1), (size, size // 2 + 1), (size, digits[0])]:
            on_line = [*digits, *last_two]
            grid[: 4 * (size + 1) : size + 1] = on_line
            found = [classes[digit - 1] for digit in on_line]
            is_entropic = len(set(found[:3])) == len(set(found[1:])) == 3
            assert all(rule.is_kept(grid) for rule in rules) == is_entropic


def jigsaw(**fields):
    rows = [[{"region": int(region) - 1} for region in row] for row in JIGSAW_ROWS]
    return json.dumps({"size": 4, "grid": rows, **fields})


def test_disjoint_groups_come_from_the_usual_boxes(caplog):
    groups = ["r1c1 r1c3 r3c1 r3c3", "r1c2 r1c4 r3c2 r3c4", "r2c1 r2c3 r4c1 r4c3", "r2c2 r2c4 r4c2 r4c4"]
    rules = [f"regions {''.join(JIGSAW_ROWS)}", *(f"different {cells}" for cells in groups)]
    assert Board.parse(jigsaw(disjointgroups=True)) == Board([0] * 16, rules=rules)
    assert "SudokuPad takes them from the regions" in caplog.text


def test_disjoint_groups_add_nothing_at_a_prime_size():
    assert Board.parse(json.dumps(empty_puzzle(5, disjointgroups=True))).rules == ("boxes none",)


def test_a_stored_link_of_ours_keeps_our_entropic_classes_and_disjoint_groups():
    text = jigsaw(disjointgroups=True, entropicline=[{"lines": [CELLS]}], cpmodel=[])
    rules = [f"regions {''.join(JIGSAW_ROWS)}", "disjoint", "entropic r1c1 r2c2"]
    assert Board.parse(text) == Board([0] * 16, rules=rules)
