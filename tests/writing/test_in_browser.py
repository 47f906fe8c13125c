"""The page to play in, and booklets, in a real browser. They share this file, and so one browser."""

import json
import os
import re
import shutil
from itertools import count
from random import Random

import pytest
from playwright.sync_api import sync_playwright

from cpmodel import Board, completions, render_booklet, solve
from cpmodel.game.result import Status
from cpmodel.tasks.render import entries
from cpmodel.tasks.render.play import play
from tests.ruled import MEANINGS, board_under, squares_for, squares_under
from tests.samples import CONTEST, all_small_grids, score_of, shuffled_grid

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL_TARGET = Board.parse("1234" + "34.." + "...." + "....")
EMPTY_FOUR = Board.empty(4)

# This types whole grids inside the page, which is far quicker than sending each key to the browser.
TYPE_GRIDS = """grids => grids.map(digits => {
  document.querySelectorAll("[role=gridcell]").forEach((cell, index) => {
    cell.click();
    cell.dispatchEvent(new KeyboardEvent("keydown", {key: String(digits[index]), bubbles: true}));
  });
  return document.querySelector("[role=status]").dataset.state;
})"""
TYPE_INTO_EACH_PUZZLE = f"""gridsOfPuzzles => gridsOfPuzzles.map(grids => {{
  document.body.hidden = true; // This saves laying the page out after each key.
  const states = ({TYPE_GRIDS})(grids);
  document.getElementById("next").click();
  return states;
}})"""

# These keys come with no pause between them, however busy the machine is.
TYPE_AT_ONCE = """(cell, keys) => {
  cell.click();
  const events = [...keys].map(key => new KeyboardEvent("keydown", {key, bubbles: true}));
  events.forEach(event => cell.dispatchEvent(event));
}"""


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("CPMODEL_REQUIRE_BROWSER") else pytest.skip
        give_up("there is no chromium or chrome on the PATH, so pages are not tested in a browser")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def desktop(browser):
    return browser.new_page(viewport={"width": 780, "height": 500})


@pytest.fixture
def open_page(desktop, tmp_path):
    """Opens HTML as a local file. The test fails if the page has an error, or loads anything."""
    faults, opened_pages, numbers = [], set(), count()

    def note_error(error):
        faults.append(error)

    def note_request(request):
        if not request.is_navigation_request():
            faults.append(request.url)

    def open_html(html, page=desktop):
        if page not in opened_pages:
            opened_pages.add(page)
            page.on("pageerror", note_error)
            page.on("request", note_request)
        path = tmp_path / f"{next(numbers)}.html"
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield open_html
    for page in opened_pages:
        page.remove_listener("pageerror", note_error)
        page.remove_listener("request", note_request)
        if page is desktop:
            page.evaluate("localStorage.clear()")
        else:
            page.close()
    assert not faults


def cell(page, name):
    return page.locator(f'[role="gridcell"][aria-label^="{name},"]')


def enter(page, name, keys):
    cell(page, name).evaluate(TYPE_AT_ONCE, keys)


def fill(page, *grids):
    """Type each of the grids in turn, and return the state of the game after each."""
    return page.evaluate(TYPE_GRIDS, [list(grid) for grid in grids])


def status_of(page):
    return " ".join(page.get_by_role("status").inner_text().split())


def invalid_cells(page):
    labels = page.locator('[aria-invalid="true"]').evaluate_all("cells => cells.map(cell => cell.ariaLabel)")
    return [label.split(",")[0] for label in labels]


@pytest.mark.parametrize("minimize", [False, True])
def test_only_a_best_grid_solves_a_target_puzzle(open_page, minimize):
    board = Board.parse("1..." + "." * 12)
    grids = sorted(completions(board), key=score_of, reverse=minimize)
    worst, best = grids[0], grids[-1]
    page = open_page(play(board, minimize=minimize))
    assert status_of(page) == f"Score 6 Best {score_of(best)} 15 cells to fill"
    assert fill(page, worst.cells) == ["complete"]
    assert f"Score {score_of(worst)} " in status_of(page)
    assert f" {abs(score_of(best) - score_of(worst))} away" in status_of(page)
    assert fill(page, best.cells) == ["solved"]


