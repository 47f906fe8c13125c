"""The errors that a caller is meant to catch.

A message names an option as Python writes it, in backquotes, such as `size=4`. The command line rewrites
that as --size 4.
"""

import operator
from typing import Any


class InputError(ValueError):
    """Bad input or an impossible request.

    Args:
        cause: What is wrong, without the place.
        file: The name of the file, or None.
        line: The line in that file, counted from 1, or None.
    """

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = []
        if self.file:
            place.append(self.file)
        if self.line:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


class WriteError(InputError):
    """A file could not be written, as on a full disk. `file` is its name, and `__cause__` the OSError."""


class WorkerError(InputError):
    """A worker process of our own pool could not start, or was killed."""


class ClusterError(InputError):
    """A Dask cluster could not be reached, could not run our tasks, or was lost."""


class LimitError(RuntimeError):
    """A limit on time or effort ran out, and there is no partial result to return."""


def whole_number(name: str, value: Any, *, least: int, most: int | None = None) -> int:
    """Return a caller's argument as an int, or raise InputError if it is no whole number in range.

    Args:
        name: What the message calls the argument, such as "the seed".
        value: The argument. Any type of integer will do, such as NumPy's.
        least: The lowest value allowed.
        most: The highest value allowed, or None if there is no limit.
    """
    is_integer = hasattr(value, "__index__")
    if not is_integer or value < least or (most is not None and value > most):
        span = f"{least} or more" if most is None else f"{least} to {most}"
        raise InputError(f"{name} must be a whole number, {span}, not {value!r}")
    return operator.index(value)
