"""The drawings that stand beside a rule's key.

The pages draw their older rules, such as thermometers, from the key alone. f-puzzles knows the newer ones
only through a user script, and SudokuPad not at all, so those need a drawing too. The script removes each
drawing whose `fromConstraint` is the display name of one of its rules, and draws the rule in its own way. We
draw in the script's colours, so that one set of words is true with the script and without it.
"""

from typing import NamedTuple

from cpmodel.game.rules.contents import Equal, Index
from cpmodel.game.rules.marks import Label, Line, Mark, OutsideClue, Spot
from cpmodel.game.rules.rule import Rule
from cpmodel.interop.fpuzzles.drawings import Drawing, cage_drawing, centre_of_clue, drawings_of
from cpmodel.interop.fpuzzles.names import german_gap


class Look(NamedTuple):
    """The display name of a newer rule, and its colour if that isn't the one in our pictures."""

    name: str
    colour: str = ""


_LOOK_OF_KEY = {
    "renban": Look("Renban", "#F067F0"),
    "whispers": Look("German Whispers", "#67F067"),
    "entropicline": Look("Entropic Line", "#FFCCAA"),
    "modularline": Look("Modular Line", "#33BBBB"),
    "regionsumline": Look("Region Sum Line", "#2ECBFF"),
    "nabner": Look("Nabner", "#C9C883"),
    "doublearrow": Look("Double Arrow", "#C54B8B"),
    "zipperline": Look("Zipper Line", "#CDB1EC"),
    "slowthermometer": Look("Slow Thermometer", "#6495ED"),
    "rowindexer": Look("Row Indexer", "#7CC77C"),
    "columnindexer": Look("Column Indexer", "#C77C7C"),
    "lockout": Look("Lockout"),
    "xsum": Look("X Sum"),
    "skyscraper": Look("Skyscraper"),
}
_DUTCH_WHISPERS = Look("Dutch Whispers", "#FF9A00")

# The script removes no rectangles, so the frame of a skyscraper's clue is a character, as its own is.
_SKYSCRAPER_FRAME = "▯"
_SKYSCRAPER_FRAME_HEIGHT = 0.6


def drawings_beside_key(rule: Rule, key: str) -> list[Drawing]:
    """Return the drawings that a `rule` needs although it stands under this `key`."""
    # No page draws these labels, so they have no `fromConstraint`. They tell similar rules apart.
    labels = [mark for mark in rule.marks() if isinstance(mark, Label)]
    if isinstance(rule, Equal):
        return list(drawings_of(rule, labels))
    if key not in _LOOK_OF_KEY:
        return []

    is_dutch = key == "whispers" and rule.number != german_gap(rule.size)
    look = _DUTCH_WHISPERS if is_dutch else _LOOK_OF_KEY[key]
    if isinstance(rule, Index):
        drawings = [cage_drawing(rule, [rule.pointer], look.colour)]
    else:
        marks = [new for mark in rule.marks() if mark not in labels for new in _in_look(mark, look)]
        drawings = list(drawings_of(rule, marks))
    named = [Drawing(kind, item | {"fromConstraint": look.name}) for kind, item in drawings]
    return [*named, *drawings_of(rule, labels)]


def _in_look(mark: Mark, look: Look) -> list[Mark]:
    """Return the marks that take the place of one of ours."""
    match mark:
        case Line() if look.colour:
            return [mark._replace(colour=look.colour)]
        case Spot(fill="none") if look.colour:
            return [mark._replace(rim=look.colour)]
        case Spot() if look.colour:
            return [mark._replace(fill=look.colour)]
        case OutsideClue(shape="square"):
            frame = Label(centre_of_clue(mark), _SKYSCRAPER_FRAME, _SKYSCRAPER_FRAME_HEIGHT)
            return [frame, mark._replace(shape=None)]
    return [mark]
