"""The sentences for the steps that use one rule. Each picks the words that suit the rule's family."""

from collections.abc import Sequence

from cpmodel.game.board import Choice
from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import mask_of
from cpmodel.game.primitives import AllDifferent, AllowedDigits, Linear, Primitive
from cpmodel.game.rules.contents import Quad
from cpmodel.game.rules.lines import Renban, SlowThermo, Thermo
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.sandwich import Sandwich
from cpmodel.propagation.implied import CagedArea
from cpmodel.propagation.support import cells_of
from cpmodel.techniques.conditions import Condition
from cpmodel.techniques.position import DIGIT_BIT, listed
from cpmodel.techniques.reasons import general, lines, sums
from cpmodel.techniques.reasons.names import equation_in_words, meaning_of, name_of, name_of_rule, relation_of
from cpmodel.techniques.reasons.phrases import MOST_LISTED, Losses, losses_of, sentences
from cpmodel.techniques.reasons.sandwiches import sandwich_clauses
from cpmodel.techniques.scene import Scene, one_of

_MOST_DIGITS_NAMED = 4  # A rule with more filled cells than this has just "its other digits".


def last_cell(scene: Scene, rule: Rule, cell: int, fitting: Sequence[int]) -> str:
    """Say why a rule's last empty cell takes the one of the `fitting` digits that is a candidate."""
    subject = name_of_rule(scene.ruleset, rule) + meaning_of(rule)
    others = [f"{scene.lowest(other)} in {scene.name(other)}" for other in rule.cells if other != cell]
    if not others:
        clause = f"{subject} allows only {listed(fitting, 'or')}"
    else:
        known = listed(others) if len(others) <= _MOST_DIGITS_NAMED else "its other cells filled"
        clause = f"with {known}, {subject} needs {listed(fitting, 'or')} in its empty cell"
    ruled_out = mask_of(fitting) & ~scene.masks[cell]
    return sentences([f"{clause}, where {one_of(ruled_out)} is ruled out" if ruled_out else clause])


def no_room(scene: Scene, condition: Condition, primitive: Primitive, removed: Sequence[Choice]) -> str:
    """Say why a primitive of a condition can't be met with any of the `removed` candidates."""
    losses = losses_of(removed)
    source = condition.source
    if isinstance(source, CagedArea):
        assert isinstance(primitive, Linear)
        left_over = _left_over_clauses(scene, source, primitive)
        return sentences(left_over + sums.sum_clauses(scene, primitive, losses, subject=None))
    clauses = _clauses_of_family(scene, source, primitive, losses)
    subject = name_of(scene, condition) + meaning_of(source)
    return sentences(clauses or general.obstacles(scene, primitive, losses, subject))


def _left_over_clauses(scene: Scene, area: CagedArea, equation: Linear) -> list[str]:
    """State the sum that cages leave over in an area, and where it comes from."""
    innies = sorted(area.cells - area.covered)
    outies = sorted(area.covered - area.cells)
    cover = "cover it" if not innies else f"cover all of it but {scene.names(innies)}"
    if outies:
        cover += f", and stick out into {scene.names(outies)}"
    cages = f"cages that total {area.cage_total}"
    return [
        f"the total of {area.name} is {area.house_total}, and {cages} {cover}",
        f"that makes {equation_in_words(scene, equation)}",
    ]


def _clauses_of_family(scene: Scene, rule: Rule, primitive: Primitive, losses: Losses) -> list[str]:
    """Return the clauses that suit a rule's family or its primitive, or none if the general ones must do."""
    subject = name_of_rule(scene.ruleset, rule)
    match rule, primitive:
        case Thermo() | SlowThermo(), _:
            first, *others = lines.thermometer_clauses(scene, rule.cells, losses, isinstance(rule, Thermo))
            return [f"on {subject}, {first}", *others]
        case Renban(), AllDifferent() as group:
            return lines.renban_clauses(scene, group, losses, subject)
        case Quad() as quad, _:
            return lines.quad_clauses(scene, quad.cells, quad.wanted, losses, subject)
        case _, Diagram() as line if rule.name == "between":
            return lines.between_clauses(scene, rule, line, losses, subject)
        case Sandwich(), _:
            return sandwich_clauses(scene, rule, losses, subject)
        case _, AllowedDigits(_, digits):
            return [
                f"{subject}{meaning_of(rule)} allows only {one_of(mask_of(digits))} in {scene.names(losses)}"
            ]
        case _, Linear() as equation if equation.total is not None:
            return sums.sum_clauses(scene, equation, losses, subject)
        case _, Diagram((first_cell, second_cell)) as pair:
            relation = relation_of(scene, rule, first_cell, second_cell)
            first, *others = general.pair_clauses(scene, pair, losses)
            if rule.name.endswith("-dot"):  # Its name has the two cells already.
                relation = relation.replace(scene.names(pair.cells), "the digits")
            if relation:
                return [f"by {subject}, {relation}", first, *others]
            return [f"by {subject}{meaning_of(rule)}, {first}", *others]
    return []


def required_digit(scene: Scene, condition: Condition, primitive: Primitive, digit: int) -> str:
    """Say why a primitive of a condition needs a digit, and where that can stand."""
    rule = condition.source
    assert not isinstance(rule, CagedArea)
    subject = name_of(scene, condition)
    places = scene.names([cell for cell in cells_of(primitive) if scene.masks[cell] & DIGIT_BIT[digit]], "or")
    if isinstance(primitive, AllDifferent) and isinstance(rule, Renban):
        runs = lines.runs_clause(scene, primitive, subject)
        return sentences([runs, f"that puts {digit} in {places}"])
    if isinstance(primitive, Linear) and primitive.total is not None:
        rest = sums.OpenSum.of(scene, primitive)
        combinations = rest.combinations(scene)
        fitting = sums.fitting_sets(scene, list(rest.terms), combinations, rest.known_cells)
        if 0 < len(fitting) <= MOST_LISTED and all(digit_set & DIGIT_BIT[digit] for digit_set in fitting):
            choices = sums.combinations_clause(scene, list(rest.terms), combinations, fitting)
            opening = sums.opening_clauses(scene, rest, subject)
            return sentences([*opening, choices, f"that puts {digit} in {places}"])
    if isinstance(rule, Quad) and digit in rule.wanted:
        return sentences([f"{subject} needs {digit}, which can only be in {places}"])
    return sentences([f"{general.why_needed(scene, primitive, digit, subject + meaning_of(rule))} {places}"])
