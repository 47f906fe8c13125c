"""A real Dask cluster, on loopback. Starting one is slow, so some tests use theirs for several things."""

import json
import logging
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest
from distributed import Client, LocalCluster

from cpmodel import Board, solve, validate
from tests.samples import CONTEST, EMPTY, command, lines, random_board, run_process

pytestmark = pytest.mark.slow

BOARDS = [random_board(9, 20, Random(seed)) for seed in range(20)]
# The boards are solved this many times over, so that the run is still going when a test disturbs it.
COPIES = 10


@pytest.fixture
def deaf_address():
    """The address of a socket of our own that accepts no connection."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        host, port = deaf.getsockname()
        yield f"tcp://{host}:{port}"


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        silence_logs=logging.CRITICAL,
    )


def run_on(cluster, *words, stdin=""):
    return run_process(*words, "--scheduler", cluster.scheduler_address, stdin=stdin)


def wait_for(observe, child):
    """Return the first true value that `observe` gives. The child process must not end before that."""
    while True:
        observed = observe()
        if observed:
            return observed
        assert child.poll() is None, "no work reached the cluster"
        time.sleep(0.02)


def start_solving(cluster, client):
    """Start a long `solve`, and return its process and the address of a worker that is busy with it."""
    Path("boards.txt").write_text(lines(*BOARDS) * COPIES)
    argv = command("solve", "boards.txt", "--scheduler", cluster.scheduler_address)
    child = subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    busy_workers = wait_for(lambda: [worker for worker, tasks in client.processing().items() if tasks], child)
    return child, busy_workers[0]


def test_rules_reach_the_workers():
    board = Board.empty(6, rules=["diagonal", "cage 3 r3c3 r3c4"])
    score = solve(board).score
    assert score != solve(Board.empty(6)).score
    with local_cluster(1) as cluster:
        finished = run_on(cluster, "solve", stdin=json.dumps(board.to_dict()))
    assert int(finished.stdout) == score


def test_a_lost_worker_loses_no_answer_and_the_cluster_serves_other_commands(folder):
    with local_cluster(2) as cluster, Client(cluster) as client:
        child, busy_worker = start_solving(cluster, client)
        client.restart_workers([busy_worker])
        stdout, _ = child.communicate(timeout=100)
        assert stdout.split() == [str(solve(board).score) for board in BOARDS] * COPIES

        puzzles = run_on(cluster, "puzzle", 3, "--seed", 1).stdout
        assert puzzles != ""
        assert puzzles == run_process("puzzle", 3, "--seed", 1).stdout
        assert "3 agreed" in run_on(cluster, "validate", "--random", 3, "--size", 6).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
@pytest.mark.parametrize(
    ("endless_command", "name_on_stack"),
    [(f"count --limit {10**30}", "find_completions"), ("validate --time-limit 999", "fewest.py")],
)
def test_a_stopped_run_frees_the_workers(folder, endless_command, name_on_stack):
    with local_cluster(1) as cluster, Client(cluster) as client:
        Path("empty.txt").write_text(lines(EMPTY))
        argv = command(*endless_command.split(), "empty.txt", "--scheduler", cluster.scheduler_address)
        with subprocess.Popen(argv) as child:
            wait_for(lambda: name_on_stack in str(client.call_stack()), child)
            child.send_signal(signal.SIGTERM)
        # The cluster has one thread, so this can run only if the endless task has ended.
        assert client.submit(abs, -1).result(timeout=30) == 1


def test_a_lost_scheduler_is_reported(folder):
    with local_cluster(1) as cluster, Client(cluster) as client:
        child, _ = start_solving(cluster, client)
    _, stderr = child.communicate(timeout=100)
    assert child.returncode == 2
    assert "Dask cluster" in stderr
    assert "Traceback" not in stderr


def test_an_unreachable_scheduler_is_named(deaf_address):
    finished = run_process("count", "--scheduler", deaf_address, stdin=lines(CONTEST))
    assert finished.returncode == 2
    assert deaf_address in finished.stderr
    assert "Traceback" not in finished.stderr


@pytest.mark.parametrize("command_name", ["solve", "bounds"])
def test_a_missing_extra_is_named(cli, monkeypatch, deaf_address, command_name):
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = cli(command_name, "--scheduler", deaf_address, stdin=lines(CONTEST))
    assert run.status == 2
    assert "dask extra" in run.err


def test_equal_boards_each_run_and_another_version_is_refused(folder):
    with local_cluster(1) as cluster, Client(cluster) as client:
        log = folder / "runs"
        program = [sys.executable, "-S", "-c", f"print('ran', file=open({str(log)!r}, 'a'))"]
        validate([CONTEST] * 4, program=program, executor=client.get_executor(), time_limit=60)
        assert log.read_text() == "ran\n" * 4

        client.run(lambda: setattr(__import__("cpmodel"), "__version__", "0.9"))
        finished = run_on(cluster, "solve", stdin=lines(CONTEST))
    assert finished.returncode == 2
    assert "has cpmodel 0.9" in finished.stderr


def test_the_kernel_runs_on_a_worker():
    with local_cluster(1) as cluster, Client(cluster) as client:
        finished = run_on(cluster, "count", "--empty", "--size", 6, "--estimate", "--seed", 1)
        assert finished.stdout == "~2.8e7\n"
        has_kernel_by_worker = client.run(lambda: "cpmodel.search.general.compiled_search" in sys.modules)
        assert list(has_kernel_by_worker.values()) == [True]
