"""Rules in files: JSON Lines, files of rules, and the formats of setters' tools."""

import io
import json
import re
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import quote

import pytest
from hypothesis import given, strategies

from cpmodel import Board, InputError, completions, read_boards
from cpmodel.interop.fpuzzles.lz_string import decompress
from tests.ruled import ruled_boards
from tests.samples import UNIQUE


def compress(text):
    """Into lz-string's Base64 form."""
    codes, bits, start, previous = {}, "", 0, ""
    text = "".join(map(chr, memoryview(text.encode("utf-16-le")).cast("H")))

    def write(number, width=None):
        return f"{number:0{width or (len(codes) + 3).bit_length()}b}"[::-1]

    while start < len(text):
        piece, width = text[start], (len(codes) + 3).bit_length()
        if is_new := piece not in codes:
            bits += write(1) + write(ord(piece), 16)
            codes[piece] = len(codes) + 3
        if previous:
            codes[previous + piece] = len(codes) + 3
        if not is_new:
            piece = max((known for known in codes if text.startswith(known, start)), key=len)
            bits += write(codes[piece], width)
        start, previous = start + len(piece), piece
    bits += write(2) + "00000"
    return "".join(
        (ascii_uppercase + ascii_lowercase + digits + "+/")[int(own, 2)] for own in re.findall(".{6}", bits)
    )


def fpuzzles(**fields):
    grid = [[{} for _ in range(4)] for _ in range(4)]
    grid[0][:2] = [{"value": 1, "given": True}, {"value": 2}]
    return {"size": 4, "grid": grid, **fields}


CELLS = ["R1C1", "R2C2"]


@given(strategies.lists(ruled_boards(4) | ruled_boards(6) | strategies.just(Board.empty()), min_size=1))
def test_each_json_record_keeps_its_own_size_and_rules(boards):
    text = "".join(json.dumps(board.to_dict()) + "\n" for board in boards)
    assert list(read_boards(io.StringIO(text))) == boards


