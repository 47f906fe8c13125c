"""The README and the manual do what they say. In an example's output, `...` stands for any text."""

import doctest
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import baseline
import cpmodel
from cpmodel.cli.main import COMMANDS
from cpmodel.game.rules.parsing import USAGES
from cpmodel.techniques.catalogue import TECHNIQUES, grade_of
from tests.samples import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = ROOT / "docs" / "commands.md"

needs_bash = pytest.mark.skipif(sys.platform == "win32", reason="the examples are written for bash")


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def table(page, corner):
    """The rows of the table whose first heading is `corner`, each by its headings."""
    headings, _, *rows = (
        [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        for line in re.search(rf"^\| {corner} \|.*\n(\|.*\n)+", text_of(page), re.MULTILINE)[0].splitlines()
    )
    return [dict(zip(headings, row, strict=True)) for row in rows]


def pages_with(language):
    chosen = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.stem)


@pytest.fixture
def checkout(folder):
    shutil.copytree(ROOT / "examples", folder / "examples")


def shell(line):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.check_output(
        ["bash", "-o", "pipefail", "-c", line],
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | {"PATH": path, "PYTHONPATH": str(ROOT)},
    )


@needs_bash
@pages_with("console")
def test_commands_print_what_is_shown(page, checkout):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        line, shown = example.split("\n", 1)
        printed = shell(line)
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"{line}\n{printed}"


def test_the_tutorial_shows_the_puzzle_that_it_sets():
    added_rules = re.findall(r'echo "(.*)" >> monday.txt', text_of(ROOT / "docs" / "tutorial.md"))
    [board] = cpmodel.read_boards(ROOT / "examples" / "draft.txt", rules=added_rules)
    assert text_of(ROOT / "docs" / "tutorial.svg") == cpmodel.render(board, weights="flat")


@pages_with("pycon")
def test_python_gives_what_is_shown(page, checkout):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted and not outcome.failed


@needs_bash
def test_the_readme_installs_what_exists_and_its_first_command_solves(checkout):
    """Installing and testing are left to .ci/run, which must do them as the README does."""
    solving, testing, notebooks = (
        block.replace(".venv/bin/", "").strip().split(" && ") for block in blocks(README, "sh")
    )
    assert "score 2887, bound 2887 (optimal)" in shell(solving[-1])
    assert f"{testing[-1]}\n" in text_of(ROOT / ".ci" / "run")
    assert (ROOT / notebooks[-1].split()[-1]).is_dir()
    extras = tomllib.loads(text_of(ROOT / "pyproject.toml"))["project"]["optional-dependencies"]
    assert set(re.findall(r'"\.\[(\w+)]"', "".join(map(text_of, PAGES)))) == set(extras)


def test_every_dialect_shown_is_the_same_board():
    for row in table(ROOT / "docs" / "formats.md", "dialect"):
        text = row["example"].strip("`").replace("⏎", "\n").replace("⇥", "\t").replace("\\|", "|")
        assert cpmodel.Board.parse(text).line == "1.3...1.2....3.1", row["dialect"]


def test_each_family_s_picture_is_a_puzzle_with_one_completion():
    page = text_of(ROOT / "docs" / "rules.md")
    assert all(f"`{name}" in page for name in USAGES)
    for line in text_of(ROOT / "examples" / "rules.jsonl").splitlines():
        board, picture = cpmodel.Board.parse(line), f"rules/{json.loads(line)['name']}.svg"
        assert cpmodel.count(board).count == 1 and picture in page
        assert text_of(ROOT / "docs" / picture) == cpmodel.render(board, weights="flat")


def test_each_technique_stands_under_its_grade_with_its_rating():
    shown = {
        (row["grade"], name.strip().removeprefix("and ").lower(), float(rating))
        for row in table(ROOT / "docs" / "puzzles.md", "grade")
        for name, rating in re.findall(r"([A-Za-z -]+(?:\+1)?) (\d+\.\d)", ";".join(row.values()))
    }
    assert shown == {
        (f"`{grade_of(technique.rating)}`", technique.name.lower(), technique.rating)
        for technique in TECHNIQUES
    }


