"""`RuleSet`: the immutable value that says which grids are valid. Every board holds one.

A caller's rules go through `rule_lines`, which gives one line of text for each, and then through
`ruleset_of`, which parses them. The parser is imported only where there is a line to parse, so that a classic
board never loads the families of rules.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from cpmodel.game.errors import InputError
from cpmodel.game.layout import Layout, checked_size
from cpmodel.game.primitives import Primitive, Primitives

if TYPE_CHECKING:
    from cpmodel.game.rules.rule import Rule

Rules = Iterable[str] | str  # A caller gives a line for each rule, or one text with several lines.

MAX_RULES = 2_000  # A board may have this many.
# What is derived from a rule set is cached for this many of them, as a file may have a new one on every line.
CACHED_RULESETS = 16

# The sentence of a `where` follows a comma, in straight or curly quotes. No sign within it means anything.
SENTENCE = r""",\s*+(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|“[^“”]*+”|‘[^‘]*’)"""

_DEFAULT_SIZE = 9
_COMMENT = r"(?:^|\s)#.*"  # A # within a word starts none, as it may be the name of a jigsaw's region.
_SENTENCE_OR_COMMENT = f"({SENTENCE})|{_COMMENT}"
_TOO_MANY_RULES = f"there are more rules than the limit of {MAX_RULES:,}"


class RuleSet:
    """A layout and further rules. A grid is valid if each house holds every digit and all the rules hold.

    Get one from `ruleset_of`. Two rule sets are equal if they have the same size and the same `lines`.

    Attributes:
        layout: The rows, the columns, and the boxes or regions.
        geometry: The layout's geometry.
        rules: Every rule but the layout.
        lines: Every rule in its standard spelling, in the order given. A stated layout is among them.
        meaning: A key that doesn't depend on the order of the rules, or on how their cells are spelt.
            Boards compare their rule sets by it.
    """

    def __init__(self, layout: Layout, rules: Iterable[Rule] = (), lines: Iterable[str] = ()) -> None:
        self.layout = layout
        self.geometry = layout.geometry
        self.rules = tuple(rules)
        self.lines = tuple(lines)
        self.meaning = frozenset([layout.text, *(rule.meaning for rule in self.rules)])
        self._size_and_lines = (self.geometry.size, self.lines)
        self._hash = hash(self._size_and_lines)

    @cached_property
    def primitives(self) -> Primitives:
        """The layout's houses, and the primitives of every rule."""
        rule_primitives = [primitive for rule in self.rules for primitive in primitives_for_lp(rule)]
        return Primitives(self.geometry, [*self.layout.houses(), *rule_primitives])

    @cached_property
    def tightened(self) -> Primitives:
        """Primitives that allow the same grids as `primitives`, but prune more in the depth-first search."""
        rule_primitives = [primitive for rule in self.rules for primitive in rule.tightened()]
        return Primitives(self.geometry, [*self.layout.houses(), *rule_primitives])

    def is_valid(self, digits: Sequence[int]) -> bool:
        """Return whether a grid's digits, row by row, keep every rule.

        It uses the rules' direct tests and no primitives, so it is an independent check on the solvers.
        """
        every_digit = set(self.geometry.digits)
        for house in self.geometry.rows + self.geometry.columns + self.layout.regions:
            if {digits[cell] for cell in house} != every_digit:
                return False
        return all(rule.is_kept(digits) for rule in self.rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RuleSet) and self._size_and_lines == other._size_and_lines

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return ruleset_of, self._size_and_lines


def primitives_for_lp(rule: Rule) -> Iterable[Primitive]:
    """Return a rule's primitives as they stand in `RuleSet.primitives`, which the model and the LP read.

    They are its `built_primitives`, except that a `where` states its weighted sums so that their LP is tight.
    """
    from cpmodel.game.rules.where import Where

    return rule.condition.primitives(for_lp=True) if isinstance(rule, Where) else rule.built_primitives


@lru_cache(CACHED_RULESETS)
def ruleset_of(size: int, lines: tuple[str, ...] = ()) -> RuleSet:
    """Return the rule set of a size and some lines of rules, or raise InputError if they are not valid.

    The cache lets boards with the same rules share one object, which works out its primitives once.
    """
    if not lines:
        return RuleSet(Layout.usual(checked_size(size)))
    if len(lines) > MAX_RULES:
        raise InputError(_TOO_MANY_RULES)
    from cpmodel.game.rules.parsing import parse_rules

    layout, rules, standard_lines = parse_rules(checked_size(size), lines)
    return RuleSet(layout, rules, standard_lines)


def rule_lines(rules: Rules) -> tuple[str, ...]:
    """Return a caller's rules as one line for each, without comments and empty lines."""
    if isinstance(rules, tuple) and not rules:  # This is the usual case, and every new board comes here.
        return ()
    if not isinstance(rules, Iterable) or isinstance(rules, bytes | dict):
        raise InputError(f"the rules must be lines of text, such as ['diagonal'], not {type(rules).__name__}")
    texts = [rules] if isinstance(rules, str) else rules
    lines: list[str] = []
    for text in texts:
        if not isinstance(text, str):
            raise InputError(f"a rule is a line of text, such as 'diagonal', not {str(text)[:40]}")
        clean_lines = [_without_comment(line).strip() for line in text.splitlines()]
        if clean_lines == [text]:
            # Keep the very object. A line from a file is a str with a `place`, which messages name.
            lines.append(text)
        else:
            lines += [line for line in clean_lines if line]
        if len(lines) > MAX_RULES:
            raise InputError(_TOO_MANY_RULES)
    return tuple(lines)


def _without_comment(line: str) -> str:
    return re.sub(_SENTENCE_OR_COMMENT, r"\1", line) if "#" in line else line


def layout_sizes(lines: Sequence[str]) -> list[int | None]:
    """Return the size that each layout among these rules is for, with None for one that fits every size.

    Raises:
        InputError: If a layout is not valid, or any of the rules has an unknown name.
    """
    if not lines:
        return []
    from cpmodel.game.rules.parsing import sizes_of_layouts

    return sizes_of_layouts(lines)


def chosen_ruleset(size: int | None, rules: Rules) -> RuleSet:
    """Return the rule set for a board that is yet to be made.

    Args:
        size: The board's size. By default it is that of the rules' layout, or else 9.
        rules: The rules, as the caller gave them.
    """
    lines = rule_lines(rules)
    if size is None:
        stated_sizes = [stated for stated in layout_sizes(lines) if stated is not None]
        size = stated_sizes[0] if stated_sizes else _DEFAULT_SIZE
    return ruleset_of(size, lines)
