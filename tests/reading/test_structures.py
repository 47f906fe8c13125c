import gzip
import io
import json
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, strategies

from cpmodel import Board, InputError, check, read_boards, solve
from cpmodel.reading import brackets
from tests.reading.structures import STRUCTURES, json_lines, rows_of
from tests.reading.test_files import Endless
from tests.samples import CONTEST, SPARSE, UNIQUE, board_from, randoms, shuffled_grid

A, B, C = (board.line.replace(".", "0") for board in (CONTEST, SPARSE, UNIQUE))
FULL = shuffled_grid(9, Random(1)).line
REGIONS = "AABBBCCCAAABBBCCCAAABBBCCCDDDEEEFFFDDDEEEFFFDDDEEEFFFGGGHHHIIIGGGHHHIIIGGGHHHIIIA"


def entries(content, **options):
    """The boards, with None in the place of each damaged one."""
    found = []
    for board in read_boards(io.StringIO(content), on_error=lambda _: found.append(None), **options):
        found.append(board)
    return found


def some_boards(random):
    grids = [shuffled_grid(9, random) for _ in range(random.randint(3, 5))]
    return [board_from([digit * (random.random() < 0.4) for digit in grid.cells]) for grid in grids], grids


def damaged(text, random):
    place = random.randrange(len(text))
    return random.choice(
        [
            text[:place] + text[place + 1 :],
            text[:place] + "1" + text[place:],
            text[:place] + random.choice("q!#?%&") + text[place + 1 :],
            text[:place],
            random.choice(["", "NaN", "null", "#N/A", "7.0068E+79", "0"]),
        ]
    )


@pytest.mark.parametrize("name", STRUCTURES)
@given(randoms, strategies.booleans())
def test_one_damaged_board_gives_one_error_in_its_place(name, random, is_damaged):
    boards, grids = some_boards(random)
    texts, place = [board.line.replace(".", "0") for board in boards], random.randrange(len(boards))
    size = None
    if is_damaged:
        texts[place], boards[place] = damaged(texts[place], random), None
        size = 9 if len(texts[place]) in (16, 36, 64) else None  # or in JSON, it is a sound, smaller board
    assert entries(STRUCTURES[name](texts, [grid.line for grid in grids]), size=size) == boards


def drawn(text, separator=" "):
    return "".join(separator.join(text[start : start + 9]) + "\n" for start in range(0, 81, 9))


@pytest.mark.parametrize("separator", [",", " ", "", "\t"])
@given(randoms)
def test_a_stray_character_in_a_list_of_drawn_boards(separator, random):
    boards, _ = some_boards(random)
    texts, place, cell = [board.line for board in boards], random.randrange(len(boards)), random.randrange(81)
    texts[place] = texts[place][:cell] + random.choice("ql!#?%&()'|+") + texts[place][cell + 1 :]
    boards[place] = None
    assert entries("\n".join(drawn(text, separator) for text in texts)) == boards
    assert entries("\n".join(texts)) == boards