@pytest.mark.parametrize(
    ("item", "rules"),
    [
        (".Cage~5~R1C2~R1C3", ["cage 5 r1c2 r1c3"]),
        (".Cage~0~R1C2~R2C3", ["different r1c2 r2c3"]),
        (".Diagonal~1.AntiKnight", ["diagonal up", "anti-knight"]),
        (".~R2C2_2_4", ["digits 24 r2c2"]),
        (".X~R1C2~R1C3.Whisper~2~R2C1~R2C2", ["sum 10 r1c2 r1c3", "whisper 2 r2c1 r2c2"]),
        (".LittleKiller~5~R3C1", ["sum 5 r3c1 r4c2"]),
        (".LittleKiller~5~R1C2", ["sum 5 r1c2 r2c1"]),
        (".LittleKiller~5~R2C4", ["sum 5 r2c4 r1c3"]),
        (".LittleKiller~5~R4C3", ["sum 5 r4c3 r3c4"]),
        (".NoBoxes.Jigsaw~0001201122312333", ["regions 0001201122312333"]),
        (".Jigsaw~0000011001100000", ["different r2c2 r2c3 r3c2 r3c3"]),
        (".NoBoxes.Jigsaw~0000011001100000", ["boxes none", "different r2c2 r2c3 r3c2 r3c3"]),
        (
            ".NoBoxes.Jigsaw~0001201122312333.DisjointSets",
            ["regions 0001201122312333"]
            + [
                f"different r{r}c{c} r{r}c{c + 2} r{r + 2}c{c} r{r + 2}c{c + 2}"
                for r in (1, 2)
                for c in (1, 2)
            ],
        ),
        (".V~R1C2~R1C3~R2C3", ["sum 5 r1c2 r1c3", "sum 5 r1c3 r2c3"]),
        (".WhiteDot~R1C2~R2C3~R1C3", ["white-dot r1c2 r1c3", "white-dot r2c3 r1c3"]),
        (".Whisper~2~R2C1~R2C2~R3C1~R2C1", ["whisper 2 r2c1 r2c2 r3c1", "whisper 2 r3c1 r2c1"]),
        (".Sandwich~0~C2.Lunchbox~2~R2C1~R2C2~R3C2", ["sandwich 0 r1c2-r4c2", "sandwich 2 r2c1 r2c2 r3c2"]),
        (
            ".XSum~C2~5~6.Skyscraper~R3~~2",
            ["x-sum 5 r1c2-r4c2", "x-sum 6 r4c2-r1c2", "skyscraper 2 r3c4-r3c1"],
        ),
        (".NumberedRoom~R2~3~", ["numbered-room 3 r2c1-r2c4"]),
        (".Quad~R2C2~3~1.ContainAtLeast~2_2~R1C2~R2C3", ["quad 13 r2c2 r2c3 r3c2 r3c3", "quad 22 r1c2 r2c3"]),
        (".Indexing~C~R2C3.Indexing~R~R2C3", ["index 3 r2c1-r2c4", "index 2 r1c3-r4c3"]),
        (".PillArrow~2~R2C2~R2C1~R3C1~R4C1", ["pill-arrow 2 r2c1 r2c2 r3c1 r4c1"]),
        (".StrictKropki.StrictXV", ["negative white-dot", "negative black-dot", "negative xv"]),
        (".EqualSum~R2C1~R2C2~-~R3C3", ["where r2c1 + r2c2 == r3c3"]),
        (".Sum~7_=_1_11_-1~R2C1~R2C2~R3C3", ["where r2c1 + 11 * r2c2 - r3c3 == 7"]),
        (".SameValues~2~R2C1~R3C3.GreaterThan~R2C2~R2C1", ["equal r2c1 r3c3", "greater r2c2 r2c1"]),
        (
            ".Lockout~2~R2C1~R2C2~R3C3.SumLine~5~R4C1~R4C2",
            ["lockout 2 r2c1 r2c2 r3c3", "sum-line 5 r4c1 r4c2"],
        ),
        (
            ".Modular~3~R2C1~R2C2~R3C2~R3C1~R2C1",
            ["modular 3 r2c1 r2c2 r3c2 r3c1", "modular 3 r3c2 r3c1 r2c1"],
        ),
    ],
)
def test_iss(item, rules):
    text = f".Shape~4x4{item}.~R1C1_1"
    forms = [
        text,
        text + ".",
        text.replace(".", "\n."),
        text.replace(".~R1C1", "\n.~R1C1"),
        f"https://example.org/?q={text.replace('~', '%7E')}",
    ]
    assert set(map(Board.parse, forms)) == {Board([1] + [0] * 15, rules=rules)}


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
def test_f_puzzles(fields, rules):
    text = json.dumps(fpuzzles(**fields), ensure_ascii=False)
    packed = compress(text)
    forms = [text, f"https://example.org/?load={packed}", f"https://example.org/?load={quote(packed, '')}"]
    assert set(map(Board.parse, forms)) == {Board([1] + [0] * 15, rules=rules)}


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (".FullRank~C1~8~.~R1C1_1", "FullRank"),
        (".SumLine~10~R1C1~R1C2~LOOP", "SumLine~10~LOOP"),
        (".SameValues~2~R1C1~R1C2~R5C5~R6C6", "SameValues~2"),
        (".XSum~C1~4~4~4", "one or two clues"),
        (".Cage~5~R1C1~R1Cb", "off the 9x9 board"),
        (fpuzzles(negative=["moat"]), "a negative moat"),
        (fpuzzles(negative=["ratio"], ratio=[{"cells": CELLS, "value": "3"}]), "other ratios"),
        (fpuzzles(sandwichsum=[{"cell": "R1C1", "value": "5"}]), "the end of a row"),
        (fpuzzles(difference=[{"cells": CELLS, "value": "2 or 1"}]), "a whole number"),
        (fpuzzles(thermometer=[7]), "not laid out"),
        ("https://example.org/?load=" + compress(json.dumps(fpuzzles()))[:-20], "cut off"),
    ],
)
def test_what_we_lack_is_refused_by_name_and_line(puzzle, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        list(read_boards(io.StringIO("\n" + (puzzle if isinstance(puzzle, str) else json.dumps(puzzle)))))


def test_marks_in_the_cells_of_f_puzzles():
    fields = fpuzzles()
    fields["grid"][3] = [{"parity": "odd"}, {}, {"extreme": "max"}, {"extreme": "max"}]
    grids = list(completions(Board.parse(json.dumps(fields))))
    assert grids and {grid.cells for grid in grids} == {
        grid.cells
        for grid in completions(Board([1] + [0] * 15))
        if grid[3][0] % 2 and grid[3][2] > max(grid[3][1], grid[2][2]) and grid[3][3] > grid[2][3]
    }


def test_a_dot_of_any_value_exempts_its_cells():
    dot = {"cells": ["R1C1", "R1C2"], "value": "3"}
    rules = Board.parse(json.dumps(fpuzzles(nonconsecutive=True, ratio=[dot]))).rules
    assert (
        len(rules) == 24
        and "where abs(r1c2 - r1c3) != 1" in rules
        and "where abs(r1c1 - r1c2) != 1" not in rules
    )


def test_lines_of_iss_are_several_puzzles_if_they_overlap():
    first, second = ".Cage~3~R1C1~R1C2.~R5C5_1", ".Cage~4~R1C1~R1C2.~R5C5_2"
    expected = [Board.parse(first), Board.parse(second)]
    assert list(read_boards(io.StringIO(f"{first}\n{second}\n"))) == expected
    with pytest.raises(InputError, match="an empty line between"):
        list(read_boards(io.StringIO(".Shape~4x4\n.~R1C1_1\n" * 2)))


def test_strings_of_a_character_or_a_number_for_each_cell():
    rows = [f"cage 45 {' '.join(f'r{row}c{column}' for column in range(1, 10))}" for row in range(1, 10)]
    numbers = "".join(f"{45 * 256 + cell // 9}:" for cell in range(81))
    regions = "".join(str(cell // 27 * 3 + cell % 9 // 3) for cell in range(81))
    assert Board.parse(">>>>j<<<<" * 9) == Board.parse(f"3x3:k:{numbers}") == Board.empty(rules=rows)
    assert Board.parse(f"3x3:d:k:{numbers}") == Board.empty(rules=["diagonal", *rows])
    assert Board.parse(UNIQUE.line + regions) == Board(UNIQUE, rules=f"regions {regions}")
    assert Board.parse("1........" + ".2.4....." + "123456789" * 79) == Board(
        [1] + [0] * 80, rules="digits 24 r1c2"
    )
    assert Board.parse(">>>>j<<<<" + "0`'000000" + "0" * 54 + "0<<<<<<<<").rules[0].endswith("r1c9 r2c2 r2c3")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<" * 81, "off the board"),
        ("><" * 4 + "0" * 63 + "<" * 10, "circle"),
        ("3x3:k:1:2:", "2 numbers"),
        ("2" * 729, "out of place"),
    ],
)
def test_a_damaged_string_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        Board.parse(text)


def test_an_item_that_we_lack_may_be_ignored():
    assert Board.parse(".Shape~4x4.FullRank~C1~2~", ignore="FullRank") == Board.empty(4)
    assert Board.parse(json.dumps(fpuzzles(moat=[1])), ignore=["moat"]).rules == ()


def test_drawings_get_a_note(cli):
    done = cli("count", stdin=json.dumps(fpuzzles(ruleset="Normal rules", line=[{"lines": [CELLS]}])))
    assert done.out == "72\n" and "ruleset, line" in done.err


@given(strategies.text("ab{é☕😀", max_size=300))
def test_lz_string(text):
    assert decompress(compress(text)) == text


def test_a_link_may_not_expand_without_bound(monkeypatch):
    monkeypatch.setattr("cpmodel.interop.fpuzzles.lz_string.MAX_LENGTH", 1000)
    with pytest.raises(ValueError, match="past the limit"):
        decompress(compress("a" * 1001))


def test_a_file_of_rules_names_the_line_of_a_fault(cli, folder):
    (folder / "rules.txt").write_bytes(
        b"\xef\xbb\xbf# mine\r\n\r\nDiagonal  # both\r\ncage 3, r1c1, r1c5\r\n"
    )
    assert "rules.txt, line 4: the rule" in cli("count", "--empty", "--size", 4, "--rules", "rules.txt").err
    record = json.loads(cli("solve", "--empty", "--size", 6, "--rules", "rules.txt", "--format", "json").out)
    assert record["rules"] == ["diagonal", "cage 3 r1c1 r1c5"]
