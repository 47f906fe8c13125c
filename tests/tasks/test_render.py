"""Booklets, with their sheets, headings, weights and limits, and the options of `render`."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cpmodel import Board, InputError, rate, render, render_booklet, solve
from cpmodel.tasks.render.play import play
from tests.samples import CONTEST, UNIQUE, UNSOLVABLE, lines


def sheets_of(page):
    body = page[page.index("<section") : page.index("</html>")]
    return list(ElementTree.fromstring(f"<body>{body}</body>"))


def caption_of(figure):
    return " ".join("".join(figure.find("figcaption").itertext()).split())


def numbers_in(figure):
    """Return the digits and the weights that are printed on a figure's board."""
    return [element.text for element in figure.iter("text")]


def test_puzzles_come_first_and_smaller_solutions_at_the_back():
    page = render_booklet([UNIQUE, CONTEST, UNSOLVABLE], per_page=2, title="<b>A & B", author="<i>5B")
    sheets = sheets_of(page)
    assert [sheet.findtext("header/h1") for sheet in sheets] == ["<b>A & B"] * 2 + ["<b>A & B: solutions"]
    assert [sheet.findtext("header/p") for sheet in sheets] == ["by <i>5B"] * 3
    assert [sheet.findtext("footer") for sheet in sheets] == ["Page 1 of 3", "Page 2 of 3", "Page 3 of 3"]
    figures = [figure for sheet in sheets for figure in sheet.iter("figure")]
    puzzles, solutions = figures[:3], figures[3:]
    assert list(map(caption_of, puzzles)) == [
        f"1. Sudoku · {rate(UNIQUE).grade}",
        "2. Target Sudoku · best score 2855",
        "3. Sudoku · no completion",
    ]
    assert list(map(caption_of, solutions)) == ["1.", "2. score 2855", "3. no completion"]
    assert numbers_in(solutions[0]) == list(solve(UNIQUE).grid.line)


def test_a_target_puzzle_has_its_rings_and_best_score_even_with_no_solutions():
    [sheet] = sheets_of(render_booklet([UNIQUE, CONTEST], clues_only=True, minimize=True))
    unique, target = sheet.iter("figure")
    assert caption_of(target) == "2. Target Sudoku · best score 2833"
    assert "lowest sum" in target.findtext("p")
    assert len({square.get("fill") for square in target.iter("rect")}) == 5
    assert not list(unique.iter("rect"))


def test_rules_that_a_sheet_s_boards_share_stand_once_at_its_top():
    boards = [Board.empty(4, rules=["diagonal"]), Board.empty(4, rules=["cage 3 r1c1 r1c2"])]
    [sheet] = sheets_of(render_booklet(boards, clues_only=True, weights="flat"))
    assert sheet.findtext("p") == "Fill the grid so that every row, column and box holds each of 1 to 4 once."
    assert [figure.findtext("p") for figure in sheet.iter("figure")] == [
        board.ruleset.rules[0].caption() for board in boards
    ]


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (["cage 3 r1c1 r1c2", "cage 7 r1c3 r1c4"], "Killer Sudoku"),
        (["white-dot r1c1 r1c2", "black-dot r3c1 r3c2", "thermo r4c3 r4c4"], "Kropki Thermo Sudoku"),
        (["regions AAABCABBCCDBCDDD"], "Jigsaw Sudoku"),
        (["boxes none"], "Latin Square"),
        (["where r1c1 > 1"], "Variant Sudoku"),
    ],
)
def test_a_variant_is_named(rules, name):
    [sheet] = sheets_of(render_booklet([Board.empty(4, rules=rules)], clues_only=True, weights="flat"))
    assert sheet.findtext("header/h1") == name
    assert caption_of(sheet.find("div/figure")) == f"1. {name} · several completions"


def test_weights_are_printed_only_where_the_score_matters():
    [sheet] = sheets_of(render_booklet([UNIQUE, CONTEST], clues_only=True))
    unique, target = sheet.iter("figure")
    assert len(numbers_in(unique)) == UNIQUE.clue_count
    assert len(numbers_in(target)) == CONTEST.clue_count + 81
    assert numbers_in(target).count("10") == 1  # This is the weight of the centre.


