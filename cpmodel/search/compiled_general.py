"""The general kernel as Numba compiles it, on arrays in place of lists."""

from copy import copy
from functools import lru_cache
from typing import Any

import numpy
from numpy.typing import NDArray

from cpmodel.game.board import Board
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.search import general_kernel, jit
from cpmodel.search.general_kernel import DEPTH, Walk
from cpmodel.search.network import Network, network_of
from cpmodel.search.on_general import GeneralSearch
from cpmodel.search.slices import Query

Floats = NDArray[numpy.float64]

# An unsigned index needs no test for being negative, which saves a fifth of the time.
_OF_INDEXES = ("peer_spans", "cells", "pairs", "nodes", "arcs")

jit.make_compilable(general_kernel)
_advance, _probe = jit.compiled(general_kernel.advance), jit.compiled(general_kernel.probe)


@lru_cache(CACHED_RULESETS)
def _in_arrays(ruleset: RuleSet) -> Network:
    tables = network_of(ruleset)._asdict().items()
    return Network._make(numpy.array(own, "u4" if name in _OF_INDEXES else "i8") for name, own in tables)


class CompiledGeneralSearch(GeneralSearch):
    slice_ticks = 4_000_000
    page = 4096
    kernel = staticmethod(_advance)
    network = staticmethod(_in_arrays)

    @staticmethod
    def zeros(*shape: int, of_indexes: bool = False) -> Any:
        return numpy.zeros(shape, "u4" if of_indexes else "i8")

    @staticmethod
    def cells_of(grids: Any) -> bytes:
        return bytes(grids.astype(numpy.uint8).tobytes())

    def split(self) -> "CompiledGeneralSearch | None":
        """It gives away its bottom state, which holds the most work."""
        if self.walk.counters[DEPTH] < 2:
            return None
        other = copy(self)
        other.walk = Walk._make(map(copy, self.walk))
        other.walk.counters[DEPTH] = 1
        self.walk.counters[DEPTH] -= 1
        self.walk = self.walk._replace(stack=numpy.roll(self.walk.stack, -1, axis=0))  # type: ignore[arg-type]
        return other


def probes(board: Board, draws: Floats) -> Floats:
    """The logarithms of `general_kernel.probe`. `draws` has a row for each, and a column a cell."""
    search = CompiledGeneralSearch(Query(board, 1))
    logs = numpy.empty(len(draws))
    _probe(search.net, search.walk, draws, logs)  # type: ignore[arg-type]
    return logs
