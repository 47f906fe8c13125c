"""The houses of a board, with their names, and sorted in the ways that the techniques look for them."""

from dataclasses import dataclass
from functools import lru_cache

from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet


@dataclass(frozen=True, slots=True, eq=False)
class NamedHouse:
    """Cells that hold every digit once.

    Attributes:
        name: What a step calls it, such as "row 3".
        kind: "row", "column", "box", "region", or the word for a house that a rule adds.
        cells: The set of its cells.
        first_cell: The lowest of those.
        is_box: Whether it is a box, or the region that takes a box's part in a jigsaw.
    """

    name: str
    kind: str
    cells: int
    first_cell: int
    is_box: bool


class Houses:
    """The houses of one rule set.

    Attributes:
        all: Every house.
        boxes: The boxes, or a jigsaw's regions.
        lines: All the others: the rows, the columns and the houses that rules add.
        rows: The rows, from the top.
        columns: The columns, from the left.
        of_cell: For each cell, the houses that hold it.
        peers: For each cell, the set of the cells that it sees.
    """

    def __init__(self, ruleset: RuleSet) -> None:
        primitives = ruleset.primitives
        self.all = [
            NamedHouse(
                name=house.name(ruleset.geometry),
                kind=house.kind,
                cells=cells,
                first_cell=min(house.cells),
                is_box=house.kind in ("box", "region"),
            )
            for house, cells in zip(primitives.houses, primitives.house_masks, strict=True)
        ]
        self.boxes = [house for house in self.all if house.is_box]
        self.lines = [house for house in self.all if not house.is_box]
        self.rows = [house for house in self.all if house.kind == "row"]
        self.columns = [house for house in self.all if house.kind == "column"]
        self.of_cell = [[self.all[index] for index in indices] for indices in primitives.houses_of]
        self.peers = primitives.peer_masks


@lru_cache(CACHED_RULESETS)
def named_houses(ruleset: RuleSet) -> Houses:
    """Return the houses of a rule set, which all its positions share."""
    return Houses(ruleset)
