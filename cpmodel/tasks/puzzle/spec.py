"""`PuzzleSpec`: the kind of board that is asked for, checked against what can exist."""

from typing import NamedTuple

from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.geometry import Geometry
from cpmodel.game.layout import CLASSIC_SIZES, boxes_rule, checked_size
from cpmodel.game.objective import Objective
from cpmodel.game.ruleset import Rules, RuleSet, chosen_ruleset, layout_sizes, rule_lines
from cpmodel.tasks.puzzle.orbits import SYMMETRIES, Orbit, can_make, orbits_of
from cpmodel.techniques.catalogue import GRADES

KINDS = ("unique", "unique-best", "open", "unsolvable", "clashing")
VARIANTS = ("killer", "jigsaw")
Span = int | tuple[int, int]  # a number, or the least and the most
MAX_COMPLETIONS = 1_000_000_000  # each board is counted, which takes minutes at this many

# Exhaustive searches have shown these. At any size, two digits that no clue names could be swapped.
_FEWEST_FOR_UNIQUE = {4: 4, 6: 8, 8: 14, 9: 17}
_CONTEST_SHARE = (24 / 81, 30 / 81)


class PuzzleSpec(NamedTuple):
    """`counts` are the numbers of clues that will do. With none, a unique board is dug as far as it goes."""

    kind: str
    counts: tuple[int, ...]
    symmetry: str
    objective: Objective
    time_limit: float | None = None
    variant: str | None = None
    difficulty: str | None = None
    completions: range | None = None

    @property
    def geometry(self) -> Geometry:
        return self.objective.ruleset.geometry

    @property
    def orbits(self) -> list[Orbit]:
        return orbits_of(self.geometry, self.symmetry)


def starting_rules(size: int | None, rules: Rules, variant: str | None) -> RuleSet:
    """Those of the grids that boards are cut from. A jigsaw brings its own layout, so it opens every size."""
    lines = rule_lines(rules)
    if variant == "jigsaw" and size is not None and size not in CLASSIC_SIZES and not layout_sizes(lines):
        lines += (boxes_rule(checked_size(size)),)
    return chosen_ruleset(size, lines)


def possible_counts(spec: PuzzleSpec) -> range:
    """Outside this range there is known to be no such board."""
    kind, geometry = spec.kind, spec.geometry
    if kind == "clashing":
        return range(2, geometry.area + 1)
    if kind in ("unique", "unsolvable") and (spec.variant or spec.objective.ruleset.lines):
        return range(geometry.area + 1)  # the other limits hold for classic rules only
    if kind == "unique":
        return range(_FEWEST_FOR_UNIQUE.get(geometry.size, geometry.size - 1), geometry.area + 1)
    if kind == "unsolvable":  # two clues that don't clash can be completed, and one blank can be filled
        return range(3, geometry.area - 1)
    return range(geometry.area - 3)  # two grids differ in four cells at least


def _ends(noun: str, span: Span, *, least: int, most: int | None = None) -> tuple[int, int]:
    ends = span if isinstance(span, tuple | list) and len(span) == 2 else (span, span)
    low, high = (whole_number(f"the number of {noun}", end, least=least, most=most) for end in ends)
    if low > high:
        raise InputError(f"the range of {noun} {low}-{high} is backwards")
    return low, high


def _asked_completions(completions: Span | None, kind: str) -> range | None:
    if completions is None:
        return None
    if kind not in ("open", "unique-best"):
        raise InputError("`completions=` needs `kind='open'` or `kind='unique-best'`")
    low, high = _ends("completions", completions, least=2, most=MAX_COMPLETIONS)
    return range(low, high + 1)


def asked_counts(clues: Span | None, geometry: Geometry) -> range:
    """By default, the share of the cells that the contest's boards have."""
    if clues is None:
        least, most = (round(share * geometry.area) for share in _CONTEST_SHARE)
    else:
        least, most = _ends("clues", clues, least=0)
    if most > geometry.area:
        raise InputError(f"a {geometry} board has {geometry.area} cells, so it can't have {most} clues")
    return range(least, most + 1)


def checked_spec(
    kind: str,
    clues: Span | None,
    symmetry: str,
    objective: Objective,
    time_limit: float | None,
    variant: str | None = None,
    difficulty: str | None = None,
    completions: Span | None = None,
) -> PuzzleSpec:
    for name, value, choices in [
        ("kind", kind, KINDS),
        ("symmetry", symmetry, SYMMETRIES),
        ("variant", variant or VARIANTS[0], VARIANTS),
        ("difficulty", difficulty or "easy", GRADES),
    ]:
        if value not in choices:
            raise InputError(f"the {name} is one of {', '.join(choices)}, not {value!r}")
    if kind == "unique-best" and objective.is_constant:
        raise InputError("under these weights every completion has the same score, so none is the one best")
    if variant is not None and kind != "unique":
        raise InputError(f"`variant=` makes unique boards, not {kind} ones")
    if difficulty is not None and kind != "unique":
        raise InputError(f"{kind} boards have no rating, so give no `difficulty=`")
    if variant == "jigsaw" and objective.ruleset.layout.regions and not objective.ruleset.layout.box:
        raise InputError("`variant='jigsaw'` draws its own regions, so give none")
    spec = PuzzleSpec(
        kind, (), symmetry, objective, time_limit, variant, difficulty, _asked_completions(completions, kind)
    )
    if kind == "unique" and clues is None:
        return spec
    possible = possible_counts(spec)
    counts = [count for count in asked_counts(clues, spec.geometry) if count in possible]
    if not counts:
        raise InputError(
            f"no {kind} {spec.geometry} board has fewer than {possible[0]} clues or more than {possible[-1]}"
        )
    if not (counts := [count for count in counts if can_make(count, spec.orbits)]):
        if symmetry != "rotate90":
            which = "an even number of clues"
        elif spec.geometry.size % 2:
            which = "clues in fours, and perhaps one in the centre"
        else:
            which = "clues in fours"
        raise InputError(f"under {symmetry} symmetry, a {spec.geometry} board has {which}")
    return spec._replace(counts=tuple(counts))
