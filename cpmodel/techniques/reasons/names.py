"""What a step calls a rule, such as "the cage of 24 at r9c1", and how it recalls the rule's meaning."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from cpmodel.game.board import Choice
from cpmodel.game.diagrams import Diagram
from cpmodel.game.primitives import AllDifferent, House, Linear
from cpmodel.game.rules.contents import Quad
from cpmodel.game.rules.neighbours import NonConsecutive
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.sums import Sum
from cpmodel.game.rules.where import Where
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet, primitives_for_lp
from cpmodel.propagation.implied import CagedArea
from cpmodel.techniques.conditions import Condition
from cpmodel.techniques.position import listed
from cpmodel.techniques.scene import Scene

# In these, `span` is "in row 3" for a whole row or column, and otherwise "from r1c1 to r3c3".
_NAMES = {
    "cage": "the cage of {number} at {first}",
    "sum": "the sum of {number} {span}",
    "arrow": "the arrow from {first} to {last}",
    "pill-arrow": "the arrow from {first} to {last}",
    "double-arrow": "the double arrow {span}",
    "zipper": "the zipper {span}",
    "region-sum": "the region sum line {span}",
    "sum-line": "the sum line {span}",
    "thermo": "the thermometer from {first} to {last}",
    "slow-thermo": "the slow thermometer from {first} to {last}",
    "whisper": "the whisper {span}",
    "renban": "the renban {span}",
    "nabner": "the nabner line {span}",
    "palindrome": "the palindrome {span}",
    "between": "the between line {span}",
    "lockout": "the lockout line {span}",
    "modular": "the modular line {span}",
    "entropic": "the entropic line {span}",
    "white-dot": "the white dot between {first} and {last}",
    "black-dot": "the black dot between {first} and {last}",
    "sandwich": "the sandwich of {number} {span}",
    "x-sum": "the X-sum of {number} from {first} to {last}",
    "skyscraper": "the skyscraper clue {number} from {first} to {last}",
    "numbered-room": "the numbered room {number} from {first} to {last}",
    "index": "the index of {number} {span}",
    "counting-circles": "the rule of the counting circles",
    "non-consecutive": "the non-consecutive rule",
    "anti-knight": "the anti-knight rule",
    "anti-king": "the anti-king rule",
    "different": "the cage at {first}",
}

# What a rule says, for the families whose reasons are in general words.
_MEANINGS = {
    "sum-line": "it splits into runs that each total {number}",
    "between": "its inner digits lie between those at its ends",
    "lockout": "its ends differ by {number} or more, and its inner digits lie outside them",
    "sandwich": "the digits between its lowest and its highest total {number}",
    "x-sum": "if {first} is X, the first X digits total {number}",
    "skyscraper": "{number} of the digits are higher than all before them",
    "numbered-room": "if {first} is X, then cell number X holds {number}",
    "index": "cell number {number} says which cell holds {number}",
    "counting-circles": "a digit in a circle says how many circles hold it",
}

# What a rule says of two cells that it ties to each other.
_RELATIONS = {
    "whisper": "differ by {number} or more",
    "nabner": "differ by 2 or more",
    "white-dot": "differ by 1",
    "black-dot": "are in the ratio 1:2",
    "palindrome": "are equal",
    "equal": "are equal",
}
_RELATIONS_WITHOUT_SIGN = {
    "white-dot": "are neither equal nor consecutive",
    "black-dot": "are neither equal nor in the ratio 1:2",
    "xv": "differ, and total neither 5 nor 10",
}


def name_of_rule(ruleset: RuleSet, rule: Rule) -> str:
    """Return the words by which a person finds a rule. If they would fit two rules, quote its text."""
    name = _short_name(rule)
    return name if _uses_of_names(ruleset)[name] == 1 else f"the rule '{rule.text}'"


@lru_cache(CACHED_RULESETS)
def _uses_of_names(ruleset: RuleSet) -> Counter[str]:
    return Counter(map(_short_name, ruleset.rules))


def _short_name(rule: Rule) -> str:
    if isinstance(rule, Where) and rule.sentence:
        return f"the rule '{rule.sentence.removesuffix('.')}'"
    if isinstance(rule, Quad):
        return f"the quad {'-'.join(map(str, rule.wanted))} at {rule.first_cell_name()}"
    if isinstance(rule, Sum) and rule.is_x_or_v():
        sign = "X" if rule.number == 10 else "V"
        return _filled_in(f"the {sign} between {{first}} and {{last}}", rule)
    if rule.name in ("greater", "less") and len(rule.cells) == 2:
        return _filled_in("the sign between {first} and {last}", rule)
    if rule.name in _NAMES:
        return _filled_in(_NAMES[rule.name], rule)
    return f"the rule '{rule.text}'"


def _filled_in(template: str, rule: Rule) -> str:
    """Put a rule's number and cells into a template."""
    if not rule.cells:
        return template
    geometry = rule.geometry
    first = geometry.cell_name(rule.cells[0])
    last = geometry.cell_name(rule.cells[-1])
    span = f"from {first} to {last}"
    if rule.is_whole_row_or_column():
        row, column = geometry.position(rule.cells[0])
        span = f"in row {row + 1}" if rule.cells[1] in geometry.rows[row] else f"in column {column + 1}"
    return template.format(number=rule.number, first=first, last=last, span=span)


