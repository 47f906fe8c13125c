"""`Search`: what every form of the search offers. None can be interrupted, so each runs in short slices."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from cpmodel.game.board import Board, Choice


class Slice(NamedTuple):
    """What a short run found. `cells` has the grids one after another, if they are listed."""

    found: int
    steps: int
    cells: bytes


class Search(ABC):
    @abstractmethod
    def __init__(self, board: Board, without: Choice | None, lists: bool) -> None:
        """For the completions of a board that don't have the choice `without`."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def advance(self, max_grids: int, max_steps: int) -> Slice: ...

    def split(self) -> "Search | None":
        """Give some of the work to a new search, for another thread, if that can run beside this one."""
        return None
