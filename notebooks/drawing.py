"""How the notebooks draw a board. Unlike SVG, Matplotlib's pictures show in an untrusted notebook too."""

import math

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

# Importing this file gives all of a notebook's figures, its plots too, the same size and layout.
plt.rcParams.update({"figure.figsize": (7, 3.6), "figure.dpi": 90, "figure.constrained_layout.use": True})

# The rows and the columns of a box, for the sizes of board that the notebooks use.
_BOX_SHAPES = {6: (2, 3), 9: (3, 3)}


def draw(texts: ArrayLike, shades: ArrayLike, title: str, ax: Axes | None = None, size: float = 11) -> Axes:
    """Draw a board with a text and a shade in each cell, and return the axes.

    Args:
        texts: Each cell's text or number, flat or in rows. A 0 is left blank.
        shades: A number for each cell, flat or in rows. The higher it is, the darker the cell.
        title: The text above the board.
        ax: The axes to draw on. By default the board gets a figure of its own.
        size: The font size of the texts, in points.
    """
    side = math.isqrt(np.size(shades))
    shade_rows = np.reshape(shades, (side, side)).astype(float)
    text_rows = np.reshape(np.asarray(texts), (side, side))
    if ax is None:
        _, ax = plt.subplots(figsize=(4, 4.2))

    # The scale runs on past the highest shade, so that black text can be read on the darkest cell.
    top_of_scale = shade_rows.max() + np.ptp(shade_rows) / 2
    ax.imshow(shade_rows, cmap="Oranges", vmax=top_of_scale, extent=(0, side, side, 0))
    for (row, column), text in np.ndenumerate(text_rows):
        ax.text(column + 0.5, row + 0.5, text or "", ha="center", va="center", size=size)

    box_height, box_width = _BOX_SHAPES[side]
    for edge in range(1, side):
        ax.axhline(edge, color="black", linewidth=_line_width(edge, box_height))
    for edge in range(1, side):
        ax.axvline(edge, color="black", linewidth=_line_width(edge, box_width))
    ax.set(title=title, xticks=[], yticks=[])
    return ax


def _line_width(edge: int, box_length: int) -> float:
    """Return the width of the line after so many cells, which is thick between two boxes."""
    return 1.2 if edge % box_length == 0 else 0.2
