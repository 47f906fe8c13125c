import os
import sys
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, strategies

from cpmodel import WriteError, render, solve
from cpmodel.writing.bulk import GridText
from cpmodel.writing.output import open_output
from cpmodel.writing.pretty import result_text, wants_colour
from tests.samples import BOXES, CLASH, CONTEST, shuffled_grid

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and devices")


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}" + tag))


def test_a_picture_has_the_grid_the_clues_and_the_score():
    result = solve(CONTEST)
    *digits, caption = (element.text for element in elements(render(result), "text"))
    assert "".join(digits) == result.grid.line and f"score {result.score}" in caption
    assert len(elements(render(result), "circle")) == CONTEST.clue_count
    assert (result._repr_svg_(), CONTEST._repr_svg_()) == (render(result), render(CONTEST))
    assert "no completion" in render(solve(CLASH))


@given(strategies.text(strategies.characters(codec=None)) | strategies.just("</text><script>&amp;]]>"))
def test_a_title_stays_text(title):
    svg = render(CONTEST, title=title).encode()
    assert {element.tag.split("}")[1] for element in ElementTree.fromstring(svg).iter()} == {
        *("svg", "title", "g", "rect", "circle", "path", "text")
    }
    if title and title.isprintable():
        assert elements(svg, "title")[0].text == title


@pytest.mark.parametrize("size", BOXES)
def test_text_in_bulk_is_the_text_of_each_grid(size):
    grids = [shuffled_grid(size, Random(seed)) for seed in range(3)]
    geometry, cells = grids[0].geometry, b"".join(grid.cells for grid in grids)
    assert (
        GridText(geometry, cells, "grid").relabelled(b"", b"", 2).decode() == f"\n{grids[0]}\n\n{grids[1]}\n"
    )
    assert GridText(geometry, cells, "line").relabelled(b"", b"", 3).decode().split() == [
        g.line for g in grids
    ]


def test_colour_is_for_terminals_that_want_it(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert wants_colour(True) and not wants_colour(False)
    assert "\x1b[" in result_text("", solve(CONTEST), True)
    monkeypatch.setenv("NO_COLOR", "1")
    assert not wants_colour(True)


def test_a_failed_write_leaves_the_old_file_and_no_other(folder):
    Path("out.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), open_output("out.txt") as output:
        output.write(b"half")
        raise KeyboardInterrupt
    assert os.listdir() == ["out.txt"] and Path("out.txt").read_text() == "old"


@posix_only
def test_a_link_is_written_through_and_the_mode_is_kept(folder):
    Path("real.txt").touch(0o600)
    os.symlink("real.txt", "link.txt")
    with open_output("link.txt") as output:
        output.write(b"new")
    assert os.path.islink("link.txt") and Path("real.txt").read_text() == "new"
    assert os.stat("real.txt").st_mode & 0o777 == 0o600


@posix_only
def test_a_named_pipe_is_written_to_and_not_replaced(folder):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    with open_output("pipe") as output:
        output.write(b"new")
    assert os.read(reader, 9) == b"new" and Path("pipe").is_fifo()
    os.close(reader)


@pytest.mark.parametrize("path", ["missing/out.txt", "."])
def test_an_unwritable_path_fails_before_the_work(folder, path):
    with pytest.raises(WriteError, match="can't write"), open_output(path):
        pytest.fail("the work began")
