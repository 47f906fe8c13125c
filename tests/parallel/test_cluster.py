"""A real Dask cluster, on loopback."""

import json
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

BOARDS = [random_board(9, 20, Random(seed)) for seed in range(20)]


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=50
    )


def start_solving(cluster, client):
    Path("boards.txt").write_text(lines(*BOARDS) * 10)
    argv = command("solve", "boards.txt", "--scheduler", cluster.scheduler_address)
    child = subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
        assert child.poll() is None, "no work reached the cluster"
        time.sleep(0.02)
    return child, busy[0]


def test_rules_reach_the_workers():
    board = Board.empty(6, rules=["diagonal", "cage 3 r3c3 r3c4"])
    with local_cluster(1) as cluster:
        done = run_process(
            "solve", "--scheduler", cluster.scheduler_address, stdin=json.dumps(board.to_dict())
        )
    assert int(done.stdout) == solve(board).score != solve(Board.empty(6)).score


def test_a_lost_worker_loses_no_answer(folder):
    with local_cluster(2) as cluster, Client(cluster) as client:
        child, busy = start_solving(cluster, client)
        client.restart_workers([busy])
        assert child.communicate(timeout=100)[0].split() == [str(solve(board).score) for board in BOARDS] * 10

        on_cluster = ["--scheduler", cluster.scheduler_address]
        puzzles = ["puzzle", 3, "--seed", 1]
        assert run_process(*puzzles, *on_cluster).stdout == run_process(*puzzles).stdout != ""
        assert "3 agreed" in run_process("validate", "--random", 3, "--size", 6, *on_cluster).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
@pytest.mark.parametrize(
    ("words", "function"),
    [(f"count --limit {10**30}", "find_completions"), ("validate --time-limit 999", "fewest.py")],
)
def test_a_stopped_run_frees_the_workers(folder, words, function):
    with local_cluster(1) as cluster, Client(cluster) as client:
        Path("empty.txt").write_text(lines(EMPTY))
        argv = command(*words.split(), "empty.txt", "--scheduler", cluster.scheduler_address)
        with subprocess.Popen(argv) as child:
            while function not in str(client.call_stack()):
                assert child.poll() is None, "no work reached the cluster"
                time.sleep(0.05)
            child.send_signal(signal.SIGTERM)
        assert client.submit(abs, -1).result(timeout=30) == 1


def test_a_lost_scheduler_is_reported(folder):
    with local_cluster(1) as cluster, Client(cluster) as client:
        child, _ = start_solving(cluster, client)
    said = child.communicate(timeout=100)[1]
    assert child.returncode == 2 and "Dask cluster" in said and "Traceback" not in said


def test_an_unreachable_scheduler_is_named():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        done = run_process("count", "--scheduler", address, stdin=lines(CONTEST))
    assert done.returncode == 2 and address in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("name", ["solve", "bounds"])
def test_a_missing_extra_is_named(cli, monkeypatch, name):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, said = cli(name, "--scheduler", "tcp://127.0.0.1:1", stdin=lines(CONTEST))
    assert status == 2 and "dask extra" in said


def test_another_version_is_refused_and_equal_boards_each_run(folder):
    with local_cluster(1) as cluster, Client(cluster) as client:
        program = [sys.executable, "-S", "-c", f"print(1, file=open({str(folder / 'runs')!r}, 'a'))"]
        validate([CONTEST] * 4, program=program, executor=client.get_executor(), time_limit=60)
        assert Path("runs").read_text() == "1\n" * 4

        client.run(lambda: setattr(__import__("cpmodel"), "__version__", "0.9"))
        done = run_process("solve", "--scheduler", cluster.scheduler_address, stdin=lines(CONTEST))
    assert done.returncode == 2 and "has cpmodel 0.9" in done.stderr


def test_the_kernel_runs_on_a_worker():
    with local_cluster(1) as cluster, Client(cluster) as client:
        words = [
            "count",
            "--empty",
            "--size",
            6,
            "--estimate",
            "--seed",
            1,
            "--scheduler",
            cluster.scheduler_address,
        ]
        assert run_process(*words).stdout == "~2.8e7\n"
        assert all(client.run(lambda: "cpmodel.search.compiled_general" in sys.modules).values())
