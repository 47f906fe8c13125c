"""Translate those rules of f-puzzles that depend on which neighbours have marks.

A maximum or a minimum is compared with its neighbours that lack the same mark. A negative constraint applies
to the neighbours that have no sign between them.
"""

from collections.abc import Iterable
from typing import Any

from cpmodel.interop.fpuzzles.read_items import DOTS, is_usual_dot, items_under
from cpmodel.interop.translation import Translation, UnsupportedRuleError


def add_extremes(translation: Translation, marks: Iterable[tuple[str, object]]) -> None:
    """Add to the `translation` a rule for each of the `marks`, such as ("r1c1", "maximum")."""
    extremes = dict.fromkeys((name, _rule_of_extreme(mark)) for name, mark in marks)
    for name, rule in extremes:
        neighbours = [other for other in translation.cell_names if translation.are_neighbours(name, other)]
        unmarked = [neighbour for neighbour in neighbours if (neighbour, rule) not in extremes]
        if unmarked:
            translation.add_rule(rule, name, *unmarked)


def _rule_of_extreme(mark: object) -> str:
    if mark in ("max", "maximum"):
        return "greater"
    if mark in ("min", "minimum"):
        return "less"
    raise UnsupportedRuleError("extreme", f"the extreme {mark!r}")


def add_negative_constraints(translation: Translation, fields: dict[str, Any]) -> None:
    """Add to the `translation` the rules under the keys "negative" and "nonconsecutive" of the `fields`.

    In f-puzzles any dot exempts its two cells. So does a dot of either colour under our `negative`, but only
    one of the usual value. A negative ratio beside an unusual ratio is refused. Otherwise, if there is
    another dot, each two neighbours without a dot get a `where` instead.
    """
    kinds = [kind for kind in items_under("negative", fields) if kind != "foglight"]  # That is no rule.
    if "nonconsecutive" in fields:
        kinds.append("nonconsecutive")
    dots = [(key, item) for key in DOTS for item in items_under(key, fields)]
    keys_with_unusual_dots = {key for key, item in dots if not is_usual_dot(key, item)}
    dotted_pairs = [{cell.lower() for cell in item["cells"]} for _, item in dots]

    def undotted_pairs() -> list[tuple[str, str]]:
        pairs = translation.neighbours_among(translation.cell_names)
        return [pair for pair in pairs if set(pair) not in dotted_pairs]

    for kind in kinds:
        match kind:
            case "xv":
                translation.add_rule("negative xv")
            case "nonconsecutive" if not dots:
                translation.add_rule("non-consecutive")
            case "nonconsecutive" if not keys_with_unusual_dots:
                translation.add_rule("negative white-dot")
            case "nonconsecutive":
                for first, second in undotted_pairs():
                    translation.add_rule(f"where abs({first} - {second}) != 1")
            case "ratio" if not keys_with_unusual_dots:
                translation.add_rule("negative black-dot")
            case "ratio" if "ratio" in keys_with_unusual_dots:
                raise UnsupportedRuleError("negative", "a negative ratio beside other ratios than 2")
            case "ratio":
                for first, second in undotted_pairs():
                    translation.add_rule(f"where {first} != 2 * {second} and {second} != 2 * {first}")
            case _:
                raise UnsupportedRuleError("negative", f"a negative {kind}")
