import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, strategies

from cpmodel.parallel.ordered import flattened, in_batches, map_batches
from cpmodel.parallel.workers import Workers


def slow_negative(number):
    time.sleep(number % 3 / 2000)
    return -number


@given(strategies.lists(strategies.lists(strategies.integers(0, 99), max_size=60)), strategies.booleans())
def test_answers_keep_their_order_around_a_shortcut(batches, brings_executor):
    def shortcut(batch):
        return [-number if number % 2 else None for number in batch]

    with ThreadPoolExecutor(3) as pool:
        runs = map_batches(slow_negative, batches, Workers(2, pool if brings_executor else None), shortcut)
        assert list(flattened(runs)) == [-number for batch in batches for number in batch]


def test_items_before_a_fault_still_get_their_answers():
    def items():
        yield from range(5)
        raise ValueError("damaged")

    answers = []
    with pytest.raises(ValueError, match="damaged"):
        answers.extend(flattened(map_batches(slow_negative, in_batches(items()), Workers(2))))
    assert answers == [0, -1, -2, -3, -4]


def test_the_work_in_flight_is_bounded():
    started = []
    runs = map_batches(started.append, [range(10_000)], Workers(2))
    next(runs)
    time.sleep(0.05)
    runs.close()
    assert len(started) <= Workers(2).window + 1
