"""Compiling with Numba: the operations on bits, and the cache on disk."""

import os
import subprocess
import sys

import numba
import pytest
from hypothesis import example, given, strategies

from cpmodel.search import jit
from cpmodel.search.bits import WORD_BITS, bit_count, bit_indexes, highest_bit_index, lowest_bit_index

WITH_NO_CACHE_FOLDER = """
from numba.core import caching
caching.CacheImpl._locator_classes = []

import cpmodel
from cpmodel.search.classic.compiled_search import CompiledClassicSearch
from cpmodel.search.query import Query

clashing_clues = cpmodel.Board.parse("11" + "." * 14)
print(CompiledClassicSearch(Query(clashing_clues, 1)).is_over)
"""


def describe_bits(bits):
    sum_of_indexes = 0
    for index in bit_indexes(bits):
        sum_of_indexes += index
    return bit_count(bits), lowest_bit_index(bits), highest_bit_index(bits), sum_of_indexes


compiled_describe_bits = numba.njit(describe_bits)


@given(strategies.sets(strategies.integers(0, WORD_BITS - 1), min_size=1))
@example({0, WORD_BITS - 1})
def test_the_operations_on_bits_mean_the_same_in_both_forms(indexes):
    bits = sum(1 << index for index in indexes)
    expected = len(indexes), min(indexes), max(indexes), sum(indexes)
    assert describe_bits(bits) == expected
    assert compiled_describe_bits(bits) == expected


def test_the_kernel_works_with_no_folder_for_its_cache():
    env = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA")}
    output = subprocess.check_output([sys.executable, "-c", WITH_NO_CACHE_FOLDER], text=True, env=env)
    assert output == "True\n"


def doubled(number):
    return 2 * number


def runs_from_cache():
    """Call `doubled` as a new process would, check its answer, and return whether the cache had its code."""
    function = jit.compiled(doubled)
    assert function(3) == 6
    return bool(function.stats.cache_hits)


@pytest.fixture
def cache_folder(monkeypatch, tmp_path):
    """A folder of its own for Numba's cache, which holds the code of `doubled`."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert not runs_from_cache()
    return tmp_path


def test_a_damaged_cache_is_mended(cache_folder):
    [index_file] = cache_folder.rglob("*.nbi")
    [code_file] = cache_folder.rglob("*.nbc")
    for file, damage in [(index_file, b""), (index_file, b"\x80junk"), (code_file, b"")]:
        file.write_bytes(damage)
        assert not runs_from_cache()
        assert runs_from_cache()


def test_a_cache_that_cannot_be_written_loses_no_answer(cache_folder):
    [index_file] = cache_folder.rglob("*.nbi")
    index_file.unlink()
    index_file.mkdir()
    assert not runs_from_cache()


def test_cached_code_is_stale_once_the_sources_of_the_search_change(cache_folder, monkeypatch):
    assert runs_from_cache()
    monkeypatch.setattr(jit._ForgivingCache, "_sources", "another hash")
    assert not runs_from_cache()
