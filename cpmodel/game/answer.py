"""`Answer`: what every command's answer for one board offers, so that one loop can print them all."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from cpmodel.game.board import Board


class Answer(Protocol):
    """The answer of a command for one board, such as a `Result`, a `Count` or a `Rating`.

    A class lists the keys of its JSON record once, and has an attribute for each key. The list is `KEYS`, or
    for a `Count`, whose keys depend on what was asked, `record_keys`.
    """

    @property
    def board(self) -> Board:
        """The board that the answer is about."""

    @property
    def finished(self) -> bool:
        """Whether the work came to its end, and no limit on time or effort cut it short."""

    def to_dict(self) -> dict[str, object]:
        """Return the command's JSON record, without its `index`."""

    def summary(self) -> str:
        """Return the answer in a few words."""


def record_of(answer: Answer, keys: Iterable[str]) -> dict[str, object]:
    """Return the board's own fields, and then the answer's attribute for each key, as JSON holds them."""
    record = answer.board.to_dict()
    for key in keys:
        value = getattr(answer, key)
        record[key] = value if type(value) in _PLAIN_TYPES else _as_json(value)
    return record


_PLAIN_TYPES = frozenset([type(None), bool, int, float, str])


def _as_json(value: Any) -> object:
    """Return the value in JSON's own types: a status as its word, a grid as its line, a tuple as a list."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Board):
        return value.line
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {str(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [item if type(item) in _PLAIN_TYPES else _as_json(item) for item in value]
    return value
