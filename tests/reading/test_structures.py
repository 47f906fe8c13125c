"""Tables, JSON, code and XML: every board comes out in its place, or an error does."""

import csv
import gzip
import json
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, strategies

from cpmodel import Board, InputError, read_boards
from cpmodel.reading import brackets
from tests.reading.streams import EndlessStream, read, read_with_gaps
from tests.reading.structures import STRUCTURES, drawn, json_lines, rows_of
from tests.samples import CONTEST, SPARSE, UNIQUE, board_from, randoms, shuffled_grid

# The lines of three boards. Their names are short, so that the files below can be taken in at a glance.
A, B, C = (board.line.replace(".", "0") for board in (CONTEST, SPARSE, UNIQUE))
FULL = shuffled_grid(9, Random(1)).line
REGIONS = "AABBBCCCAAABBBCCCAAABBBCCCDDDEEEFFFDDDEEEFFFDDDEEEFFFGGGHHHIIIGGGHHHIIIGGGHHHIIIA"
NUMBERED_REGIONS = REGIONS.translate(str.maketrans("ABCDEFGHI", "123456789"))


def boards_and_solutions(random):
    grids = [shuffled_grid(9, random) for _ in range(random.randint(3, 5))]
    boards = [board_from([digit if random.random() < 0.4 else 0 for digit in grid.cells]) for grid in grids]
    return boards, grids


def damaged(text, random):
    place = random.randrange(len(text))
    cell_lost = text[:place] + text[place + 1 :]
    cell_added = text[:place] + "1" + text[place:]
    cell_mistyped = text[:place] + random.choice("q!#%&") + text[place + 1 :]
    cut_off = text[:place]
    replaced = random.choice(["", "NaN", "null", "#N/A", "7.0068E+79", "0"])
    return random.choice([cell_lost, cell_added, cell_mistyped, cut_off, replaced])


@pytest.mark.parametrize("name", STRUCTURES)
@given(randoms, strategies.booleans())
def test_one_damaged_board_gives_one_error_in_its_place(name, random, is_damaged):
    boards, grids = boards_and_solutions(random)
    texts = [board.line.replace(".", "0") for board in boards]
    place = random.randrange(len(boards))
    size = None
    if is_damaged:
        texts[place] = damaged(texts[place], random)
        boards[place] = None
        if len(texts[place]) in (16, 36, 64):
            size = 9  # Without this, JSON would have a sound, smaller board there.
    content = STRUCTURES[name](texts, [grid.line for grid in grids])
    assert read_with_gaps(content, size=size) == boards


@pytest.mark.parametrize("separator", [",", " ", "", "\t"])
@given(randoms)
def test_a_stray_character_in_a_list_of_drawn_boards(separator, random):
    boards, _ = boards_and_solutions(random)
    texts = [board.line for board in boards]
    place = random.randrange(len(boards))
    cell = random.randrange(81)
    texts[place] = texts[place][:cell] + random.choice("ql!#%&()'|+") + texts[place][cell + 1 :]
    boards[place] = None
    assert read_with_gaps("\n".join(drawn(text, separator) for text in texts)) == boards
    assert read_with_gaps("\n".join(texts)) == boards


def without_first_row(text):
    return text.split("\n", 1)[1]


def with_gap_after_first_band(text):
    rows = text.splitlines(keepends=True)
    return "".join([*rows[:3], "\n", *rows[3:]])


