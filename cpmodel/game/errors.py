"""The errors that a caller is meant to catch."""

import operator
from typing import Any


class InputError(ValueError):
    """Bad input or an impossible request. `file` and `line` are None where they don't apply."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause


class LimitError(RuntimeError):
    """A limit on time or effort ran out, and there is no partial result to return."""


def whole_number(name: str, value: Any, *, least: int) -> int:
    """An argument as an int, or an InputError that names it."""
    if not hasattr(value, "__index__") or value < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}")
    return operator.index(value)
