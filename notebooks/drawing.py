"""How the notebooks draw a board. Unlike SVG, Matplotlib's pictures show in an untrusted notebook too."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

plt.rcParams.update({"figure.figsize": (7, 3.6), "figure.dpi": 90, "figure.constrained_layout.use": True})

_BOXES = {6: (2, 3), 9: (3, 3)}


def draw(texts: ArrayLike, shades: ArrayLike, title: str, ax: Axes | None = None, size: float = 11) -> Axes:
    """A text and a shade for each cell, flat or in rows. The higher the shade, the darker. 0 is no text."""
    side = round(np.size(shades) ** 0.5)
    levels = np.reshape(shades, (side, side)).astype(float)
    ax = ax or plt.subplots(figsize=(4, 4.2))[1]
    ax.imshow(levels, cmap="Oranges", vmax=levels.max() + np.ptp(levels) / 2, extent=(0, side, side, 0))
    for (row, column), text in np.ndenumerate(np.reshape(np.asarray(texts), (side, side))):
        ax.text(column + 0.5, row + 0.5, text or "", ha="center", va="center", size=size)
    for line, box in zip([ax.axhline, ax.axvline], _BOXES[side], strict=True):
        for edge in range(1, side):
            line(edge, color="black", linewidth=1.2 if edge % box == 0 else 0.2)
    ax.set(title=title, xticks=[], yticks=[])
    return ax
