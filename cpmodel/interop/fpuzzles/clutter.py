"""Find the rules whose cells a player can't make out from the drawings of a link.

Our own pictures move marks aside to make room for each other. The pages draw one on top of the other.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from math import dist

from cpmodel.game.rules.marks import Label, Line, Outline, OutsideClue, Pill, Point, Spot, corner_label
from cpmodel.game.rules.rule import Rule
from cpmodel.game.shapes import is_connected
from cpmodel.interop.fpuzzles.drawings import STEPS_PER_CELL, cell_at, centre_of_clue, is_chevron

_LONGEST_SEGMENT = 1.5  # The centres of two cells that touch, even at a corner, are no further apart.


def unclear_rules(rules: Sequence[Rule]) -> list[Rule]:
    """Return those of the `rules` whose drawings are in pieces, or lie on top of another's."""
    contents_of_rule = {rule: _contents_by_place(rule) for rule in rules if rule.cells}
    contents_at: dict[Hashable, set[frozenset[Hashable]]] = defaultdict(set)
    for contents_by_place in contents_of_rule.values():
        for place, contents in contents_by_place.items():
            contents_at[place].add(frozenset(contents))
    contested_places = {place for place, contents in contents_at.items() if len(contents) > 1}
    return [
        rule
        for rule, places in contents_of_rule.items()
        if _is_in_pieces(rule) or not contested_places.isdisjoint(places)
    ]


def _is_in_pieces(rule: Rule) -> bool:
    """Return whether a rule has a cage in pieces, a line that leaps over cells, or one too short to see."""
    for mark in rule.marks():
        match mark:
            case Outline(cells) if not is_connected(rule.geometry, set(cells)):
                return True
            case Line(points) | Pill(points):
                segments = pairwise(_centre_of_cell_at(point) for point in points)
                if len(rule.cells) == 1 or any(dist(*ends) > _LONGEST_SEGMENT for ends in segments):
                    return True
    return False


def _contents_by_place(rule: Rule) -> dict[Hashable, set[Hashable]]:
    """Return what a rule draws at each place. Two rules may draw the same there, such as a shared bulb."""
    contents = defaultdict(set)
    for place, content in _places_and_contents(rule):
        contents[place].add(content)
    return contents


def _places_and_contents(rule: Rule) -> Iterator[tuple[Hashable, Hashable]]:
    """Yield each place that a rule draws on, which is a point, a cell or a line's segment, and its content.

    Two rules can share a place only if their contents are equal. The content is the mark where two equal
    marks read as one. Anywhere else it is the rule itself, so that no other rule can share the place.
    """
    for mark in rule.marks():
        match mark:
            case Spot(centre) | Label(centre):
                yield _snapped(centre), mark
            case OutsideClue():
                yield _snapped(centre_of_clue(mark)), mark
            case Outline(cells, label):
                yield from ((cell, rule) for cell in cells)
                if label:
                    yield _snapped(corner_label(rule.centre(min(cells)), label).centre), rule
            case Line([_, tip, _]) if is_chevron(mark):
                yield _snapped(tip), rule
            case Line(points) | Pill(points):
                for segment in pairwise(map(cell_at, points)):
                    yield frozenset(segment), rule


def _centre_of_cell_at(point: Point) -> Point:
    x, y = point
    return x // 1 + 0.5, y // 1 + 0.5


def _snapped(point: Point) -> tuple[int, int]:
    """Return the place at which a drawing for this point will stand, in `STEPS_PER_CELL` to a cell."""
    x, y = point
    return round(STEPS_PER_CELL * x), round(STEPS_PER_CELL * y)
