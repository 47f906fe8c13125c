"""The colours of the target, which the terminal and the pictures share."""

from cpmodel.game.objective import Objective

INK = "#1b1b1f"  # for clues, borders and captions
FILLED = "#173f8f"  # for the digits that we fill in

# These are red, green and blue. INK is legible on both.
_LIGHTEST = (255, 250, 232)
_DARKEST = (244, 140, 72)


def shade(level: float) -> str:
    """Return the colour "#rrggbb" for a `level` from 0, the lightest, to 1, the darkest."""
    channels = (
        round(light + level * (dark - light)) for light, dark in zip(_LIGHTEST, _DARKEST, strict=True)
    )
    return "#" + bytes(channels).hex()


def shades(objective: Objective, darkest: float = 1) -> list[str]:
    """Return a colour for each cell, which is darker the greater its weight is in the `objective`.

    Under the target weights, these colours show the rings. Under a table of values, a cell is the darker the
    further apart its digits' values are. The greatest weight gets the level `darkest`.
    """
    weights = objective.cell_weights or [max(values) - min(values) for values in objective.values.table]
    least, most = min(weights), max(weights)
    if least == most:
        return [shade(0)] * len(weights)
    return [shade(darkest * (weight - least) / (most - least)) for weight in weights]
