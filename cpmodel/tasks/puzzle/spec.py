"""`PuzzleSpec`: the kind of board that is asked for, checked against what can exist."""

from collections.abc import Collection
from typing import NamedTuple

from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.geometry import Geometry
from cpmodel.game.layout import CLASSIC_SIZES, boxes_rule, checked_size
from cpmodel.game.objective import Objective
from cpmodel.game.ruleset import Rules, RuleSet, chosen_ruleset, layout_sizes, rule_lines
from cpmodel.tasks.puzzle.families import FAMILIES
from cpmodel.tasks.puzzle.goals import Goal, checked_goal
from cpmodel.tasks.puzzle.orbits import SYMMETRIES, Orbit, allows_clue_count, orbits_of
from cpmodel.techniques.catalogue import GRADES
from cpmodel.techniques.position import with_article

KINDS = ("unique", "unique-best", "open", "unsolvable", "clashing")
VARIANTS = ("jigsaw", *FAMILIES)
MAX_COMPLETIONS = 1_000_000_000  # Each board's completions are counted, which takes minutes at this many.

Span = int | tuple[int, int]  # A number, or a pair with the least and the most.

# The fewest clues of a classic board with one completion, by size. Exhaustive searches have shown these.
_FEWEST_CLUES_FOR_UNIQUE = {4: 4, 6: 8, 8: 14, 9: 17}
# The contest's boards have 24 to 30 clues in 81 cells.
_CONTEST_SHARES_OF_CLUES = (24 / 81, 30 / 81)


class PuzzleSpec(NamedTuple):
    """A request for boards that has passed `checked_spec`.

    Attributes:
        kind: One of `KINDS`.
        clue_counts: The numbers of clues that will do. If it is empty, the kind is "unique", and a board is
            dug as far as it goes.
        symmetry: That of the clues and of a killer's cages, as a key of `SYMMETRIES`.
        objective: The score, which also carries the rules of the grids that boards are cut from.
        time_limit: Seconds for each board, or None.
        variants: Those of `VARIANTS` that each board is, in that order. With any, the kind is "unique".
        goal: The grade of a unique board and the technique that it needs, or None for any.
        completions: The numbers of completions that will do for "open" or "unique-best", or None for any.
    """

    kind: str
    clue_counts: tuple[int, ...]
    symmetry: str
    objective: Objective
    time_limit: float | None
    variants: tuple[str, ...]
    goal: Goal | None
    completions: range | None

    @property
    def ruleset(self) -> RuleSet:
        return self.objective.ruleset

    @property
    def geometry(self) -> Geometry:
        return self.ruleset.geometry

    @property
    def orbits(self) -> list[Orbit]:
        return orbits_of(self.geometry, self.symmetry)

    @property
    def families(self) -> tuple[str, ...]:
        """The variants that add rules to a board. A jigsaw changes its layout instead."""
        return tuple(name for name in self.variants if name in FAMILIES)

    @property
    def fingerprint(self) -> str:
        """A text that differs between requests for different boards, and is the same in every process."""
        goal = self.goal and (self.goal.grade, self.goal.technique)
        score = (self.objective.weights, self.objective.minimize) if self.kind == "unique-best" else None
        rules = (self.geometry.size, self.ruleset.lines, self.variants)
        return repr((self.kind, self.clue_counts, self.symmetry, self.completions, rules, goal, score))


def variants_named(variant: object) -> tuple[str, ...]:
    """Return the variants in a text such as "thermo,arrow", in the order of `VARIANTS`. None names none."""
    if variant is None:
        return ()
    names = [name.strip().lower() for name in variant.split(",")] if isinstance(variant, str) else [variant]
    for name in names:
        if name not in VARIANTS:
            raise InputError(
                f"the variant is one of {', '.join(VARIANTS)}, or several with commas between, not {name!r}; "
                "a rule that is the same on every board, such as diagonal, goes in `rules=`"
            )
    return tuple(name for name in VARIANTS if name in names)


def starting_ruleset(size: int | None, rules: Rules, variant: str | None) -> RuleSet:
    """Return the rules of the grids that boards are cut from, before a variant adds its own."""
    lines = rule_lines(rules)
    # A jigsaw draws its own regions, so it may have a size that has no classic boxes.
    is_jigsaw = "jigsaw" in variants_named(variant)
    if is_jigsaw and size is not None and size not in CLASSIC_SIZES and not layout_sizes(lines):
        lines += (boxes_rule(checked_size(size)),)
    return chosen_ruleset(size, lines)


