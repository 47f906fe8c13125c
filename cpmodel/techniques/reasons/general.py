"""Reasons that serve any rule: which digits fail, and which other cells they fail against."""

from collections.abc import Iterator, Sequence
from itertools import islice

from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.primitives import Primitive
from cpmodel.propagation.support import Supports, cells_of
from cpmodel.techniques.position import DIGIT_BIT, listed
from cpmodel.techniques.reasons.phrases import MOST_LISTED, Losses, placings
from cpmodel.techniques.scene import Scene, one_of


def obstacles(scene: Scene, primitive: Primitive, losses: Losses, subject: str) -> list[str]:
    """Return clauses that name, for all the lost candidates, the few cells which stand in their way.

    Args:
        scene: The candidates before the step.
        primitive: What can't be met with any of the lost candidates.
        losses: Those candidates.
        subject: The words for the rule. The clauses after the first call it "it".
    """
    relaxation = _Relaxation(scene, primitive)
    clauses = []
    for blockers, explained in _losses_by_blockers(relaxation, losses):
        choices = placings(scene, explained)
        if not blockers:
            clauses.append(f"{subject} never allows {choices}, whatever the other cells hold")
        elif len(blockers) == 1 and len(explained) == 1:
            [blocker] = blockers
            needed = relaxation.needed_in(blocker, explained)
            clauses.append(
                f"with {choices}, {subject} would need {one_of(needed)} in {scene.name(blocker)}, "
                f"but {scene.state(blocker) if scene.is_known(blocker) else 'that is ruled out'}"
            )
        else:
            clauses.append(f"{subject} can't be kept with {choices}, given that {scene.states(blockers)}")
        subject = "it"
    return clauses


class _Relaxation:
    """A primitive of which only some cells are held to their candidates, while the others take any digit."""

    def __init__(self, scene: Scene, primitive: Primitive) -> None:
        self.scene = scene
        self.cells = cells_of(primitive)
        self._primitive = primitive
        self._supports = Supports(scene.ruleset.primitives)
        self._free_masks = [scene.every_digit] * len(scene.masks)
        self._diagram = self._supports.diagram_of(primitive, self._free_masks)

    def allowed(self, held: dict[int, int]) -> dict[int, int]:
        """Return the digits that each cell can have, if the `held` cells keep to these sets of digits."""
        masks = self._free_masks.copy()
        for cell, mask in held.items():
            masks[cell] = mask
        if self._diagram is None:  # With all its cells free, the primitive is too large for a diagram.
            digits = self._supports.of(self._primitive, masks).digits
            return digits or {cell: masks[cell] for cell in self.cells}
        diagram = self._diagram.restricted_to(masks)
        allowed = dict.fromkeys(self.cells, 0)
        for cell, arcs in zip(diagram.cells, diagram.layers, strict=True):
            for arc in arcs:
                allowed[cell] |= arc.digits
        return allowed

    def allowed_by(self, blockers: Sequence[int]) -> dict[int, int]:
        """Return the digits that each cell can have, if only the blockers keep to their candidates."""
        return self.allowed({cell: self.scene.masks[cell] for cell in blockers})

    def needed_in(self, cell: int, choices: Losses) -> int:
        """Return the digits of a cell that go with some of these choices for one other cell."""
        return self.allowed(choices)[cell]


def _losses_by_blockers(relaxation: _Relaxation, losses: Losses) -> Iterator[tuple[list[int], Losses]]:
    """Split the losses into groups, each with a minimal set of cells whose candidates rule it out."""
    unexplained = dict(losses)
    blockers: list[int] = []  # The first group is of the digits that the rule never allows.
    while True:
        allowed = relaxation.allowed_by(blockers)
        explained = {
            cell: mask & ~allowed[cell] for cell, mask in unexplained.items() if mask & ~allowed[cell]
        }
        if explained:
            yield blockers, explained
        elif blockers:  # Without a diagram we can't tell which of the cells matter, so all are named.
            yield blockers, unexplained
            return
        unexplained = {
            cell: mask & allowed[cell] for cell, mask in unexplained.items() if mask & allowed[cell]
        }
        if not unexplained:
            return
        cell, mask = next(iter(unexplained.items()))
        blockers = _blockers_of(relaxation, cell, digits_in(mask)[0])


