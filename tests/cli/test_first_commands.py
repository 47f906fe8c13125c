"""What a newcomer types first."""

import os
import shlex
import subprocess
import sys

import pytest

from cpmodel import solve
from cpmodel.cli.main import COMMANDS
from cpmodel.game.rules.families import FAMILIES
from tests.samples import CONTEST, command, lines


def test_the_bare_name_and_help_list_the_commands(cli):
    bare, helped = cli(), cli("help")
    assert (bare.status, helped.status) == (2, 0)
    assert all(f"\n  {name} " in text for name in COMMANDS for text in (bare.err, helped.out))


def test_help_on_a_command_and_on_rules(cli):
    assert cli("help", "count") == cli("count", "--help")
    assert all(f"\n  {name}" in cli("help", "rules").out for name in FAMILIES)


def test_the_examples_in_the_help_on_rules_work(cli):
    examples = [line for line in cli("help", "rules").out.splitlines() if line.startswith("  cpmodel count")]
    assert [cli(*shlex.split(line)[1:]).status for line in examples] == [0]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("puzzle 1 --dificulty hard", "there is no option --dificulty; did you mean --difficulty?"),
        ("solve --minimise=1", "there is no option --minimise; did you mean --minimize?"),
        ("solve --zebra", "there is no option --zebra; `cpmodel solve --help` lists the options"),
        ("slove", "'slove' is not a command; did you mean solve?"),
        ("help cuont", "'cuont' is not a command; did you mean count?"),
        ("solve --rule thermo r1c1 r1c2 --empty", "put the whole rule in quotes: --rule 'thermo r1c1 r1c2'"),
        ("puzzle 1 --rule diagonal up", "put the whole rule in quotes: --rule 'diagonal up'"),
        ("solve --maximize", "there is no option --maximize; the highest score is the default"),
        ("--format pretty solve", "there is no option --format; put the command before its options"),
        ("validate python -c 1", "there is no option -c; put -- before your program and its options"),
        ("play", "'play' is not a command; `cpmodel render FILE --format play` makes a page to play in"),
        ("puzzle", "the following arguments are required: N; `cpmodel puzzle --help` lists the options"),
        (
            "count --rules diagonal",
            "there is no file 'diagonal'; --rules takes a file, and --rule takes a rule",
        ),
        (
            "solve --objective -r1c1",
            "an objective that starts with a minus needs an equals sign: --objective=-r1c1",
        ),
        (
            "solve --empty --objective r1c1 + r2c2",
            "--empty stands in place of a file, but '+' is given too; "
            "if that belongs to a rule or an objective, put the whole of it in quotes",
        ),
        ("count --rule boxes 2x3", "put the whole rule in quotes: --rule 'boxes 2x3'"),
    ],
)
def test_a_slip_gets_one_short_line(cli, words, message):
    assert cli(*words.split()) == (2, "", f"cpmodel: {message}\n")


def test_a_whole_rule_may_be_followed_by_an_argument(cli):
    assert cli("puzzle", "--size", 4, "--rule", "diagonal", 1).status == 0


def test_a_repeated_variant_is_a_mixture(cli):
    options = ["puzzle", 1, "--size", 6, "--seed", 1, "--variant"]
    assert cli(*options, "thermo", "--variant", "arrow") == cli(*options, "thermo,arrow")


def test_an_output_named_as_csv_gets_a_note_unless_the_format_is_given(cli, folder):
    assert "--format csv" in cli("count", CONTEST.line, "-o", "counts.csv").err
    assert cli("count", CONTEST.line, "-o", "counts.csv", "--format", "count").err == ""


def test_a_board_may_be_an_argument(cli):
    assert cli("solve", CONTEST.line, CONTEST.line).out == f"{solve(CONTEST).score}\n" * 2
    assert cli("count", ".Shape~4x4.~R1C1_1").out == "72\n"
    assert "has 80 cells" in cli("solve", CONTEST.line[1:]).err
    assert "15" in cli("solve", "1.3...1.2....3.").err
    assert "can't read it" in cli("solve", "absent.txt").err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("options", [[], ["--format", "score"]])
def test_a_terminal_is_told_of_waiting_and_of_the_grid(options):
    ours, theirs = os.openpty()
    os.write(ours, lines(CONTEST).encode() + b"\x04")  # That last character is Ctrl-D.
    said = subprocess.run(
        command("solve", *options), stdin=theirs, stdout=theirs, stderr=subprocess.PIPE, text=True, timeout=60
    ).stderr
    os.close(ours)
    os.close(theirs)
    assert "waiting for a board" in said
    assert ("--format pretty" in said) == (not options)


def test_a_pipe_gets_no_such_notes(cli):
    assert cli("solve", stdin=lines(CONTEST)).err == ""
