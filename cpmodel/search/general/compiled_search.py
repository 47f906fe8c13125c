"""The search on the general kernel as Numba compiles it, with arrays in place of lists."""

from collections.abc import Sequence
from copy import copy
from dataclasses import fields
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

import numpy
from numpy.typing import NDArray

from cpmodel.game.board import Board
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.search.general import kernel, propagators, state, sums
from cpmodel.search.general.network import Constraint, DigitSet, MddArc, Network, Pair, Part, Span
from cpmodel.search.general.network_builder import network_of
from cpmodel.search.general.python_search import GeneralSearch
from cpmodel.search.general.state import SearchState
from cpmodel.search.jit import compiled, make_compilable
from cpmodel.search.query import Query

Floats = NDArray[numpy.float64]

_NUMBER = numpy.int64
_INDEX = numpy.uint32  # An unsigned index needs no test for being negative, which saves a fifth of the time.

make_compilable(state)
make_compilable(propagators)
make_compilable(sums)
make_compilable(kernel, not_inlined=[kernel.propagate])  # It is large, and is called from several places.
_compiled_advance = compiled(kernel.advance)
_compiled_probe = compiled(kernel.probe)


class CompiledGeneralSearch(GeneralSearch):
    """A search on the compiled general kernel. It takes the same steps as its parent, and can be split."""

    work_per_slice = 4_000_000
    listed_grids_per_slice = 4096

    def split(self) -> "CompiledGeneralSearch | None":
        if self.state.counters.depth < 2:
            return None
        other = copy(self)
        other.state = SearchState._make(map(copy, self.state))
        other.state.counters.depth = 1
        for column in (self.state.stacked_masks, self.state.changed_cells, self.state.lost_digits):
            _drop_first_row(column)
        self.state.counters.depth -= 1
        return other

    _run_kernel = staticmethod(_compiled_advance)

    @staticmethod
    def _network_of(ruleset: RuleSet) -> Network:
        return _network_in_arrays(ruleset)

    @staticmethod
    def _new_numbers(length: int) -> Any:
        return numpy.zeros(length, _NUMBER)

    @staticmethod
    def _new_indexes(length: int) -> Any:
        return numpy.zeros(length, _INDEX)

    @staticmethod
    def _new_table(rows: int, columns: int) -> Any:
        return numpy.zeros((rows, columns), _NUMBER)

    @staticmethod
    def _new_records(record_class: type, length: int) -> Any:
        return numpy.zeros(length, _record_type(record_class, _NUMBER))

    @staticmethod
    def _to_bytes(grids: Any) -> bytes:
        return bytes(grids.astype(numpy.uint8).tobytes())


def run_probes(board: Board, draws: Floats) -> Floats:
    """Make random probes of a board, as `kernel.probe` explains, and return the logs of their weights.

    `draws` has a row for each probe, with a random number from 0 up to 1 for each cell.
    """
    search = CompiledGeneralSearch(Query(board, 1))
    log_weights = numpy.empty(len(draws))
    _compiled_probe(search.network, search.state, draws, log_weights)  # type: ignore[arg-type]
    return log_weights


def _drop_first_row(array: Any) -> None:
    array[:-1] = array[1:]


@lru_cache(CACHED_RULESETS)
def _network_in_arrays(ruleset: RuleSet) -> Network:
    """Return the network of a rule set, with an array in place of each list."""
    network = network_of(ruleset)
    return network._replace(
        cells=_array(network.cells, _INDEX),
        peer_spans=_record_array(network.peer_spans, Span, _INDEX),
        peer_words=_array(network.peer_words, _NUMBER),
        constraints=_record_array(network.constraints, Constraint, _NUMBER),
        watchers=_array(network.watchers, _NUMBER),
        pairs=_record_array(network.pairs, Pair, _INDEX),
        supports=_array(network.supports, _NUMBER).reshape(-1, network.size),  # It may have no rows.
        parts=_record_array(network.parts, Part, _NUMBER),
        digit_sets=_record_array(network.digit_sets, DigitSet, _NUMBER),
        nodes=_record_array(network.nodes, Span, _INDEX),
        arcs=_record_array(network.arcs, MddArc, _INDEX),
    )


def _array(values: Sequence[object], number_type: type) -> Any:
    return numpy.array(values, number_type)


def _record_array(rows: Sequence[object], record_class: type, number_type: type) -> Any:
    """Return an array of records that hold the same numbers as these instances of a dataclass."""
    values_of = attrgetter(*(field.name for field in fields(record_class)))
    return numpy.fromiter(map(values_of, rows), _record_type(record_class, number_type), len(rows))


@cache
def _record_type(record_class: type, number_type: type) -> numpy.dtype[Any]:
    """Return the type of a NumPy record that has the fields of a dataclass, as attributes."""
    columns = [(field.name, number_type) for field in fields(record_class)]
    return numpy.dtype((numpy.record, numpy.dtype(columns, align=True)))
