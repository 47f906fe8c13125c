"""A bar chart of scores, as ASCII text."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import ceil

_MAX_BARS = 30
_LONGEST_BAR = 40


def score_chart(counts: Mapping[int, int]) -> list[str]:
    """A line for each score or, where there are many, for each range of scores."""
    if not counts:
        return []
    least, most = min(counts), max(counts)
    step = ceil((most - least + 1) / _MAX_BARS)
    totals = Counter[int]()
    for score, count in counts.items():
        totals[score - (score - least) % step] += count
    labels = {
        start: f"{start}-{start + step - 1}" if step > 1 else str(start)
        for start in range(least, most + 1, step)
    }
    width = max(map(len, labels.values()))
    tallest = max(totals.values())

    def bar(count: int) -> str:
        return "#" * ceil(Fraction(_LONGEST_BAR * count, tallest))

    return [
        f"  {label:>{width}} {totals[start]:>{len(str(tallest))}} {bar(totals[start])}".rstrip()
        for start, label in labels.items()
    ]
