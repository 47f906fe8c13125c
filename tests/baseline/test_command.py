import pytest

from tests.samples import CLASH, CONTEST, EMPTY, lines, run_process


def run(*words, stdin=""):
    done = run_process("solve", *words, module="baseline", stdin=stdin)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("options", [[], ["--minimize"], ["--weights", "flat"]])
def test_it_prints_what_cpmodel_does(cli, options):
    text = f"{CONTEST}\n\n{lines(CLASH)}"
    assert run(*options, stdin=text)[:2] == cli("solve", *options, stdin=text)[:2]


def test_an_unproved_score_is_never_a_bare_number():
    status, out, _ = run("--order", "rows", "--time-limit", 0.2, stdin=lines(EMPTY))
    assert status == 3 and out.startswith((">=", "unknown"))


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no board"), ("1 2 3\n", "line 1"), (str(CONTEST)[:-18], "cut off")]
)
def test_bad_input(text, cause):
    status, out, err = run(stdin=text)
    assert (status, out) == (2, "") and cause in err
