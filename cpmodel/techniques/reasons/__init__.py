"""The sentences for steps under rules, in a setter's words.

The techniques read only primitives, but a good reason needs the family: a cage has combinations, and a
thermometer has bounds. A family with no words of its own gets those of `general`, which are true of any rule.

Like the reason of a `Deduction`, each sentence stops short of its conclusion. Most ratings need no sentences,
so the functions here load their modules when they are called.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cpmodel.game.board import Choice
from cpmodel.game.primitives import Primitive
from cpmodel.techniques.conditions import Condition
from cpmodel.techniques.scene import Scene

if TYPE_CHECKING:
    from cpmodel.game.rules.rule import Rule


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