def checked_spec(
    objective: Objective,
    *,
    kind: str,
    clues: Span | None,
    symmetry: str,
    time_limit: float | None,
    variant: str | None,
    difficulty: str | None,
    technique: str | None,
    completions: Span | None,
) -> PuzzleSpec:
    """Return the spec for these arguments of `puzzle`.

    Raises:
        InputError: If an argument is not valid, or it is known that no such board exists.
    """
    _check_choice("kind", kind, KINDS)
    _check_choice("symmetry", symmetry, SYMMETRIES)
    variants = variants_named(variant)
    if difficulty is not None:
        _check_choice("difficulty", difficulty, GRADES)
    goal = checked_goal(difficulty, technique)

    if kind == "unique-best" and objective.is_constant:
        raise InputError("under these weights every completion has the same score, so none is the one best")
    if variant is not None and kind != "unique":
        raise InputError(f"`variant=` makes unique boards, not {kind} ones")
    if goal is not None and kind != "unique":
        option = "`technique=`" if difficulty is None else "`difficulty=`"
        raise InputError(f"{kind} boards have no rating, so give no {option}")
    layout = objective.ruleset.layout
    if "jigsaw" in variants and layout.regions and not layout.box:
        raise InputError("`variant='jigsaw'` draws its own regions, so give none")
    if goal is not None:
        _check_goal_suits_rules(goal, variants, objective.ruleset)

    completion_counts = _asked_completions(completions, kind)
    if kind == "unique" and clues is None:
        clue_counts: tuple[int, ...] = ()
    else:
        clue_counts = _checked_clue_counts(clues, kind, symmetry, objective.ruleset, variant)
    return PuzzleSpec(kind, clue_counts, symmetry, objective, time_limit, variants, goal, completion_counts)


def _check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"the {name} is one of {', '.join(choices)}, not {value!r}")


def _check_goal_suits_rules(goal: Goal, variants: tuple[str, ...], ruleset: RuleSet) -> None:
    """Refuse a goal whose technique has no rule to work on, or whose grade leaves a family's rules idle."""
    families = [name for name in variants if name in FAMILIES]
    if goal.needs_rules and not families and not ruleset.rules:
        raise InputError(
            f"{goal.technique!r} works only on rules such as cages, so give `variant='killer'` or the like"
        )
    for name in families:
        if goal.grade == "easy" and not FAMILIES[name].can_be_easy:
            raise InputError(
                f"no easy technique uses a {name}, so a puzzle that needs one is medium at least"
            )


def _checked_span(noun: str, span: Span, *, least: int, most: int | None = None) -> range:
    """Return the numbers that a span stands for. Its errors call them the number of `noun`."""
    ends = span if isinstance(span, tuple | list) and len(span) == 2 else (span, span)
    low, high = (whole_number(f"the number of {noun}", end, least=least, most=most) for end in ends)
    if low > high:
        raise InputError(f"the range of {noun} {low}-{high} is backwards")
    return range(low, high + 1)


def _asked_completions(completions: Span | None, kind: str) -> range | None:
    if completions is None:
        return None
    if kind not in ("open", "unique-best"):
        raise InputError("`completions=` needs `kind='open'` or `kind='unique-best'`")
    return _checked_span("completions", completions, least=2, most=MAX_COMPLETIONS)


def asked_clue_counts(clues: Span | None, geometry: Geometry) -> range:
    """Return the numbers of clues that were asked for: by default, the contest's share of the cells."""
    if clues is None:
        least, most = (round(share * geometry.area) for share in _CONTEST_SHARES_OF_CLUES)
        return range(least, most + 1)
    counts = _checked_span("clues", clues, least=0)
    if counts[-1] > geometry.area:
        a_board = with_article(f"{geometry} board")
        raise InputError(f"{a_board} has {geometry.area} cells, so it can't have {counts[-1]} clues")
    return counts


def _checked_clue_counts(
    clues: Span | None, kind: str, symmetry: str, ruleset: RuleSet, variant: str | None
) -> tuple[int, ...]:
    """Return the numbers of clues that were asked for, less those that the kind or the symmetry rules out."""
    geometry = ruleset.geometry
    fewest, most = _clue_limits(kind, geometry, is_classic=not variant and not ruleset.lines)
    possible = [count for count in asked_clue_counts(clues, geometry) if fewest <= count <= most]
    if not possible:
        raise InputError(f"no {kind} {geometry} board has fewer than {fewest} clues or more than {most}")

    orbits = orbits_of(geometry, symmetry)
    symmetric = tuple(count for count in possible if allows_clue_count(orbits, count))
    if not symmetric:
        allowed = _describe_symmetric_counts(symmetry, geometry)
        a_board = with_article(f"{geometry} board")
        raise InputError(f"under {symmetry} symmetry, {a_board} has {allowed}")
    return symmetric


def _clue_limits(kind: str, geometry: Geometry, is_classic: bool) -> tuple[int, int]:
    """Return the fewest and the most clues, beyond which there is known to be no board of this kind."""
    area = geometry.area
    if kind == "clashing":
        return 2, area
    if kind in ("open", "unique-best"):
        return 0, area - 4  # Two grids differ in four cells at least.
    if not is_classic:
        return 0, area  # The limits below hold under the classic rules only.
    if kind == "unsolvable":
        return 3, area - 2  # Two clues that don't clash can be completed, and one blank can be filled.
    # At any size, the clues must name all digits but one, or else two digits could be swapped.
    return _FEWEST_CLUES_FOR_UNIQUE.get(geometry.size, geometry.size - 1), area


def _describe_symmetric_counts(symmetry: str, geometry: Geometry) -> str:
    """Say which numbers of clues are possible, for a symmetry that rules some out."""
    if symmetry != "rotate90":
        return "an even number of clues"
    if geometry.size % 2 == 1:
        return "clues in fours, and perhaps one in the centre"
    return "clues in fours"
