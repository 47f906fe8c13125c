import multiprocessing
import os
import time

import pytest

from cpmodel import WorkerError
from cpmodel.parallel import processes
from cpmodel.parallel.processes import process_workers


def test_processes_make_the_same_puzzles_as_one_thread(cli, monkeypatch):
    pool_sizes = []

    def recorded_process_workers(jobs):
        pool_sizes.append(jobs)
        return process_workers(jobs)

    monkeypatch.setattr(processes, "process_workers", recorded_process_workers)
    on_one_thread = cli("puzzle", 200, "--size", 6, "--seed", 1, "--jobs", 1)
    on_processes = cli("puzzle", 200, "--size", 6, "--seed", 1, "--jobs", 2)
    assert pool_sizes == [2]
    assert on_one_thread.status == 0
    assert on_processes == on_one_thread


def test_leaving_stops_unfinished_work():
    earlier_children = set(multiprocessing.active_children())
    with process_workers(2) as workers:
        assert workers.executor.submit(os.getpid).result() != os.getpid()
        futures = [workers.executor.submit(time.sleep, 999) for _ in range(8)]
        # A caller that gives up cancels its futures, and the pool must survive that.
        for future in futures:
            future.cancel()
    assert set(multiprocessing.active_children()) <= earlier_children


def test_a_killed_worker_is_named():
    with pytest.raises(WorkerError, match="worker process was killed"), process_workers(2) as workers:
        workers.executor.submit(os._exit, 1).result()
