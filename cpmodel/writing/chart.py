"""A bar chart of scores, as ASCII text."""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from math import ceil

from cpmodel.game.values import DECIMAL_PLACES, Number, as_number

_MAX_BARS = 30
_LONGEST_BAR = 40  # in characters


def score_chart(counts: Mapping[Number, int]) -> list[str]:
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


def _binned(counts: Mapping[Number, int]) -> dict[str, int]:
    """Sum the counts in bins of equal width, with labels such as "2850", "2850-2852" or "-1.5 to -0.75"."""
    # The bins are laid out in whole totals, each of which is a score times the denominator.
    denominator = 10 ** _decimal_places_of(counts)
    count_by_total = {round(score * denominator): count for score, count in counts.items()}
    lowest, highest = min(count_by_total), max(count_by_total)
    bin_width = ceil((highest - lowest + 1) / _MAX_BARS)
    count_by_bin = Counter[int]()
    for total, count in count_by_total.items():
        count_by_bin[(total - lowest) // bin_width] += count

    dash = " to " if lowest < 0 else "-"
    bins = {}
    for index, start in enumerate(range(lowest, highest + 1, bin_width)):
        first, last = as_number(start, denominator), as_number(start + bin_width - 1, denominator)
        label = f"{first}{dash}{last}" if bin_width > 1 else str(first)
        bins[label] = count_by_bin[index]
    return bins


def _decimal_places_of(scores: Collection[Number]) -> int:
    """Return the fewest decimal places in which all the scores can be written."""
    for places in range(DECIMAL_PLACES):
        if all(round(score, places) == score for score in scores):
            return places
    return DECIMAL_PLACES
