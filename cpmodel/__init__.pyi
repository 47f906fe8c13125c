# The public names. `__init__.py` reads this list, and loads each name on first use.
from .engine.built import BuiltModel as BuiltModel
from .game.board import Board as Board
from .game.errors import ClusterError as ClusterError
from .game.errors import InputError as InputError
from .game.errors import LimitError as LimitError
from .game.errors import WorkerError as WorkerError
from .game.errors import WriteError as WriteError
from .game.objective import Objective as Objective
from .game.result import Result as Result
from .game.result import Status as Status
from .reading.boards import read_boards as read_boards
from .tasks.bounding import Bounds as Bounds
from .tasks.bounding import bounds as bounds
from .tasks.cases import write_cases as write_cases
from .tasks.certifying import certify as certify
from .tasks.checking.checker import check as check
from .tasks.checking.verdict import Verdict as Verdict
from .tasks.counting import Count as Count
from .tasks.counting import count as count
from .tasks.explaining import Explanation as Explanation
from .tasks.explaining import explain as explain
from .tasks.grids.generating import generate as generate
from .tasks.grids.saving import write_grids as write_grids
from .tasks.listing import completions as completions
from .tasks.pencil_marks import PencilMarks as PencilMarks
from .tasks.pencil_marks import candidates as candidates
from .tasks.puzzles.making import puzzle as puzzle
from .tasks.ranking import solve_top as solve_top
from .tasks.rendering import render as render
from .tasks.solving import build_model as build_model
from .tasks.solving import solve as solve
from .tasks.solving import solve_many as solve_many
from .tasks.validation.report import Report as Report
from .tasks.validation.report import Trial as Trial
from .tasks.validation.validating import validate as validate

__version__: str
