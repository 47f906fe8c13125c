"""What only a real process shows: signals, pipes, terminals and a full disk."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from subprocess import PIPE

import pytest

from cpmodel import solve, write_grids
from tests.samples import CONTEST, EMPTY, command, lines, random_board, run_process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and devices")

HARD = random_board(25, 190, Random(1))  # its proof would take hours


def default_interrupt():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def wait_for(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


@pytest.mark.parametrize(
    ("words", "sent"),
    [
        ("solve huge.txt --certificate proofs", signal.SIGINT),
        ("solve huge.txt", signal.SIGTERM),
        ("bounds huge.txt", signal.SIGINT),
        ("candidates huge.txt", signal.SIGINT),
        ("count --empty --estimate", signal.SIGINT),  # while the kernel is compiled
        ("render huge.txt", signal.SIGINT),
        ("puzzle 9 --size 25 --jobs 1", signal.SIGINT),
        ("puzzle 9 --size 25 --jobs 2", signal.SIGINT),
        ("validate huge.txt --jobs 2", signal.SIGTERM),
        ("generate 900000 --bases 900000", signal.SIGINT),
        ("validate huge.txt --time-limit 999 -- sleep 999", signal.SIGINT),
    ],
)
def test_an_interrupt_leaves_the_old_file_and_nothing_else(folder, tmp_path_factory, words, sent):
    Path("huge.txt").write_text(lines(HARD) * 3)
    Path("out.txt").write_text("old")
    name, *rest = words.split()
    argv, env = command(name, "-o", "out.txt", *rest), os.environ | {"TMPDIR": str(folder)}
    env["NUMBA_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))
    with subprocess.Popen(argv, stderr=PIPE, text=True, env=env, preexec_fn=default_interrupt) as child:
        wait_for(lambda: len(os.listdir()) > 2)
        time.sleep(0.7)
        child.send_signal(sent)
        try:
            said = child.communicate(timeout=30)[1]
        finally:
            child.kill()
    assert child.returncode == 128 + sent and "Traceback" not in said
    assert sorted(os.listdir()) == ["huge.txt", "out.txt"] and Path("out.txt").read_text() == "old"


def test_an_interrupt_that_a_library_disguises_is_still_an_interrupt():
    """Ctrl-C while OR-Tools was loading came out as an ImportError."""
    code = """if True:
        import signal
        from cpmodel.cli import main
        def loading(words):
            try:
                signal.raise_signal(signal.SIGINT)
            finally:
                raise ImportError("initialization failed")
        main.main = loading
        main.run()"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, preexec_fn=default_interrupt)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(command("generate", 10**6), stdout=PIPE, stderr=PIPE) as child:
        child.stdout.readline()
        child.stdout.close()
        assert child.stderr.read() == b""
    assert child.returncode == 141


def test_a_full_disk_keeps_the_old_file(folder):
    import resource

    Path("out.txt").write_text("old")
    done = run_process(
        *("generate", 1000, "-o", "out.txt"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)),
    )
    assert done.returncode == 2 and "out.txt: can't write it" in done.stderr
    assert os.listdir() == ["out.txt"] and Path("out.txt").read_text() == "old"
    assert "No space left" in run_process("generate", 9, "-o", "/dev/full").stderr


def test_output_survives_a_console_that_is_not_utf8(folder):
    Path("数独.txt").write_text(lines(solve(CONTEST).grid))
    done = run_process("check", "数独.txt", "无.txt", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "1 grid, ok" in done.stdout and "can't read it" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "text", [f"{CONTEST}\n", lines(CONTEST), str(CONTEST).replace(" ", ",") + "\n"], ids=range(3)
)
def test_each_board_is_answered_while_the_input_stays_open(text):
    import select

    with subprocess.Popen(command("solve"), stdin=PIPE, stdout=PIPE, bufsize=0) as child:
        for _ in range(3):
            child.stdin.write(text.encode())
            assert select.select([child.stdout], [], [], 60)[0]
            assert int(child.stdout.readline()) == solve(CONTEST).score


def watch_a_terminal(text, until):
    """What `solve` shows there, if Ctrl-C comes as soon as `until` has appeared."""
    Path("in.txt").write_text(text)
    ours, theirs = os.openpty()
    argv, env, shown = command("solve", "in.txt"), os.environ | {"TERM": "xterm", "COLUMNS": "100"}, b""
    options = {"stdout": subprocess.DEVNULL, "stderr": theirs, "env": env, "preexec_fn": default_interrupt}
    with subprocess.Popen(argv, **options) as child, suppress(OSError):
        os.close(theirs)
        while until not in shown:
            shown += os.read(ours, 999)
        child.send_signal(signal.SIGINT)
        while piece := os.read(ours, 999):
            shown += piece
    os.close(ours)
    return child.returncode, shown.decode()


def test_a_terminal_gets_a_progress_bar(folder):
    assert "5000" in watch_a_terminal(lines(EMPTY) * 5000, b"boards")[1]


def test_a_long_solve_shows_its_gap_and_ctrl_c_says_how_far_it_came(folder):
    status, shown = watch_a_terminal(lines(HARD), b"gap")
    assert status == 130 and "stopped after 0 boards; one more was at score " in shown


def test_a_closed_terminal_stops_the_judged_program(folder):
    argv = command(
        "validate", "--random", 1, "--time-limit", 99, "--", "sh", "-c", "echo $$ > pid; exec sleep 99"
    )
    with subprocess.Popen(argv, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)) as child:
        wait_for(lambda: Path("pid").exists() and Path("pid").read_text())
        child.send_signal(signal.SIGHUP)
    assert child.returncode == 129 and not Path("/proc", Path("pid").read_text().strip()).exists()


def test_no_room_for_temporary_files(folder):
    import resource

    write_grids(100_000, "big.txt", format="line", seed=1)
    done = run_process(
        "check", "big.txt", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))
    )
    assert done.returncode == 2 and "can't write it" in done.stderr and "Traceback" not in done.stderr


def test_a_bug_does_not_end_as_a_fault_in_the_data():
    code = "from cpmodel.cli import main; main.main = lambda words: 1 / 0; main.run()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 70 and "ZeroDivisionError" in done.stderr and "Traceback" not in done.stderr


def test_ctrl_c_stops_the_baseline_in_python():
    code = """if True:
        import baseline.fewest, cpmodel
        search = baseline.search.ORDERS["fewest"]
        baseline.search.ORDERS["fewest"] = lambda *args: print(flush=True) or search(*args)
        cpmodel.validate([cpmodel.Board.empty()], time_limit=999)"""
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=PIPE, stderr=PIPE, preexec_fn=default_interrupt
    ) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        try:
            assert b"KeyboardInterrupt" in child.communicate(timeout=30)[1]
        finally:
            child.kill()