def _blockers_of(relaxation: _Relaxation, cell: int, digit: int) -> list[int]:
    """Return other cells whose candidates rule a digit out of a cell, and of which none can be left out."""
    masks = relaxation.scene.masks
    blockers = [
        other for other in relaxation.cells if other != cell and masks[other] != relaxation.scene.every_digit
    ]
    # Those with many candidates take the most words, so they are dropped first.
    for blocker in sorted(blockers, key=lambda other: -masks[other].bit_count()):
        fewer = [other for other in blockers if other != blocker]
        if not relaxation.allowed_by(fewer)[cell] & DIGIT_BIT[digit]:
            blockers = fewer
    return blockers or [cell]


def pair_clauses(scene: Scene, pair: Diagram, losses: Losses) -> list[str]:
    """Return clauses that say why two cells, which a diagram ties to each other, lose some candidates."""
    first, second = pair.cells
    must_differ = scene.sees(first, second)
    partners = {first: dict.fromkeys(scene.ruleset.geometry.digits, 0)}
    partners[second] = partners[first].copy()
    for first_digit, second_digit in pair.allowed_pairs():
        if first_digit != second_digit or not must_differ:
            partners[first][first_digit] |= DIGIT_BIT[second_digit]
            partners[second][second_digit] |= DIGIT_BIT[first_digit]

    def partners_of(cell: int, mask: int) -> int:
        union = 0
        for digit in digits_in(mask):
            union |= partners[cell][digit]
        return union

    clauses = []
    for cell, lost in losses.items():
        other = second if cell == first else first
        lonely = sum(DIGIT_BIT[digit] for digit in digits_in(lost) if not partners[cell][digit])
        left = partners_of(other, scene.masks[other])
        # The reason can start from the digits that the other cell has, or from those that this one loses.
        digits_named_forward = scene.masks[other].bit_count() + left.bit_count()
        if digits_named_forward <= lost.bit_count() + partners_of(cell, lost).bit_count():
            clauses.append(f"{scene.state(other)}, which goes only with {one_of(left)} in {scene.name(cell)}")
            continue
        if lonely:
            is_symmetric = partners[first] == partners[second]
            where = "" if is_symmetric else f" in {scene.name(cell)}"
            clauses.append(f"no digit goes with {one_of(lonely)}{where}")
        if lost != lonely:
            needed = one_of(partners_of(cell, lost))
            clauses.append(
                f"with {one_of(lost & ~lonely)} in {scene.name(cell)}, {scene.name(other)} would have to be "
                f"{needed}, which is ruled out"
            )
    return list(dict.fromkeys(clauses))


def ways_in_words(scene: Scene, cells: Sequence[int], ways: Sequence[Sequence[int]]) -> str:
    """Return words such as "r1c1 and r1c2 can only read 1-9 or 9-1"."""
    readings = listed(("-".join(map(str, way)) for way in ways), "or")
    return f"{scene.names(cells)} can only {'read' if len(cells) > 1 else 'be'} {readings}"


def why_needed(scene: Scene, primitive: Primitive, digit: int, subject: str) -> str:
    """Return a clause which says that a primitive needs a digit. The digit's places must follow it."""
    diagram = Supports(scene.ruleset.primitives).diagram_of(primitive, scene.masks)
    assert diagram is not None  # Without a diagram, no digit would be known to be required.
    ways = list(islice(_paths(diagram, 0, 0), MOST_LISTED + 1))
    if len(ways) > MOST_LISTED or len(diagram.cells) > MOST_LISTED:
        return f"the candidates can't keep {subject} without {digit}, which must be in"
    return f"by {subject}, {ways_in_words(scene, diagram.cells, sorted(ways))}. That puts {digit} in"


def _paths(diagram: Diagram, place: int, node: int) -> Iterator[tuple[int, ...]]:
    """Yield the digits along each path from a node of a diagram to its bottom."""
    if place == len(diagram.layers):
        yield ()
        return
    for arc in dict.fromkeys(diagram.layers[place]):
        if arc.source == node:
            for digit in digits_in(arc.digits):
                yield from ((digit, *rest) for rest in _paths(diagram, place + 1, arc.target))
