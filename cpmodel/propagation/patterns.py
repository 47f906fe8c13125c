"""List the patterns of a board: the sets of cells that one digit could fill.

A pattern has one cell in each house, and no two cells that must differ. This is one of the 16 patterns of a
classic 4×4 board:

    x . . .
    . . x .
    . x . .
    . . . x

The classic 9×9 board has 46,656. Rules such as anti-knight leave far fewer, and so do clues.
"""

from functools import lru_cache

from cpmodel.game.ruleset import RuleSet

Pattern = tuple[int, ...]  # It lists its cells, from the top row down.


@lru_cache(maxsize=32)
def patterns_within(ruleset: RuleSet, allowed_cells: int, limit: int) -> list[Pattern] | None:
    """Return the patterns that keep to the cells in a bit mask, or None if there are more than `limit`."""
    primitives = ruleset.primitives
    row_masks = [sum(1 << cell for cell in row) for row in ruleset.geometry.rows]
    # No two cells of a pattern share a house. So with a cell in each row, it meets every column and every
    # region of the layout. Only a further house, such as a diagonal, can be missed.
    further_houses = primitives.house_masks[len(ruleset.layout.houses()) :]
    patterns: list[Pattern] = []

    def extend(cells: Pattern, taken: int, free: int) -> None:
        """Add the patterns that start with these cells. `taken` is their mask, and `free` what they leave."""
        if len(cells) == len(row_masks):
            if all(taken & house for house in further_houses):
                patterns.append(cells)
            return
        options = free & row_masks[len(cells)]
        while options and len(patterns) <= limit:
            cell = options.bit_length() - 1
            cell_bit = 1 << cell
            options ^= cell_bit
            extend((*cells, cell), taken | cell_bit, free & ~primitives.peer_masks[cell])

    extend((), taken=0, free=allowed_cells)
    return patterns if len(patterns) <= limit else None