def test_a_board_with_one_completion_has_no_score(open_page):
    board = Board.parse("12343412214.....")
    page = open_page(play(board))
    assert status_of(page) == "5 cells to fill"
    assert fill(page, solve(board).grid.cells) == ["solved"]


def test_a_score_that_is_not_proved_best_solves_nothing(open_page, monkeypatch):
    result = solve(EMPTY_FOUR)
    result.status = Status.FEASIBLE
    monkeypatch.setattr(entries, "solve_within", lambda *_: result)
    page = open_page(play(EMPTY_FOUR))
    assert fill(page, result.grid.cells) == ["complete"]
    assert f"Best known {result.score}" in status_of(page)


def test_decimals_add_up_exactly_and_a_forbidden_digit_breaks_a_rule(open_page):
    values = [[[0, 0, 0, 0] for _ in range(4)] for _ in range(4)]
    values[0][0] = [0.1, -0.05, 0, float("-inf")]
    values[0][1] = [0, 0.2, 0, 0]
    page = open_page(play(EMPTY_FOUR, weights=values))
    enter(page, "r1c1", "2")
    assert status_of(page).startswith("Score -0.05 Best 0.3 ")
    enter(page, "r1c1", "4")
    assert invalid_cells(page) == ["r1c1"]
    assert fill(page, next(grid.cells for grid in all_small_grids() if grid[0][:2] == (1, 2))) == ["solved"]
    assert status_of(page).startswith("Score 0.3 ")


def test_every_rule_accepts_a_square_that_keeps_it_and_no_other(open_page):
    random = Random(1)
    boards = [board_under(sample) for sample in MEANINGS]
    page = open_page(play(boards, weights="flat", jobs=1))
    squares_to_type, expected_states = [], {}
    for sample in MEANINGS:
        keeping = {tuple(square.digits) for square in squares_under(sample)}
        breaking = {tuple(square.digits) for square in squares_for(sample)} - keeping
        squares = [random.choice(sorted(some)) for some in (keeping, breaking) if some]
        squares_to_type.append(list(map(list, squares)))
        expected_states[sample] = ["solved" if square in keeping else "playing" for square in squares]
    states = page.evaluate(TYPE_INTO_EACH_PUZZLE, squares_to_type)
    assert dict(zip(MEANINGS, states, strict=True)) == expected_states


def test_cells_show_a_broken_rule_before_all_its_cells_are_filled(open_page):
    rules = ["sum 6 r1c1 r2c5 r3c9", "between r5c1-r5c4"]
    page = open_page(play(Board.empty(rules=rules), weights="flat"))
    enter(page, "r1c1", "4")
    enter(page, "r5c2", "8")
    assert invalid_cells(page) == []
    enter(page, "r1c1", "5")
    enter(page, "r5c2", "9")
    enter(page, "r9c7", "1")
    enter(page, "r8c8", "1")
    enter(page, "r7c9", "2")
    assert invalid_cells(page) == ["r1c1", "r5c2", "r8c8", "r9c7"]
    assert page.locator("li.broken").count() == 3


def test_the_keyboard_moves_writes_pencils_erases_and_undoes(open_page):
    page = open_page(play(SMALL_TARGET))
    for key, name, text in [
        ("2", "r2c3", "2"),  # The first blank is chosen at the start.
        ("5", "r2c3", "2"),
        ("ArrowUp", "r1c3", "3"),
        ("1", "r1c3", "3"),  # A clue stays.
        ("ArrowUp", "r4c3", ""),
        ("Space", "r4c3", ""),
        ("4", "r4c3", "4"),
        ("1", "r4c3", "1 4"),
        ("4", "r4c3", "1"),
        ("Delete", "r4c3", ""),
        ("Control+z", "r4c3", "1"),
        ("Control+z", "r4c3", "1 4"),
    ]:
        page.keyboard.press(key)
        assert page.locator(f'[aria-selected="true"][aria-label^="{name},"]').text_content() == text, key
    assert status_of(page).endswith("9 cells to fill")


