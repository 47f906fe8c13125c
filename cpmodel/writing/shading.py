"""The colours of the target, shared by the terminal and the pictures."""

from cpmodel.game.objective import Objective

INK, FILLED = "#1b1b1f", "#173f8f"  # of clues, and of the digits that we find
_LIGHTEST, _DARKEST = (255, 250, 232), (244, 140, 72)  # INK is legible on both


def shade(level: float) -> str:
    """From 0 for the lightest to 1 for the darkest."""
    channels = (
        round(light + level * (dark - light)) for light, dark in zip(_LIGHTEST, _DARKEST, strict=True)
    )
    return "#" + bytes(channels).hex()


def shades(objective: Objective) -> list[str]:
    """Each cell's colour: the heavier, the darker. Under the target weights these are the rings."""
    least, most = min(objective.weights), max(objective.weights)
    return [shade((weight - least) / (most - least or 1)) for weight in objective.weights]