HEADER_OF_CELLS = "id," + ",".join(f"c{cell}" for cell in range(81)) + "\n"
# Each file, with its boards. None stands for an error.
FILES = {
    "a record with only a solution": (
        json.dumps([{"solution": FULL}, {"puzzle": B, "solution": FULL}]),
        [None, SPARSE],
    ),
    "a row of cells that is cut off": (
        f"{HEADER_OF_CELLS}1,{','.join(A[:40]).replace('0', '')}\n2,{','.join(B)}",
        [None, SPARSE],
    ),
    "an empty row and no ids": (f"puzzle,solution\n{A},{FULL}\n,\n{B},\n,\n", [CONTEST, None, SPARSE]),
    "a lost newline": (f"id,puzzle,level\n1,{A},easy2,{B},easy\n3,{C},x", [None, UNIQUE]),
    "a hash in a label": (f"{A}\nDaily #2 {B}\n", [CONTEST, SPARSE]),
    "innocent names": (f"puzzle,region,rules\n{A},Europe,classic\n# 2,{B}\n", [CONTEST]),
    "a title with a comma": (f"Sudoku, week 3\nid,grid\n1,{A}\n", [CONTEST]),
    "rows as strings": (json.dumps({"puzzle": drawn(A, "").split()}), [CONTEST]),
    "a solution in code": (f"puzzle = {rows_of(A)}\nsolution = {rows_of(FULL)}", [CONTEST]),
    "elements in elements": (
        f"<puzzles><puzzle><grid>{A}</grid><solution>{FULL}</solution></puzzle></puzzles>",
        [CONTEST],
    ),
    "numbers with a gap": (f"1\n{drawn(A)}\n2\n{drawn(B)}\n4\n{drawn(C)}", [CONTEST, SPARSE, UNIQUE]),
    "nested lists that must not take exponential time": ('[{"a":1},' * 25 + "[]" + "]" * 25, [None]),
    "a title and empty rows": (f"Week 3,,\n\nid,p,level\n1,{A},x\n,,\n\n2,{B},y\n,,\n", [CONTEST, SPARSE]),
    "a header again": (f"id,puzzle\n1,{A}\n# part 2\nid,puzzle\n2,{B}\n", [CONTEST, SPARSE]),
    "a stray quote": (f'name,puzzle\n"Monday,{A}\nFriday,{B}\nx",{C}\n', [CONTEST, SPARSE, UNIQUE]),
    "a lost field": (f"id,puzzle,solution\n1,{A},{FULL}\n2,{FULL}\n3\n", [CONTEST, None, None]),
    "boards drawn in their fields": (f'id,puzzle\n1,"{drawn(A)}"\n2,"{rows_of(B)}"\n', [CONTEST, SPARSE]),
    "markdown": (f"| id | puzzle |\n|---|---|\n| 1 | {A} |\n", [CONTEST]),
    "columns in spaces": (f"00ab {A} 2.5\n00cd  2.5\n00ef {B} 3\n", [CONTEST, None, SPARSE]),
    "a title that is a column's name": (f"Sudoku\n{A}\nHard\n{B}\n", [CONTEST, SPARSE]),
    "such a title over a sheet": ("Sudoku,week 3,,,,,,,\n" + drawn(A, ","), [CONTEST]),
    "records of two sizes": (json_lines([{"board": "." * 16}, {"board": A}]), [Board.empty(4), CONTEST]),
    "a record that is cut off": (
        json_lines([{"board": A}])[:50] + "\n" + json_lines([{"board": B}]),
        [None, SPARSE],
    ),
    "names and their boards": (json.dumps({"easy": A, "hard": B}), [CONTEST, SPARSE]),
    "ipuz": (
        json.dumps({"kind": ["http://ipuz.org/sudoku#1"], "puzzle": rows_of(A), "solution": rows_of(FULL)}),
        [CONTEST],
    ),
    "MiniZinc": (
        "% x\nn = 9;\nx = [| " + drawn(A, ", ").replace("0", "_").replace("\n", "\n| ") + "];",
        [CONTEST],
    ),
    "C": ("int b[9][9] = " + str(rows_of(A)).replace("[", "{").replace("]", "}") + ";", [CONTEST]),
    "Java": (
        "int[][] b = new int[][] " + str(rows_of(A)).replace("[", "{").replace("]", "}") + ";",
        [CONTEST],
    ),
    "XML with a root of its own": (f"<book><puzzle>{A}</puzzle></book>", [CONTEST]),
    "XML with a namespace": (f'<?xml version="1.0"?><s:puzzle xmlns:s="s">{A}</s:puzzle>', [CONTEST]),
    "a stray quote in every row": ("a,b,puzzle\n" + f'a","b,{A}\n' * 9999, [CONTEST] * 9999),
    "pairs in JSON": (
        json.dumps([[rows_of(A), rows_of(FULL)], [rows_of(FULL), rows_of(B)]]),
        [CONTEST, SPARSE],
    ),
    "an unsolved board": (json.dumps({"solved": FULL, "unsolved": A}), [CONTEST]),
    "a saved game": (
        f"[Puzzle]\n{drawn(A, '')}[State]\n{drawn(FULL, '')}[Puzzle]\n{drawn(B, '')}",
        [CONTEST, SPARSE],
    ),
    "links": (
        f"https://example.org/s#{A}\nSee https://example.org/help\nhttp://example.org/?bd={B}&x=1",
        [CONTEST, SPARSE],
    ),
    "a size first": ("9\n" + drawn(A).replace("0", "$"), [CONTEST]),
    "numbered": (f"1.\n{drawn(A)}\n2.\n{drawn(B)}\n3.\n{drawn(C)}", [CONTEST, SPARSE, UNIQUE]),
    "a quoted field with a row in it": (f'puzzle,log\n{A},"was\n{B},once"\n{C},\n', [CONTEST, UNIQUE]),
    "a field of many lines": (f'puzzle,log\n{A},"' + "a move,\n" * 30_000 + f'"\n{C},\n', [CONTEST, UNIQUE]),
    "a field as long as a line": (f'puzzle,log\n{A},"' + "a, " * 99_999 + f'"\n{C},\n', [CONTEST, UNIQUE]),
    "a short row of blanks": (
        "- " * 8 + "\n" + without_first_row(drawn(A)).replace("0", "-") + drawn(C).replace("0", "-"),
        [None, UNIQUE],
    ),
    "a short title over bands": ("Easy\n" + with_gap_after_first_band(drawn(A)), [CONTEST]),
    "a lone quote in a list": (str(rows_of(A)).replace("0", "'", 1), [None]),
    "cells that are objects": (
        json.dumps({"puzzle": [[{"given": cell} if cell else {} for cell in row] for row in rows_of(A)]}),
        [CONTEST],
    ),
    "entries among such cells": (
        json.dumps([[{"value": cell or 1, "given": cell > 0} for cell in row] for row in rows_of(A)]),
        [CONTEST],
    ),
    "a game in progress": (
        '<opensudoku><game data="version: 1&#10;'
        + "".join("7|1,2,|1|" if cell == "0" else f"{cell}|-|0|" for cell in A)
        + '"/></opensudoku>',
        [CONTEST],
    ),
    "records by name": (json.dumps({"a": {"grid": A}, "b": {"grid": "", "solution": FULL}}), [CONTEST, None]),
    "a word for a first row": (
        drawn(A, ",") + "oops,,,,,,,,\n" + without_first_row(drawn(B, ",")) + drawn(C, ","),
        [CONTEST, None, UNIQUE],
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_an_awkward_file_neither_loses_nor_gains_a_board(name):
    content, expected = FILES[name]
    assert read_with_gaps(content) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{A} {REGIONS}", "looks like a map of regions"),
        (drawn(A, "") + "\n" + drawn(REGIONS, ""), "looks like a map of regions"),
        (f"{A}\n{NUMBERED_REGIONS}\n", "looks like a map of regions"),
        (f"layout = {rows_of(NUMBERED_REGIONS)}", "looks like a map of regions"),
        (f"puzzle,cages\n{A},15 a1 a2\n", "'cages' states a rule"),
        (json.dumps({"puzzle": A, "regions": REGIONS}), "'regions' looks like a map of regions"),
        (drawn(A) * 2 + "cage 15 A1 B1", "looks like a rule"),
        (A.replace("0", ".").replace("3", "+3"), r"entries, marked as in \+5"),
        (drawn(A).replace("3", "+3"), "entries, marked"),
        (drawn(A, "").replace("3", "+3"), "entries, marked"),
        (json.dumps({"puzzle": A.replace("3", "+3")}), "entries, marked"),
        (f":0000:x:{A.replace('3', '+3')}:::", "entries, marked"),
        (f"https://www.sudokuwiki.org/sudoku.htm?bd=S9B{'0a1b7y' * 27}", "packed link of SudokuWiki"),
        (f"id,puzzle\n1,S9B{'0a1b7y' * 27}", "packed link of SudokuWiki"),
        (f"{A}\nhttps://sudokumaker.app/?puzzle=N4Ig{'ZgJ7x' * 20}", "link of Sudoku Maker"),
        (json.dumps({"url": "https://sudokumaker.app/?puzzle=N4IgZg"}), "link of Sudoku Maker"),
        (f"https://example.org/penpa-edit/#m=solve&p=7Vb{'Rb9/s2+' * 20}", "link of Penpa"),
        (f"{A},cage 15 r1c1 r1c2\n", "holds a rule"),
        (f"id,puzzle,layout\n1,{A},{REGIONS}\n", "looks like a map of regions"),
        ("9 9\n" + drawn(A), "'9 9' looks like a header of two sizes"),
        ("3x3\n" + drawn(A), "two sizes"),
        ("3x3k:zzzc,__a_aa__a_a3_a,3a15b9_12", "game ID"),
        (f"id,puzzle\n1,{A}\n2,3x3:a1_a6_b9_a7_c9_4_8", "game ID"),
        (json.dumps({"puzzle": A, "rules": "Digits along an arrow sum to its circle."}), "in prose"),
        (json.dumps({"puzzle": A, "rules": ["Each cage shows its sum"]}), "in prose"),
        ("..|..|41\n" * 6, "boxes 3x2"),
        (". . | . . | 4 1\n" * 6, "boxes 3x2"),
        (("0," * 9 + "0\n") * 10, "boxes 2x5"),
        ("H----J-L-B---P--\n" * 16, "symbols"),
        (f"{A}\n3x3:a1_a6_b9_a7_c9_4_8", "game ID"),
        ("\\begin{sudoku}\n", "LaTeX"),
        (drawn(A).replace("0", "1257"), "pencil marks"),
        (f"puzzle,x\n{A.lstrip('0')},1\n{B},1", "if leading zeros are lost"),
        (json.dumps([{"puzzle": A}] * 2)[:-9], "cut off"),
        ('{"a":' * 99 + "1" + "}" * 99, "nested deeper"),
        ("[" * 9999 + "]" * 9999, "nested deeper"),
        ("[]," * 1_000_001, "brackets"),
        (f'<opensudoku><game data="{A}"/>', "cut off"),
        ("<opensudoku>" + "<a>" * 99, "nested deeper"),
        ('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', "entities"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_read_is_named(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_a_column_by_its_name():
    assert read(f"a,b\n{A},{B}\n", column="B") == [SPARSE]
    assert read(f"{A},{B}\n", column="2") == [SPARSE]
    assert read_with_gaps(json.dumps([{"board": A, "other": B}]), column="other") == [SPARSE]
    with pytest.raises(InputError, match="the columns are 'a', 'b'"):
        read_with_gaps(f"a,b\n{A},{B}\n", column="c")
    with pytest.raises(InputError, match="there is no column 'c'"):
        read(json.dumps([{"a": A}, {"a": B}]), column="c")
    with pytest.raises(InputError, match="no table"):
        read_with_gaps(drawn(A), column="c")


def test_a_title_that_names_a_rule_gets_a_note(cli):
    run = cli("count", stdin=f"Windoku\n{C}\n{C}\n")
    assert (run.status, run.out) == (0, "1\n1\n")
    assert "'Windoku' is only a title" in run.err
    assert "--rule" in run.err


def test_the_caller_s_limit_on_a_csv_field_is_neither_changed_nor_heeded():
    original_limit = csv.field_size_limit(10)
    try:
        assert read(f'puzzle,log\n"{A}","one, two"\n') == [CONTEST]
        assert csv.field_size_limit() == 10
    finally:
        csv.field_size_limit(original_limit)
    assert original_limit == 128 * 1024  # This is Python's default, so importing the reader has left it too.


PACKED = gzip.compress(f"id,puzzle\n1,{A}\n".encode())


def test_a_compressed_file_is_unpacked(folder):
    Path("in.csv.gz").write_bytes(PACKED)
    assert list(read_boards("in.csv.gz")) == [CONTEST]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(PACKED[:-9], "the compressed file is damaged", id="cut off"),
        pytest.param(
            PACKED[:10] + b"\xff" * 9 + PACKED[19:], "the compressed file is damaged", id="overwritten"
        ),
        pytest.param(b"plain", "can't read it", id="not compressed"),
    ],
)
def test_a_damaged_compressed_file_is_named(folder, content, cause):
    Path("in.csv.gz").write_bytes(content)
    with pytest.raises(InputError, match=cause) as raised:
        list(read_boards("in.csv.gz"))
    assert raised.value.file == "in.csv.gz"


@pytest.mark.parametrize("piece", [f"1,{A}\n", json_lines([{"board": A}])], ids=["table", "json"])
def test_tables_and_json_lines_are_streamed(piece):
    stream = EndlessStream(piece.encode())
    assert list(islice(read_boards(stream), 99)) == [CONTEST] * 99


def test_a_long_list_is_parsed_piece_by_piece(monkeypatch):
    """The whole list is ten times the limit that is set here, so it can't be read in one piece."""
    monkeypatch.setattr(brackets, "_PIECE_LENGTH", 500)
    monkeypatch.setattr(brackets, "MAX_LINE_LENGTH", 1000)
    assert read_with_gaps(json.dumps([{"puzzle": A}] * 99, indent=1)) == [CONTEST] * 99
