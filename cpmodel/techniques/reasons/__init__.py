"""The sentences for steps under rules, in a setter's words.

The techniques read only primitives, but a good reason needs the family: a cage has combinations, and a
thermometer has bounds. A family with no words of its own gets those of `general`, which are true of any rule.

Like the reason of a `Deduction`, each sentence stops short of its conclusion. Most ratings need no sentences,
so the functions here load their modules when they are called.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from cpmodel.game.board import Choice
from cpmodel.game.primitives import Primitive
from cpmodel.game.ruleset import RuleSet
from cpmodel.techniques.conditions import Condition
from cpmodel.techniques.scene import Scene

if TYPE_CHECKING:
    from cpmodel.game.rules.rule import Rule
    from cpmodel.techniques.refutations import Refutation
    from cpmodel.techniques.tables import Table
    from cpmodel.techniques.together import Demand


def last_cell(scene: Scene, rule: "Rule", cell: int, fitting: Sequence[int]) -> str:
    """Say why a rule's last empty cell takes the one of the `fitting` digits that is a candidate."""
    from cpmodel.techniques.reasons import one_rule

    return one_rule.last_cell(scene, rule, cell, fitting)


def no_room(scene: Scene, condition: Condition, primitive: Primitive, removed: Sequence[Choice]) -> str:
    """Say why a primitive of a condition can't be met with any of the `removed` candidates."""
    from cpmodel.techniques.reasons import one_rule

    return one_rule.no_room(scene, condition, primitive, removed)


def required_digit(scene: Scene, condition: Condition, primitive: Primitive, digit: int) -> str:
    """Say why a primitive of a condition needs a digit, and where that can stand."""
    from cpmodel.techniques.reasons import one_rule

    return one_rule.required_digit(scene, condition, primitive, digit)


def together(scene: Scene, table: "Table", demands: Sequence["Demand"], removed: Sequence[Choice]) -> str:
    """Say why the ways of a table that meet the board's demands rule out the `removed` candidates."""
    from cpmodel.techniques.reasons import tables

    return tables.together(scene, table, demands, removed)


def dead_end(scene: Scene, refutation: "Refutation") -> str:
    """Tell how an assumption fails, naming each rule that is used."""
    from cpmodel.techniques.reasons import dead_ends

    return dead_ends.dead_end(scene, refutation)


def rules_between(ruleset: RuleSet, clashes: Iterable[tuple[Choice, Choice]]) -> list[str]:
    """Return the names of the rules, beyond the layout, by which pairs of candidates exclude each other."""
    if not ruleset.rules:
        return []
    from cpmodel.techniques.reasons import names

    return names.rules_between(ruleset, clashes)
