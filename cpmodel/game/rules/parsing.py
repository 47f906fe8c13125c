"""The parser that turns lines of text into a layout and `Rule` objects.

It finds each line's name, and leaves the rest of the line to the family of that name. A family refuses bad
input with a ValueError, which becomes an InputError here, with the line, its usage and its place in a file.
"""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from weakref import WeakValueDictionary

from cpmodel.game.diagrams import Diagram
from cpmodel.game.errors import InputError
from cpmodel.game.language.work import MAX_WORK
from cpmodel.game.layout import Layout
from cpmodel.game.rules.families import FAMILIES
from cpmodel.game.rules.layouts import LAYOUT_USAGES, read_layout, size_of_layout
from cpmodel.game.rules.names import OTHER_NAMES
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.where import Where
from cpmodel.game.rules.words import Words
from cpmodel.game.ruleset import MAX_RULES, SENTENCE, primitives_for_lp

# This has the name of every rule, the layouts included, with an example for messages.
USAGES = LAYOUT_USAGES | {name: family.usage for name, family in FAMILIES.items()}

MAX_CELLS_NAMED = 5_000  # This limit is on all the rules of a board together.
MAX_ARCS = 2_000_000  # So is this one, on the arcs of their diagrams.
_MAX_LENGTH = 10_000  # One rule may have this many characters.

_LONGEST_LINE_SHOWN = 60
_LONGEST_NAME_SHOWN = 30
_LEAST_SIMILARITY = 0.75  # A known name is suggested for an unknown one if difflib finds them so alike.

# A name ends at a space, a comma or a bracket, as in "where(r1c1 > 2)". A line of only those has the name "".
_NAME = r"([^\s,(]+|$)"

# Prose has four words in a row. The words that a `where` may hold don't count, and may stand between them.
_PROSE_WORD = r"\b(?!(?:and|or|not|if|else|in|abs|min|max)\b)[^\W\d]+\b"
_BETWEEN_WORDS = r"[ ,.']+(?:(?:and|or|not|if|in) )*"
_PROSE = rf"(?:{_PROSE_WORD}{_BETWEEN_WORDS}){{3}}{_PROSE_WORD}"
_LENGTH_SEARCHED_FOR_PROSE = 200
_GENERATOR = r"[(\[].*\bfor\b"  # Its names are the user's own, so they may look like prose.

# Diagrams take time to build, so rule sets share the rules that they have in common. The key is the layout
# and the line.
_RULES_IN_USE: WeakValueDictionary[tuple[Layout, str], Rule] = WeakValueDictionary()


def is_switch(name: str) -> bool:
    """Return whether the name alone is a whole rule, as "diagonal" is."""
    return name in FAMILIES and FAMILIES[name].is_switch


def sizes_of_layouts(lines: Sequence[str]) -> list[int | None]:
    """Return the size that each layout among these rules is for, with None for one that fits every size.

    Raises:
        InputError: If a layout is not valid, or any of the rules has an unknown name.
    """
    sizes = []
    for line in lines:
        with _reading(line) as (name, arguments):
            if name in LAYOUT_USAGES:
                sizes.append(size_of_layout(name, arguments))
    return sizes


def parse_rules(size: int, lines: Sequence[str]) -> tuple[Layout, list[Rule], list[str]]:
    """Parse the rules of a board of this size. A rule that repeats an earlier one is left out.

    Returns:
        The layout, the other rules, and the standard spelling of every line, in the order given.

    Raises:
        InputError: If a rule is not valid, or the rules together pass a limit.
    """
    layout = _layout_among(lines, size)  # The other rules depend on it, wherever it stands.
    rule_with_meaning: dict[object, Rule] = {}
    first_line_of: dict[Rule, str] = {}
    standard_lines = []
    cells_named = 0
    work = 0
    for line in dict.fromkeys(lines):
        with _reading(line) as (name, arguments):
            if name in LAYOUT_USAGES:
                standard_lines.append(layout.text)
                continue
            rule = _RULES_IN_USE.get((layout, line))
            if rule is None:
                rule = FAMILIES[name](layout, Words(arguments, layout.geometry))
                _RULES_IN_USE[layout, line] = rule
        work += _work_of(rule)
        _check_work(work)
        # Of several spellings of one rule, the first is kept. Another order of its cells is kept too, as
        # it may be drawn elsewhere: a sandwich may have a clue at each end.
        rule = rule_with_meaning.setdefault((rule.meaning, rule.cells), rule)
        first_line_of.setdefault(rule, line)
        standard_lines.append(rule.text)
        cells_named += len(rule.cells)
        if cells_named > MAX_CELLS_NAMED:
            raise InputError(f"the rules name more than the limit of {MAX_CELLS_NAMED:,} cells")
        if rule.remark:
            _warn_once(f"the rule {rule.text!r} holds as it is written, though {rule.remark}")

    _build_primitives(first_line_of, work)
    rules = list(rule_with_meaning.values())
    return layout, [rule.among(rules) for rule in rules], list(dict.fromkeys(standard_lines))


