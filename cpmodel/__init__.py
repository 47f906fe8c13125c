"""Target Sudoku: complete a board so that the sum of digit × cell weight is as high as it can be.

What `__all__` names is the public interface. Each name is loaded on first use, so that a command pays only
for the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.0.0"

if TYPE_CHECKING:
    from cpmodel.game.board import Board
    from cpmodel.game.errors import InputError, LimitError
    from cpmodel.game.result import Result, Status
    from cpmodel.reading.boards import read_boards
    from cpmodel.tasks.bounding import Bounds, bounds
    from cpmodel.tasks.cases import write_cases
    from cpmodel.tasks.certifying import certify
    from cpmodel.tasks.checking.checker import check
    from cpmodel.tasks.checking.verdict import Verdict
    from cpmodel.tasks.counting import Count, completions, count
    from cpmodel.tasks.explaining import Explanation, explain
    from cpmodel.tasks.grids.generating import generate
    from cpmodel.tasks.puzzles.making import puzzle
    from cpmodel.tasks.ranking import solve_top
    from cpmodel.tasks.solving import build_model, solve, solve_many
    from cpmodel.tasks.validation.report import Report
    from cpmodel.tasks.validation.validating import validate
    from cpmodel.writing.svg import render

_HOMES = {
    "game.board": ["Board"],
    "game.errors": ["InputError", "LimitError"],
    "game.result": ["Result", "Status"],
    "reading.boards": ["read_boards"],
    "tasks.bounding": ["Bounds", "bounds"],
    "tasks.cases": ["write_cases"],
    "tasks.certifying": ["certify"],
    "tasks.checking.checker": ["check"],
    "tasks.checking.verdict": ["Verdict"],
    "tasks.counting": ["Count", "completions", "count"],
    "tasks.explaining": ["Explanation", "explain"],
    "tasks.grids.generating": ["generate"],
    "tasks.puzzles.making": ["puzzle"],
    "tasks.ranking": ["solve_top"],
    "tasks.solving": ["build_model", "solve", "solve_many"],
    "tasks.validation.report": ["Report"],
    "tasks.validation.validating": ["validate"],
    "writing.svg": ["render"],
}

__all__ = [
    "Board",
    "Bounds",
    "Count",
    "Explanation",
    "InputError",
    "LimitError",
    "Report",
    "Result",
    "Status",
    "Verdict",
    "bounds",
    "build_model",
    "certify",
    "check",
    "completions",
    "count",
    "explain",
    "generate",
    "puzzle",
    "read_boards",
    "render",
    "solve",
    "solve_many",
    "solve_top",
    "validate",
    "write_cases",
]

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"cpmodel.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'cpmodel' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
