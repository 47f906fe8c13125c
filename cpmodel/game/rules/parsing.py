"""The text of rules into a layout and `Rule` objects."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from weakref import WeakValueDictionary

from cpmodel.game.diagrams import Diagram
from cpmodel.game.errors import InputError
from cpmodel.game.layout import Layout
from cpmodel.game.rules import contents, groups, lines, neighbours, outside, sums, where
from cpmodel.game.rules.layouts import LAYOUT_USAGES, read_layout, size_of_layout
from cpmodel.game.rules.names import OTHER_NAMES
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words

# A class with a usage in any of these files is a family.
FAMILIES: dict[str, type[Rule]] = {
    family.usage.split()[0]: family
    for module in (groups, sums, lines, neighbours, outside, contents, where)
    for family in vars(module).values()
    if hasattr(family, "usage")
}
USAGES = LAYOUT_USAGES | {name: family.usage for name, family in FAMILIES.items()}

MAX_CELLS_NAMED = 5_000  # by all the rules of a board
MAX_ARCS = 2_000_000  # in all their diagrams
_MAX_LENGTH = 10_000  # of one rule
_IN_PROSE = (
    "{!r} states rules in prose, which is not read; write a line for each, such as 'cage 15 r1c1 r1c2'"
)
# Diagrams take time to build, so rule sets share the rules that they have in common.
_IN_USE: WeakValueDictionary[tuple[Layout, str], Rule] = WeakValueDictionary()


@contextmanager
def _reading(line: str) -> Iterator[tuple[str, str]]:
    """A rule's name and the rest of its text. A ValueError from the block gets the rule and its place."""
    _, name, rest = re.split(r"([^\s,(]+|$)", line[:_MAX_LENGTH].lower(), maxsplit=1)
    is_prose = name not in LAYOUT_USAGES and _is_prose(line)
    try:
        if name not in USAGES or is_prose:
            raise ValueError(_why_unknown(name))
        if len(line) > _MAX_LENGTH:
            raise ValueError(f"it is longer than the limit of {_MAX_LENGTH:,} characters")
        yield name, rest.strip(" \t,")
    except ValueError as error:
        shown = line if len(line) <= 60 else f"{line[:57]}..."
        if is_prose:
            cause = _IN_PROSE.format(shown)
        elif name in USAGES:
            cause = f"the rule {shown!r}: {error} (usage: {USAGES[name]})"
        else:
            cause = f"the rule {shown!r}: {error}"
        raise InputError(cause, *getattr(line, "place", ())) from None


def _is_prose(line: str) -> bool:
    """Has it four words in a row, other than Python's?"""
    word = r"\b(?!(?:and|or|not|if|else|in|abs|min|max)\b)[^\W\d]+\b"
    return bool(re.search(rf"(?:{word}[ ,.']+(?:(?:and|or|not|if|in) )*){{3}}{word}", line[:200]))


def is_switch(name: str) -> bool:
    """Is it a rule that needs nothing but its name?"""
    return name in FAMILIES and all(word.startswith("[") for word in USAGES[name].split()[1:])


def _why_unknown(name: str) -> str:
    from difflib import get_close_matches

    known = {other: own for other, own in OTHER_NAMES.items() if own} | {own: own for own in USAGES}
    if nearest := get_close_matches(name[:30], known, n=1, cutoff=0.75):
        return f"no rule is named {name[:30]!r}; the nearest is {known[nearest[0]]!r}"
    return f"no rule is named {name[:30]!r}; the rules are {', '.join(USAGES)}"


def sizes_named(texts: Sequence[str]) -> list[int | None]:
    """The size that each layout among these rules is for, or None for any. Every name is checked too."""
    sizes = []
    for line in texts:
        with _reading(line) as (name, rest):
            if name in LAYOUT_USAGES:
                sizes.append(size_of_layout(name, re.sub(r"[\s,]", "", rest)))
    return sizes


def parse_rules(size: int, given: Sequence[str]) -> tuple[Layout, list[Rule], list[str]]:
    """The layout, the other rules, and every line in its standard spelling. Repeats are left out."""
    texts: dict[str, str] = {}
    layout: Layout | None = None
    for line in given:
        with _reading(line) as (name, rest):
            if name in LAYOUT_USAGES:
                own = read_layout(name, re.sub(r"[\s,]", "", rest), size)
                if layout and own.regions != layout.regions:
                    raise ValueError(
                        f"the board already has {layout.text[:20]!r}, and can have only one layout"
                    )
                layout = layout or own
                texts[line] = layout.text
    layout = layout or Layout.usual(size)
    rules: dict[object, Rule] = {}
    cells_named = arcs = 0
    for line in dict.fromkeys(given):
        with _reading(line) as (name, rest):
            if name not in FAMILIES:
                continue
            rule = _IN_USE.get((layout, line)) or FAMILIES[name](layout, Words(rest, layout.geometry))
            _IN_USE[layout, line] = rule
            rule = rules.setdefault(rule.meaning, rule)
            texts[line] = rule.text
            cells_named += len(rule.cells)
            diagrams = [own for own in rule.beside(()).built if isinstance(own, Diagram)]
            arcs += sum(len(layer) for diagram in diagrams for layer in diagram.layers)
        if cells_named > MAX_CELLS_NAMED:
            raise InputError(f"the rules name more than the limit of {MAX_CELLS_NAMED:,} cells")
        if arcs > MAX_ARCS:
            raise InputError(f"the rules' diagrams have more than the limit of {MAX_ARCS:,} arcs")
        if rule.remark:
            _note(f"the rule {rule.text!r} holds as it is written, though {rule.remark}")
    read = list(rules.values())
    return layout, [rule.beside(read) for rule in read], list(dict.fromkeys(texts[line] for line in given))


@lru_cache
def _note(message: str) -> None:
    """Once, though a rule set is parsed again in every worker."""
    from multiprocessing import parent_process

    if not parent_process():
        logging.getLogger("cpmodel").warning("%s", message)