def _layout_among(lines: Sequence[str], size: int) -> Layout:
    """Return the layout that the lines state, or else the usual one. Several may state the same regions."""
    layout = None
    for line in lines:
        with _reading(line) as (name, arguments):
            if name not in LAYOUT_USAGES:
                continue
            stated = read_layout(name, arguments, size)
            if layout is None:
                layout = stated
            elif stated.regions != layout.regions:
                raise ValueError(f"the board already has {layout.text[:20]!r}, and can have only one layout")
    return Layout.usual(size) if layout is None else layout


def _build_primitives(line_of: dict[Rule, str], work: int) -> None:
    """Build each rule's primitives, and stop once they pass a limit.

    Args:
        line_of: The line of each rule, for messages.
        work: The work that the `where` rules were known to need before they were built.
    """
    arcs = 0
    for rule, line in line_of.items():
        foreseen_work = _work_of(rule)
        with _reading(line):  # This names a rule that is too large by itself.
            arcs += _count_arcs(rule)
        work += _work_of(rule) - foreseen_work  # Building a `where` may have added to its work.
        _check_work(work)
        if arcs > MAX_ARCS:
            raise InputError(f"the rules' diagrams have more than the limit of {MAX_ARCS:,} arcs")


def _work_of(rule: Rule) -> int:
    return rule.condition.steps if isinstance(rule, Where) else 0


def _check_work(work: int) -> None:
    if work > MAX_WORK:
        raise InputError(
            f"the `where` rules together need more than the limit of {MAX_WORK:,} steps of work; give each "
            "fewer cells, or join those that say the same of different cells into one rule with `all`"
        )


def _count_arcs(rule: Rule) -> int:
    """Count the arcs of a rule's diagrams, which builds its primitives if that is still to do."""
    diagrams = [primitive for primitive in primitives_for_lp(rule) if isinstance(primitive, Diagram)]
    return sum(len(layer) for diagram in diagrams for layer in diagram.layers)


@contextmanager
def _reading(line: str) -> Iterator[tuple[str, str]]:
    """Give the block a rule's name and the rest of its line, in lower case unless the rule is `where`.

    Raises:
        InputError: If the line is prose, has an unknown name or is too long, or the block raises ValueError.
    """
    _, name, rest = re.split(_NAME, line[:_MAX_LENGTH], maxsplit=1)
    name = name.lower()
    shown = line if len(line) <= _LONGEST_LINE_SHOWN else line[: _LONGEST_LINE_SHOWN - len("...")] + "..."
    place = getattr(line, "place", ())  # A line from a file of rules knows its file and its line number.

    if _is_prose(name, line[:_MAX_LENGTH]):
        advice = "write a line for each, such as 'cage 15 r1c1 r1c2'"
        raise InputError(f"{shown!r} states rules in prose, which is not read; {advice}", *place)
    if name not in USAGES:
        raise InputError(f"the rule {shown!r}: {_why_unknown(name, rest)}", *place)
    try:
        if len(line) > _MAX_LENGTH:
            raise ValueError(f"it is longer than the limit of {_MAX_LENGTH:,} characters")
        yield name, (rest if name == Where.name else rest.lower()).strip(" \t,")
    except ValueError as error:
        raise InputError(f"the rule {shown!r}: {error} (usage: {USAGES[name]})", *place) from None


def _is_prose(name: str, line: str) -> bool:
    """Return whether the line of a rule with this name looks like a sentence, and not like a rule."""
    if name in LAYOUT_USAGES:  # A jigsaw's regions may be groups of letters, which look like words.
        return False
    if name == Where.name:
        line = re.sub(SENTENCE, "", line)
        if re.search(_GENERATOR, line[:_LENGTH_SEARCHED_FOR_PROSE], re.IGNORECASE):
            return False
    return bool(re.search(_PROSE, line[:_LENGTH_SEARCHED_FOR_PROSE]))


def _why_unknown(name: str, rest: str) -> str:
    """Return the message for an unknown name with the `rest` of its line. It suggests or lists rules."""
    from difflib import get_close_matches

    rule_called = OTHER_NAMES | {known_name: known_name for known_name in USAGES}
    shown = name[:_LONGEST_NAME_SHOWN]
    with_hyphen = "-".join([shown, *rest.lower().split()[:1]])
    if with_hyphen in USAGES:
        return f"no rule is named {shown!r}; the nearest is {with_hyphen!r}"
    nearest = get_close_matches(shown, rule_called, n=1, cutoff=_LEAST_SIMILARITY)
    if nearest:
        return f"no rule is named {shown!r}; the nearest is {rule_called[nearest[0]]!r}"
    if any(sign in rest for sign in ("==", "!=", "<", ">")):
        return f"no rule is named {shown!r}; a condition starts with the word 'where'"
    return f"no rule is named {shown!r}; the rules are {', '.join(USAGES)}"


@lru_cache(MAX_RULES)
def _warn_once(message: str) -> None:
    """Log a warning unless this is a worker process, which parses the rule set again.

    The cache keeps the main process from repeating it.
    """
    from multiprocessing import parent_process

    if parent_process() is None:
        logging.getLogger("cpmodel").warning("%s", message)