def test_a_table_of_values_is_printed_once_with_its_forbidden_digits():
    values = [
        [[row * column - digit / 2 for digit in range(1, 10)] for column in range(9)] for row in range(9)
    ]
    values[8][8][0] = float("-inf")
    _puzzles, *sheets = sheets_of(render_booklet([CONTEST, CONTEST], weights=values, clues_only=True))
    printed = [[field.text for field in line] for sheet in sheets for line in sheet.findall(".//tbody/tr")]
    assert [line[0] for line in printed] == [
        f"r{row}c{column}" for row in range(1, 10) for column in range(1, 10)
    ]
    numbers = [[float(text.replace("×", "-inf")) for text in line[1:]] for line in printed]
    assert numbers == [cell_values for row in values for cell_values in row]


@pytest.mark.parametrize(("objective", "weight_count"), [("score - r1c1 * r1c1", 81), ("r1c1 * r1c1", 0)])
def test_an_objective_comes_with_what_is_needed_to_work_it_out(objective, weight_count):
    [sheet] = sheets_of(render_booklet([CONTEST], objective=objective, clues_only=True))
    words = "".join(sheet.itertext())
    assert objective in words and "row 1, column 2" in words
    assert ("sum of digit × weight" in words) == bool(weight_count)
    assert len(numbers_in(sheet)) == CONTEST.clue_count + weight_count


def test_a_single_puzzle_has_the_whole_sheet():
    assert render_booklet([UNIQUE]) == render_booklet([UNIQUE], per_page=1)


def test_flat_weights_make_no_mention_of_a_score():
    page = render_booklet([CONTEST], weights="flat").replace("font-weight", "")
    assert "several completions" in page
    assert "weight" not in page
    assert "score" not in page


def test_a_damaged_board_keeps_its_number(cli):
    text = lines(UNIQUE) + UNIQUE.line[:70] + "\n" + lines(CONTEST)
    assert cli("render", "--format", "html", "--keep-going", "-o", "a.html", stdin=text).status == 2
    puzzles, _solutions = sheets_of(Path("a.html").read_text("utf-8"))
    assert [number.text for number in puzzles.iter("b")] == ["1.", "3."]


@pytest.mark.parametrize(
    ("boards", "per_page", "cause"),
    [([], 4, "1 to 2,000 boards"), ([UNIQUE] * 2001, 4, "1 to 2,000 boards"), ([UNIQUE], 31, "1 to 30")],
    ids=["no boards", "too many boards", "too many on a sheet"],
)
def test_a_refusal_names_the_limit(boards, per_page, cause):
    with pytest.raises(InputError, match=cause):
        render_booklet(boards, per_page=per_page)


@pytest.mark.parametrize(
    ("words", "draw"),
    [
        ("-o out.svg", lambda **credits: render(solve(CONTEST), **credits)),
        ("-o out.HTML", lambda **credits: render_booklet([CONTEST], **credits)),
        ("--clues-only --format svg -o out.html", lambda **credits: render(CONTEST, **credits)),
        ("--format play -o out.html", lambda **credits: play(CONTEST, **credits)),
    ],
)
def test_the_suffix_chooses_the_format_unless_one_is_given(cli, words, draw):
    run = cli("render", "--title", "Week 1", "--author", "5B", *words.split(), stdin=lines(CONTEST))
    assert (run.status, run.err) == (0, "")
    written = Path(words.split()[-1]).read_text("utf-8")
    assert written == draw(title="Week 1", author="5B")
    assert "by 5B" in written


def test_a_pdf_is_refused_with_the_way_to_get_one(cli):
    run = cli("render", "-o", "book.pdf", stdin=lines(CONTEST))
    assert run.status == 2 and "ends in .html" in run.err


@pytest.mark.parametrize("draw", [render_booklet, play])
def test_an_author_must_be_text(draw):
    with pytest.raises(InputError, match="the author is text, not int"):
        draw([CONTEST], author=5)


def test_the_page_to_play_in_has_the_best_score_but_no_grid():
    page = play(CONTEST)
    data = json.loads(page.split('type="application/json">')[1].split("</script>")[0])
    [puzzle] = data["puzzles"]
    assert puzzle["best"] == {"total": 2855, "isProved": True}
    assert puzzle["clues"] == list(CONTEST.cells)
    grid = solve(CONTEST).grid
    assert grid.line not in page.replace(",", "")
