"""`hint`: the next step for someone who is stuck, or the entries that are wrong.

`hinting` compares the entries with a puzzle's only solution, and `toward_best` with the best grids of a
Target puzzle. Both take their logic from `steps`, and give an `answer`.
"""

from cpmodel.tasks.hint.answer import Hint
from cpmodel.tasks.hint.hinting import hint

__all__ = ["Hint", "hint"]
