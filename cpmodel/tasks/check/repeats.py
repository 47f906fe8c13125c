"""Find repeated grids exactly, in little memory.

Grids are spread by a hash over temporary files, so that equal ones meet in one file. The hash only brings
them together: it is their cells that are compared.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from tempfile import SpooledTemporaryFile, gettempdir

import numpy
from numpy.typing import NDArray

from cpmodel.writing.output import reporting_write_errors

_MULTIPLIER = 0x9E3779B97F4A7C15  # 2⁶⁴ over the golden ratio, which spreads well
_BUCKET_BITS = 6
_BYTES_IN_MEMORY = 1 << 16  # of each bucket


class Repeats:
    def __init__(self, area: int) -> None:
        words = -(-area // 8)
        self._record = numpy.dtype(
            [("hash", "u8"), ("number", "i8"), ("line", "i8"), ("cells", "u1", 8 * words)]
        )
        self._multipliers = numpy.cumprod(numpy.full(words, _MULTIPLIER, numpy.uint64))
        self._buckets = [SpooledTemporaryFile(_BYTES_IN_MEMORY) for _ in range(1 << _BUCKET_BITS)]  # noqa: SIM115

    def close(self) -> None:
        for bucket in self._buckets:
            # On a full disk, closing tries once more to write what is no longer needed.
            with suppress(OSError):
                bucket.close()

    def add(self, grids: NDArray[numpy.uint8], first_number: int, lines: NDArray[numpy.int64]) -> None:
        records = numpy.zeros(len(grids), self._record)
        records["cells"][:, : grids.shape[1]] = grids
        records["hash"] = records["cells"].view(numpy.uint64) @ self._multipliers
        records["number"] = numpy.arange(first_number, first_number + len(grids))
        records["line"] = lines
        buckets = (records["hash"] >> numpy.uint64(64 - _BUCKET_BITS)).astype(numpy.uint8)
        in_order = records.view(f"V{records.itemsize}").take(buckets.argsort(kind="stable"))
        ends = numpy.bincount(buckets, minlength=len(self._buckets)).cumsum().tolist()
        with reporting_write_errors(gettempdir()):
            for bucket, (start, end) in zip(self._buckets, pairwise([0, *ends]), strict=True):
                bucket.write(in_order[start:end].data)

    def found(self) -> Iterator[tuple[int, int, int]]:
        """For each repeat, in no order: its number and line, and the number of the grid that it repeats."""
        for bucket in self._buckets:
            with reporting_write_errors(gettempdir()):
                bucket.seek(0)
                records = numpy.frombuffer(bucket.read(), self._record)
            hashes = numpy.sort(records["hash"])
            shared = hashes[1:][hashes[1:] == hashes[:-1]]
            originals: dict[bytes, int] = {}
            for _, number, line, cells in records[numpy.isin(records["hash"], shared)].tolist():
                if (original := originals.setdefault(cells.tobytes(), number)) != number:
                    yield number, line, original
