"""Find repeated grids exactly, in little memory.

Grids are spread by a hash over *buckets*, which are temporary files, so that equal grids meet in one bucket.
At the end the buckets are searched one at a time. The hash only brings grids together: it is their cells that
are compared.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from math import ceil
from tempfile import SpooledTemporaryFile, gettempdir
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from cpmodel.writing.output import reporting_write_errors

# The hash reads a grid's cells as 64-bit words, and is the sum of word i × _MULTIPLIER ** i, modulo 2⁶⁴.
_HASH_BITS = 64
_BYTES_PER_WORD = 8
_MULTIPLIER = 0x9E3779B97F4A7C15  # This is 2⁶⁴ over the golden ratio, which spreads well.
# The highest bits of the hash, which are the best mixed, choose the bucket.
_BUCKET_BITS = 6
_BUCKET_COUNT = 2**_BUCKET_BITS
# A bucket stays in memory up to this size, so that a small check writes no file.
_BYTES_IN_MEMORY = 1 << 16


class Repeat(NamedTuple):
    """The grid with this `number`, on this `line`, is the same as the earlier grid numbered `original`."""

    number: int
    line: int
    original: int


class RepeatFinder:
    """Collects grids with `area` cells each, and then finds those that repeat. It must be closed."""

    def __init__(self, area: int) -> None:
        word_count = ceil(area / _BYTES_PER_WORD)
        self._record_type = numpy.dtype(
            [
                ("hash", numpy.uint64),
                ("number", numpy.int64),
                ("line", numpy.int64),
                ("cells", numpy.uint8, word_count * _BYTES_PER_WORD),  # Zeros fill up the last word.
            ]
        )
        self._powers = numpy.cumprod(numpy.full(word_count, _MULTIPLIER, numpy.uint64))
        self._buckets = [SpooledTemporaryFile(_BYTES_IN_MEMORY) for _ in range(_BUCKET_COUNT)]  # noqa: SIM115

    def close(self) -> None:
        """Remove the temporary files."""
        for bucket in self._buckets:
            # On a full disk, closing tries once more to write what is no longer needed.
            with suppress(OSError):
                bucket.close()

    def add(self, grids: NDArray[numpy.uint8], first_number: int, lines: NDArray[numpy.int64]) -> None:
        """Store consecutive grids, one in each row of `grids`, which are numbered from `first_number` on."""
        grid_count, area = grids.shape
        records = numpy.zeros(grid_count, self._record_type)
        records["cells"][:, :area] = grids
        records["hash"] = records["cells"].view(numpy.uint64) @ self._powers
        records["number"] = numpy.arange(first_number, first_number + grid_count)
        records["line"] = lines

        bucket_of_grid = (records["hash"] >> numpy.uint64(_HASH_BITS - _BUCKET_BITS)).astype(numpy.uint8)
        as_bytes = records.view(f"V{records.itemsize}")  # Each record is now one item of raw bytes.
        # The sort is stable, so a bucket has its grids in the order of their numbers.
        by_bucket = as_bytes.take(bucket_of_grid.argsort(kind="stable"))
        ends = numpy.bincount(bucket_of_grid, minlength=_BUCKET_COUNT).cumsum().tolist()
        with reporting_write_errors(gettempdir()):
            for bucket, (start, end) in zip(self._buckets, pairwise([0, *ends]), strict=True):
                bucket.write(by_bucket[start:end].data)

    def repeats(self) -> Iterator[Repeat]:
        """Yield each grid that is the same as an earlier one, in no particular order."""
        for bucket in self._buckets:
            with reporting_write_errors(gettempdir()):
                bucket.seek(0)
                records = numpy.frombuffer(bucket.read(), self._record_type)
            hashes = numpy.sort(records["hash"])
            repeated_hashes = hashes[1:][hashes[1:] == hashes[:-1]]
            suspects = records[numpy.isin(records["hash"], repeated_hashes)]

            first_number_of: dict[bytes, int] = {}
            for _hash, number, line, cells in suspects.tolist():
                original = first_number_of.setdefault(cells.tobytes(), number)
                if original != number:
                    yield Repeat(number, line, original)