def flags(text):
    return set(re.findall(r"--[a-z][a-z-]+", text))


def shared_options():
    """By group. A row that names no group goes on with the one above."""
    groups, name = {}, None
    for row in table(REFERENCE, "group"):
        name = row["group"] or name
        groups.setdefault(name, set()).update(flags(row["option"]))
    return groups


def rows_of_commands():
    return {re.search(r"\w+", row.pop("command"))[0]: row for row in table(REFERENCE, "command")}


def offered_options(help_text):
    return set(re.findall(r"^  (?:-\w[^,\n]*, )?(--[a-z-]+)", help_text, re.MULTILINE)) - {"--help"}


def test_the_table_of_shared_options_has_a_row_for_each_command():
    assert list(rows_of_commands()) == list(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_just_the_formats_and_the_shared_options_of_its_row(cli, name):
    """A cell ticks its whole group, or names a part of it. Every command has a group with no column."""
    row, help_text = rows_of_commands()[name], cli(name, "--help").out
    formats = re.findall(r"\w+", row.pop("`--format`"))
    assert f"--format {{{','.join(formats)}}}" in help_text
    assert re.findall(r"^  --format \S+\s+default: (\w+)", help_text, re.MULTILINE) in ([], formats[:1])
    for group, options in shared_options().items():
        cell = row.pop(group, "✓")
        assert offered_options(help_text) & options == (options if cell == "✓" else flags(cell)), group
    assert not row


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_s_section_has_all_its_own_options_and_none_that_it_lacks(cli, name):
    section = text_of(REFERENCE).split(f"\n## {name}\n")[1].split("\n## ")[0]
    named = flags(re.sub("`glpsol .*?`", "", section))  # Those are another program's options.
    offered = offered_options(cli(name, "--help").out)
    assert offered.difference(*shared_options().values()) <= named <= offered


@pytest.mark.parametrize(
    "line",
    [
        "solve",
        "count --best --scores",
        "count --estimate",
        "candidates --counts",
        "rate --steps",
        "hint",
        "review",
        "bounds",
        "explain --repair",
    ],
)
def test_the_formats_name_each_key_of_a_board_s_record(cli, line):
    rows = {row["command"].strip("`"): row for row in table(ROOT / "docs" / "formats.md", "command")}
    named = re.findall(r"`(\w+)", rows[line.split()[0]]["further keys"])
    record = json.loads(cli(*line.split(), "--format", "json", stdin="1.3...1.2.......").out)
    assert set(record) - set(named) == {"index", "board"}


@pytest.mark.parametrize(
    "thing", [getattr(package, name) for package in (cpmodel, baseline) for name in package.__all__]
)
def test_help_is_enough_to_use_a_public_name(thing):
    text = thing.__doc__
    if inspect.isfunction(thing):
        signature = inspect.signature(thing)
        assert re.findall(r"^ +([a-z_]+): ", text, re.M) == list(signature.parameters)
        assert "Raises:" in text and ("Returns:" in text) == (str(signature.return_annotation) != "None")
        return
    assert all(f" {field}: " in text for field in inspect.get_annotations(thing))
    for name, member in vars(thing).items():
        member = getattr(member, "fget", None) or getattr(member, "__func__", member)
        if inspect.isfunction(member) and not name.startswith("_"):
            assert all(
                word in member.__doc__ for word in ["", *list(inspect.signature(member).parameters)[1:]]
            )


def test_the_reference_has_every_public_name():
    named = set(re.findall(r"`(\w+)", text_of(ROOT / "docs" / "python.md")))
    assert {*cpmodel.__all__, *baseline.__all__} <= named


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", re.sub("[?']", "", text_of(target).lower()), re.MULTILINE)
            assert anchor in [heading.replace(" ", "-") for heading in headings], anchor
