"""A bar chart of scores, as ASCII text."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import ceil

_MAX_BARS = 30
_LONGEST_BAR = 40  # in characters


def score_chart(counts: Mapping[int, int]) -> list[str]:
    """Return the lines of a histogram, given how many grids have each score.

    There is a bar for each score or, where the scores are many, for each range of scores.
    """
    if not counts:
        return []
    bars = _binned(counts)
    largest_count = max(bars.values())
    label_width = max(map(len, bars))
    count_width = len(str(largest_count))
    lines = []
    for label, count in bars.items():
        # A count may be too large for a float to hold exactly.
        length = ceil(Fraction(_LONGEST_BAR * count, largest_count))
        lines.append(f"  {label:>{label_width}} {count:>{count_width}} {'#' * length}".rstrip())
    return lines


def _binned(counts: Mapping[int, int]) -> dict[str, int]:
    """Total the counts in bins of equal width, with labels such as "2850" or "2850-2852"."""
    lowest, highest = min(counts), max(counts)
    bin_width = ceil((highest - lowest + 1) / _MAX_BARS)
    totals = Counter[int]()
    for score, count in counts.items():
        totals[(score - lowest) // bin_width] += count

    bins = {}
    for index, start in enumerate(range(lowest, highest + 1, bin_width)):
        label = f"{start}-{start + bin_width - 1}" if bin_width > 1 else str(start)
        bins[label] = totals[index]
    return bins
