"""`RuleSet`: the immutable value that says which grids are valid. Every board holds one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from cpmodel.game.errors import InputError
from cpmodel.game.layout import Layout, checked_size
from cpmodel.game.primitives import Primitives

if TYPE_CHECKING:
    from cpmodel.game.rules.rule import Rule

Rules = Iterable[str] | str  # as a caller gives them: a line for each, or one text

MAX_RULES = 2_000  # of one board
# What is derived from a rule set is cached for this many of them, as a file may have a new one on every line.
CACHED_RULESETS = 16


class RuleSet:
    """A grid is valid if each house of the layout holds every digit, and it keeps all the `rules`.

    `lines` states them all, the layout too, and with the size it is the rule set's whole value.
    """

    def __init__(self, layout: Layout, rules: Iterable[Rule] = (), lines: Iterable[str] = ()) -> None:
        self.layout = layout
        self.geometry = layout.geometry
        self.rules = tuple(rules)
        self.lines = tuple(lines)
        self._value = self.geometry.size, self.lines
        self._hash = hash(self._value)
        # Two boards are equal if these are, however their rules are ordered or spelt.
        self.meaning = frozenset([layout.text, *(rule.meaning for rule in self.rules)])

    @cached_property
    def primitives(self) -> Primitives:
        of_rules = [primitive for rule in self.rules for primitive in rule.built]
        return Primitives(self.geometry, [*self.layout.houses(), *of_rules])

    @cached_property
    def tightened(self) -> Primitives:
        """They have the same grids, in the form that suits the depth-first search."""
        of_rules = [primitive for rule in self.rules for primitive in rule.tightened()]
        return Primitives(self.geometry, [*self.layout.houses(), *of_rules])

    def is_valid(self, digits: Sequence[int]) -> bool:
        every_digit = set(self.geometry.digits)
        houses = self.geometry.rows + self.geometry.columns + self.layout.regions
        if not all({digits[cell] for cell in house} == every_digit for house in houses):
            return False
        return all(rule.is_kept(digits) for rule in self.rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RuleSet) and self._value == other._value

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return ruleset_of, self._value


@lru_cache(CACHED_RULESETS)
def ruleset_of(size: int, lines: tuple[str, ...] = ()) -> RuleSet:
    """Equal rule sets are mostly one object, and so work out their primitives once."""
    if not lines:
        return RuleSet(Layout.usual(checked_size(size)))
    if len(lines) > MAX_RULES:
        raise InputError(f"there are more rules than the limit of {MAX_RULES:,}")
    from cpmodel.game.rules.parsing import parse_rules  # which a classic board never needs

    return RuleSet(*parse_rules(checked_size(size), lines))


def rule_lines(rules: Rules) -> tuple[str, ...]:
    """A caller's rules, without empty lines and comments. A line that knows its `place` is kept as it is."""
    if isinstance(rules, tuple) and not rules:  # the usual case, and met once for every board
        return ()
    if not isinstance(rules, Iterable) or isinstance(rules, bytes | dict):
        raise InputError(f"the rules must be lines of text, such as ['diagonal'], not {type(rules).__name__}")
    lines: list[str] = []
    for given in [rules] if isinstance(rules, str) else rules:
        if not isinstance(given, str):
            raise InputError(f"a rule is a line of text, such as 'diagonal', not {str(given)[:40]}")
        parts = [re.sub(r"(?:^|\s)#.*", "", line).strip() for line in given.splitlines()]
        if parts == [given]:
            lines.append(given)
        else:
            lines += filter(None, parts)
        if len(lines) > MAX_RULES:
            raise InputError(f"there are more rules than the limit of {MAX_RULES:,}")
    return tuple(lines)


def layout_sizes(lines: Sequence[str]) -> list[int | None]:
    """The size that each layout among these rules is for, or None for any. An unknown rule is refused."""
    if not lines:
        return []
    from cpmodel.game.rules.parsing import sizes_named

    return sizes_named(lines)


def chosen_ruleset(size: int | None, rules: Rules) -> RuleSet:
    """For a board that is to be made. The size is by default that of the rules' layout, or else 9."""
    lines = rule_lines(rules)
    if size is None:
        size = next(filter(None, layout_sizes(lines)), 9)
    return ruleset_of(size, lines)