def name_of(scene: Scene, condition: Condition) -> str:
    """Return the words for a condition. Those for a part of a rule name its cells."""
    source = condition.source
    if isinstance(source, CagedArea):
        [equation] = condition.primitives
        assert isinstance(equation, Linear)
        return f"the sum {equation_in_words(scene, equation)} that the cages leave in {source.name}"
    name = name_of_rule(scene.ruleset, source)
    # A list that is longer than a row would tell a person nothing.
    if len(condition.cells) == len(source.cells) or len(condition.cells) > source.size:
        return name
    return f"{name} on {scene.names(condition.cells)}"


def meaning_of(rule: Rule) -> str:
    """Return a reminder of what a rule says, in parentheses after a space, or "" if its name is enough."""
    return f" ({_filled_in(_MEANINGS[rule.name], rule)})" if rule.name in _MEANINGS else ""


def relation_of(scene: Scene, rule: Rule, first: int, second: int) -> str:
    """Return what a rule says of two cells, such as "r1c1 and r1c2 differ by 1", or else ""."""
    both = listed(map(scene.name, (first, second)))
    if isinstance(rule, NonConsecutive):
        return f"{both} {_RELATIONS_WITHOUT_SIGN[rule.sign]}"
    if rule.name in ("greater", "less"):
        return f"{scene.name(first)} is greater than {scene.name(second)}"
    if rule.name in ("modular", "entropic"):
        is_a_period_apart = abs(rule.cells.index(first) - rule.cells.index(second)) == rule.number
        if rule.name == "modular":
            return f"{both} {'are equal' if is_a_period_apart else 'differ'} modulo {rule.number}"
        return f"{both} are in {'the same third' if is_a_period_apart else 'different thirds'} of the digits"
    if rule.name in _RELATIONS:
        return f"{both} {_RELATIONS[rule.name].format(number=rule.number)}"
    return ""


def equation_in_words(scene: Scene, linear: Linear) -> str:
    """Return a linear condition with no minus sign before a cell, such as "r3c2 = r5c3 + 6"."""
    terms = dict(zip(linear.cells, linear.coefficients, strict=True))
    added = side_in_words(scene, {cell: factor for cell, factor in terms.items() if factor > 0})
    taken = side_in_words(scene, {cell: -factor for cell, factor in terms.items() if factor < 0})

    def compared(sign: str, mirrored_sign: str, limit: int) -> str:
        if added and (limit > 0 or not taken):
            return f"{added} {sign} {taken} + {limit}" if taken else f"{added} {sign} {limit}"
        if not added:
            return f"{taken} {mirrored_sign} {-limit}"
        return f"{taken} {mirrored_sign} {added}" + (f" + {-limit}" if limit else "")

    if linear.total is not None:
        return compared("=", "=", linear.total)
    limits = [(">=", "<=", linear.least), ("<=", ">=", linear.most)]
    return listed(compared(sign, mirrored, limit) for sign, mirrored, limit in limits if limit is not None)


def side_in_words(scene: Scene, terms: dict[int, int]) -> str:
    """Return a sum of cells with positive factors, such as "10 × r1c1 + r1c2"."""
    return " + ".join(
        scene.name(cell) if factor == 1 else f"{factor} × {scene.name(cell)}"
        for cell, factor in terms.items()
    )


def rules_between(ruleset: RuleSet, clashes: Iterable[tuple[Choice, Choice]]) -> list[str]:
    """Return the names of the rules by which pairs of candidates exclude each other, each name once.

    Two candidates of one cell need no rule, and nor does a digit that is twice in a row, column or box.
    """
    names = []
    houses = ruleset.layout.houses()
    for (cell, digit), (other_cell, other_digit) in clashes:
        share_a_house = any(cell in house.cells and other_cell in house.cells for house in houses)
        if cell == other_cell or (digit == other_digit and share_a_house):
            continue
        digit_in = {cell: digit, other_cell: other_digit}
        rule = next(rule for rule in ruleset.rules if _forbids(rule, digit_in))
        names.append(name_of_rule(ruleset, rule))
    return list(dict.fromkeys(names))


def _forbids(rule: Rule, digit_in: dict[int, int]) -> bool:
    """Say whether a rule forbids the digits of two cells, by making them peers or by a diagram on the two."""
    for primitive in primitives_for_lp(rule):
        if isinstance(primitive, House | AllDifferent):
            if len(set(digit_in.values())) == 1 and digit_in.keys() <= set(primitive.cells):
                return True
        elif isinstance(primitive, Diagram) and set(primitive.cells) == digit_in.keys():
            first, second = primitive.cells
            if (digit_in[first], digit_in[second]) not in primitive.allowed_pairs():
                return True
    return False
