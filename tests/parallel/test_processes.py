import multiprocessing
import os
import time

import pytest

from cpmodel import WorkerError
from cpmodel.parallel.processes import process_workers


def test_processes_make_the_same_puzzles_as_one_thread(cli):
    runs = [cli("puzzle", 200, "--size", 6, "--seed", 1, "--jobs", jobs) for jobs in (1, 2)]
    assert runs[0] == runs[1] and runs[0].status == 0


def test_leaving_stops_unfinished_work():
    before = set(multiprocessing.active_children())
    with process_workers(2) as workers:
        assert workers.executor.submit(os.getpid).result() != os.getpid()
        for future in [workers.executor.submit(time.sleep, 999) for _ in range(8)]:
            future.cancel()
    assert set(multiprocessing.active_children()) <= before


def test_a_killed_worker_is_named():
    with pytest.raises(WorkerError, match="worker process was killed"), process_workers(2) as workers:
        workers.executor.submit(os._exit, 1).result()