def test_a_large_board_takes_two_figures_or_a_letter(open_page):
    grid = shuffled_grid(16, Random(1))
    page = open_page(play(grid.with_clue(0, 0, 0)))
    for keys, text in [("10", "10"), ("g", "16"), ("17", "7"), ("12", "12")]:
        enter(page, "r1c1", keys)
        assert cell(page, "r1c1").text_content() == text
    page.keyboard.press("Control+z")
    assert cell(page, "r1c1").text_content() == "7"


def test_a_phone_plays_by_touch_even_if_its_storage_is_blocked(open_page, browser):
    page = browser.new_page(**PHONE)
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error('blocked') }})")
    open_page(play(CONTEST, title="Week" * 20), page)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    blank = page.locator('[aria-readonly="false"]').last
    blank.tap()
    for name, text in [("7", "7"), ("Restart", ""), ("Undo", "7"), ("Erase", ""), ("Pencil", ""), ("3", "3")]:
        page.get_by_role("button", name=name, exact=True).tap()
        assert blank.text_content() == text, name
    assert "pencil marks 3" in blank.get_attribute("aria-label")
    assert page.get_by_text("won't keep your entries").is_visible()


def test_each_board_keeps_its_own_entries_over_a_reload(open_page):
    page = open_page(play([SMALL_TARGET, SMALL_TARGET]))
    enter(page, "r4c4", "1")
    page.get_by_label("Next puzzle").click()
    assert cell(page, "r4c4").text_content() == ""
    enter(page, "r4c4", " 23")
    page.reload()
    assert cell(page, "r4c4").text_content() == "2 3"
    page.get_by_label("Previous puzzle").click()
    page.keyboard.press("Space")  # The button that was clicked must not take this key.
    assert page.locator("#pencil").get_attribute("aria-pressed") == "true"
    assert cell(page, "r4c4").text_content() == "1"
    open_page(play(EMPTY_FOUR))
    assert cell(page, "r4c4").text_content() == ""


def test_the_board_stays_in_view_beside_a_long_list_of_rules(open_page):
    rules = [f"where r1c1 < {limit}" for limit in range(5, 45)]
    page = open_page(play(SMALL_TARGET, rules=rules))
    page.locator("li").last.scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 0
    assert page.get_by_role("grid").bounding_box()["y"] >= 0


def test_a_user_s_text_stays_text(open_page):
    text = "</script><!--<img src=x> $title &amp; 第三"
    record = {"board": "." * 16, "title": text, "rules": [f'where r1c1 > 1, "{text}"']}
    page = open_page(play([json.dumps(record), EMPTY_FOUR], title=text, author=text))
    assert page.title() == text
    assert page.locator("h1, #byline, li").filter(has_text=text).count() == 3
    assert page.locator("img").count() == 0


def test_jupyter_gets_the_page_in_a_frame(open_page):
    frame = open_page(play(SMALL_TARGET, title='"Week" 1')._repr_html_()).frame_locator("iframe")
    cell(frame, "r4c4").click()
    cell(frame, "r4c4").press("3")
    assert cell(frame, "r4c4").text_content() == "3"
    assert frame.locator("h1").text_content() == '"Week" 1'


@pytest.mark.parametrize("per_page", [1, 4, 30])
def test_a_board_with_many_rules_keeps_its_grid_and_its_rules_in_print(open_page, per_page):
    sentences = [f"This is the long sentence of rule number {number}." for number in range(70)]
    rules = [f'where r1c1 < {5 + number}, "{sentence}"' for number, sentence in enumerate(sentences)]
    boards = [Board.empty(4, rules=rules[:rule_count]) for rule_count in (70, 6)]
    boards += [SMALL_TARGET] * (per_page - len(boards))
    page = open_page(render_booklet(boards, per_page=per_page, weights="flat", title="Week 1 " * 100, jobs=1))
    page.emulate_media(media="print")
    shares_of_height = page.locator("figure").evaluate_all(
        "figures => figures.map(figure => figure.querySelector('svg').clientHeight / figure.clientHeight)"
    )
    overflows = page.locator("figure").evaluate_all(
        "all => all.some(one => one.scrollHeight > one.clientHeight)"
    )
    printed_text = page.inner_text("body")
    pdf = page.pdf(format="Letter")
    page.emulate_media(media="screen")
    assert min(shares_of_height) > 0.5 and not overflows
    assert all(sentence in printed_text for sentence in sentences)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == page.locator("footer").count()
