"""Compiling with Numba: the operations on bits, and the cache on disk."""

import ast
import os
import shutil
import subprocess
import sys

import numba
import pytest
from hypothesis import example, given, strategies
from numba.core.caching import IndexDataCacheFile

from cpmodel.search import jit
from cpmodel.search.bits import WORD_BITS, bit_count, bit_indexes, highest_bit_index, lowest_bit_index
from tests.samples import ROOT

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


def install(folder, factor, monkeypatch):
    """Put a kernel and its constant into a folder, as an installer would, and return the kernel's path."""
    (folder / "constants.py").write_text(f"FACTOR = {factor}\n")
    kernel = folder / "kernel.py"
    kernel.write_text("def scaled(number):\n    return FACTOR * number\n")
    monkeypatch.setattr(jit, "_SOURCES_DIGEST", jit._digest_of_sources(folder))
    return kernel


def run_installed(folder):
    """Return the installed kernel's answer for 1 in what is like a new process, and whether it was cached."""
    namespace = {"__name__": __name__}
    for file in (folder / "constants.py", folder / "kernel.py"):
        exec(compile(file.read_text(), str(file), "exec"), namespace)
    function = jit.compiled(namespace["scaled"])
    return function(1), bool(function.stats.cache_hits)


def test_a_changed_constant_in_another_file_makes_the_cache_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    os.utime(install(tmp_path, 2, monkeypatch), (0, 0))
    assert [run_installed(tmp_path) for _ in range(2)] == [(2, False), (2, True)]
    os.utime(install(tmp_path, 3, monkeypatch), (0, 0))
    assert [run_installed(tmp_path) for _ in range(2)] == [(3, False), (3, True)]


def test_a_run_that_ends_while_saving_after_a_reinstall_leaves_no_stale_code(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    os.utime(install(tmp_path, 2, monkeypatch), (0, 0))
    assert run_installed(tmp_path) == (2, False)
    kernel = install(tmp_path, 3, monkeypatch)
    kernel.write_text(kernel.read_text() + "\n")  # Numba itself notices this, and starts a new index.
    with monkeypatch.context() as cut_short:
        cut_short.setattr(IndexDataCacheFile, "_save_data", lambda *arguments: None)
        assert run_installed(tmp_path) == (3, False)
    assert run_installed(tmp_path) == (3, False)


def test_the_digest_covers_every_file_that_is_compiled_in(tmp_path):
    sources = shutil.copytree(
        ROOT / "cpmodel", tmp_path / "cpmodel", ignore=shutil.ignore_patterns("__pycache__")
    )
    digests = [jit._digest_of_sources(sources / "search")]
    assert digests == [jit._SOURCES_DIGEST]

    modules = ["cpmodel.search.classic.kernel", "cpmodel.search.general.kernel"]
    names_from_outside = set()
    for module in modules:  # The list grows by what each module imports.
        file = tmp_path / f"{module.replace('.', '/')}.py"
        source = file.read_text(encoding="utf-8")
        file.write_text(source + "# changed\n", encoding="utf-8")
        digests.append(jit._digest_of_sources(sources / "search"))
        for node in ast.walk(ast.parse(source)):
            if not (isinstance(node, ast.ImportFrom) and node.module.startswith("cpmodel.")):
                continue
            if not node.module.startswith("cpmodel.search"):
                names_from_outside |= {alias.name for alias in node.names}
            elif node.module not in ("cpmodel.search", *modules):
                modules.append(node.module)

    assert {"cpmodel.search.general.network", "cpmodel.search.bits", "cpmodel.search.jit"} <= set(modules)
    assert len(set(digests)) == len(digests)
    # Only Python uses these two, to build the arrays that it passes to the classic kernel.
    assert names_from_outside == {"RuleSet", "CACHED_RULESETS"}
