"""The text of rules into a layout and `Rule` objects."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cpmodel.game.errors import InputError
from cpmodel.game.layout import Layout
from cpmodel.game.rules.arrow import Arrow
from cpmodel.game.rules.cage import Cage
from cpmodel.game.rules.chess import AntiKing, AntiKnight
from cpmodel.game.rules.diagonal import Diagonal
from cpmodel.game.rules.different import Different
from cpmodel.game.rules.digits import Digits
from cpmodel.game.rules.disjoint import Disjoint
from cpmodel.game.rules.dots import BlackDot, WhiteDot
from cpmodel.game.rules.layouts import LAYOUT_USAGES, read_layout, size_of_layout
from cpmodel.game.rules.names import OTHER_NAMES
from cpmodel.game.rules.non_consecutive import NonConsecutive
from cpmodel.game.rules.palindrome import Palindrome
from cpmodel.game.rules.renban import Renban
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.sum import Sum
from cpmodel.game.rules.thermo import Thermo
from cpmodel.game.rules.whisper import Whisper
from cpmodel.game.rules.windoku import Windoku
from cpmodel.game.rules.words import Words

_ALL: list[type[Rule]] = [
    Diagonal, Windoku, Disjoint, AntiKnight, AntiKing, NonConsecutive, Different, Cage, Sum, Arrow, Thermo,
    Whisper, Renban, Palindrome, WhiteDot, BlackDot, Digits,
]  # fmt: skip
FAMILIES = {family.usage.split()[0]: family for family in _ALL}
USAGES = LAYOUT_USAGES | {name: family.usage for name, family in FAMILIES.items()}

MAX_CELLS_NAMED = 5_000  # by all the rules of a board
_MAX_LENGTH = 10_000  # of one rule
_IN_PROSE = (
    "{!r} states rules in prose, which is not read; write a line for each, such as 'cage 15 r1c1 r1c2'"
)


@contextmanager
def _reading(line: str) -> Iterator[tuple[str, list[str]]]:
    """A rule's name and its other words. A ValueError from the block gets the rule and its place."""
    name, *words = re.findall(r"[^\s,]+", line[:_MAX_LENGTH].lower()) or [""]
    try:
        if name not in USAGES or (name in FAMILIES and _is_prose(line)):
            raise ValueError(_why_unknown(name))
        if len(line) > _MAX_LENGTH:
            raise ValueError(f"it is longer than the limit of {_MAX_LENGTH:,} characters")
        yield name, words
    except ValueError as error:
        shown = line if len(line) <= 60 else f"{line[:57]}..."
        cause = f"the rule {shown!r}: {error}" + (f" (usage: {USAGES[name]})" if name in USAGES else "")
        if _is_prose(line):
            cause = _IN_PROSE.format(shown)
        raise InputError(cause, *getattr(line, "place", ())) from None


def _is_prose(line: str) -> bool:
    return bool(re.search(r"(?:\b[^\W\d]+[ ,.']+){3}[^\W\d]+\b", line[:_MAX_LENGTH]))


def is_switch(name: str) -> bool:
    """Is it a rule that needs nothing but its name?"""
    return name in FAMILIES and all(word.startswith("[") for word in USAGES[name].split()[1:])


def _why_unknown(name: str) -> str:
    from difflib import get_close_matches

    known = {other: own for other, own in OTHER_NAMES.items() if own} | {own: own for own in USAGES}
    nearest = get_close_matches(name[:30], known, n=1, cutoff=0.55)
    advice = f"the nearest is {known[nearest[0]]!r}" if nearest else f"the rules are {', '.join(USAGES)}"
    return f"no rule is named {name[:30]!r}; {advice}"


def sizes_named(lines: Sequence[str]) -> list[int | None]:
    """The size that each layout among these rules is for, or None for any. Every name is checked too."""
    sizes = []
    for line in lines:
        with _reading(line) as (name, words):
            if name in LAYOUT_USAGES:
                sizes.append(size_of_layout(name, "".join(words)))
    return sizes


def parse_rules(size: int, lines: Sequence[str]) -> tuple[Layout, list[Rule], list[str]]:
    """The layout, the other rules, and every line in its standard spelling. Repeats are left out."""
    texts: dict[str, str] = {}
    layout: Layout | None = None
    for line in lines:
        with _reading(line) as (name, words):
            if name in LAYOUT_USAGES:
                own = read_layout(name, "".join(words), size)
                if layout and own.regions != layout.regions:
                    raise ValueError(
                        f"the board already has {layout.text[:20]!r}, and can have only one layout"
                    )
                layout = layout or own
                texts[line] = layout.text
    layout = layout or Layout.usual(size)
    rules: dict[str, Rule] = {}
    cells_named = 0
    for line in dict.fromkeys(lines):
        with _reading(line) as (name, words):
            if name in FAMILIES:
                rule = FAMILIES[name](layout, Words(words, layout.geometry))
                rules[rule.text], texts[line] = rule, rule.text
                cells_named += len(rule.cells)
        if cells_named > MAX_CELLS_NAMED:
            raise InputError(f"the rules name more than the limit of {MAX_CELLS_NAMED:,} cells")
    return layout, list(rules.values()), list(dict.fromkeys(texts[line] for line in lines))