CELLS = "id," + ",".join(f"c{cell}" for cell in range(81)) + "\n"
FILES = {
    "a record with only a solution": (
        json.dumps([{"solution": FULL}, {"puzzle": B, "solution": FULL}]),
        [None, SPARSE],
    ),
    "a row of cells that is cut off": (
        f"{CELLS}1,{','.join(A[:40]).replace('0', '')}\n2,{','.join(B)}",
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
    "lists that once took ages": ('[{"a":1},' * 25 + "[]" + "]" * 25, [None]),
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
        "- " * 8 + "\n" + drawn(A + "0")[18:].replace("0", "-") + drawn(C).replace("0", "-"),
        [None, UNIQUE],
    ),
    "a short title over bands": ("Easy\n" + drawn(A)[:54] + "\n" + drawn(A)[54:], [CONTEST]),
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
        drawn(A, ",") + "oops,,,,,,,,\n" + drawn(B, ",")[18:] + drawn(C, ","),
        [CONTEST, None, UNIQUE],
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_files_that_once_lost_or_gained_a_board(name):
    content, expected = FILES[name]
    assert entries(content) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{A} {REGIONS}", "regions"),
        (drawn(A, "") + "\n" + drawn(REGIONS, ""), "regions"),
        (f"{A}\n{REGIONS.translate(str.maketrans('ABCDEFGHI', '123456789'))}\n", "regions"),
        (f"layout = {rows_of(REGIONS.translate(str.maketrans('ABCDEFGHI', '123456789')))}", "regions"),
        (f"puzzle,cages\n{A},15 a1 a2\n", "cages"),
        (json.dumps({"puzzle": A, "regions": REGIONS}), "regions"),
        (drawn(A) + "cage 15 A1 B1", "rule"),
        (f"{A},cage 15 r1c1 r1c2\n", "rule"),
        (f"id,puzzle,layout\n1,{A},{REGIONS}\n", "regions"),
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
        (f"puzzle,x\n{A[1:].lstrip('0')[:80]},1\n{B},1", "cells"),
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
        list(read_boards(io.StringIO(content)))


SOLUTION = solve(UNIQUE).grid.line
BOTH_ORDERS = {
    "a line": "{} {}\n",
    "lines": "{0} {1}\n{1} {0}\n",
    "commas": "7,{},{}\n",
    "a header": "a,b\n{},{}\n",
    "a link": "https://example.org/?a={}&b={}",
    "keys": '{{"a": "{}", "b": "{}"}}',
    "a key for a board": '{{"board": "{}", "b": "{}"}}',
    "a row in JSON": '[[7, "{}", "{}"]]',
    "attributes": '<opensudoku><game a="{}" data="{}"/></opensudoku>',
    "elements": "<puzzle><a>{}</a><b>{}</b></puzzle>",
}


@pytest.mark.parametrize("name", BOTH_ORDERS)
def test_a_solution_is_never_taken_for_its_puzzle(name):
    form = BOTH_ORDERS[name]
    assert set(entries(form.format(C, SOLUTION)) + entries(form.format(SOLUTION, C))) == {UNIQUE}


@pytest.mark.parametrize(
    ("puzzle", "solution"),
    [
        (f"[Puzzle]\n{drawn(C)}", f"[Solution]\n{drawn(SOLUTION)}"),
        (f"Puzzle 1\n{drawn(C)}", f"Solution 1:\n\n{drawn(SOLUTION)}"),
        (f"grid = {rows_of(C)}\n", f"solution = {rows_of(SOLUTION)}\n"),
        (f'puzzle = "{C}"\n', f'solution = "{SOLUTION}"\n'),
        (f"puzzle: {C}\n", f"answer: {SOLUTION}\n"),
    ],
    ids=["sections", "titles", "lists", "strings", "labels"],
)
def test_a_named_solution_is_read_only_where_there_is_no_puzzle(puzzle, solution):
    assert entries(puzzle + solution) == entries(solution + puzzle) == [UNIQUE]
    assert entries(solution) == [Board.parse(SOLUTION)]


def test_a_title_takes_no_puzzle_for_a_solution():
    assert entries(f"{A}\nSolved\n{C}\n") == [CONTEST, UNIQUE]


def test_check_takes_the_grids_that_come_before_their_puzzles():
    assert check(io.StringIO(f"{SOLUTION},{C}\n")).ok


def test_a_column_by_its_name():
    assert entries(f"a,b\n{A},{B}\n", column="B") == entries(f"{A},{B}\n", column="2") == [SPARSE]
    assert entries(json.dumps([{"board": A, "other": B}]), column="other") == [SPARSE]
    with pytest.raises(InputError, match="the columns are 'a', 'b'"):
        entries(f"a,b\n{A},{B}\n", column="c")
    with pytest.raises(InputError, match="no table"):
        entries(drawn(A), column="c")


def test_a_title_that_names_a_rule_gets_a_note(cli):
    status, _, said = cli("count", stdin=f"Windoku\n{C}\n")
    assert status == 0 and "'Windoku' is only a title" in said and "--rule" in said


def test_gzip(folder):
    packed = gzip.compress(f"id,puzzle\n1,{A}\n".encode())
    for content in (packed, packed[:-9], packed[:20] + b"x" * 9 + packed[29:], b"plain"):
        Path("in.csv.gz").write_bytes(content)
        if content is packed:
            assert list(read_boards("in.csv.gz")) == [CONTEST]
        else:
            with pytest.raises(InputError, match=r"in\.csv\.gz"):
                list(read_boards("in.csv.gz"))


@pytest.mark.parametrize("piece", [f"1,{A}\n", json_lines([{"board": A}])], ids=["table", "json"])
def test_tables_and_json_lines_are_streamed(piece):
    assert list(islice(read_boards(Endless(piece.encode())), 99)) == [CONTEST] * 99


def test_a_long_list_is_parsed_piece_by_piece(monkeypatch):
    monkeypatch.setattr(brackets, "_PIECE_LENGTH", 500)
    monkeypatch.setattr(brackets, "MAX_LINE_LENGTH", 1000)
    assert entries(json.dumps([{"puzzle": A}] * 99, indent=1)) == [CONTEST] * 99
