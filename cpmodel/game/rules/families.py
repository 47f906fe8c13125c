"""The list of all the families of rules. A new family must be added here."""

from cpmodel.game.rules import circles, contents, groups, lines, neighbours, outside, sandwich, sums, where
from cpmodel.game.rules.rule import Rule

# The message for an unknown rule lists them in this order.
_ALL_FAMILIES: list[type[Rule]] = [
    groups.Diagonal,
    groups.Windoku,
    groups.Disjoint,
    groups.AntiKnight,
    groups.AntiKing,
    groups.Different,
    sums.Cage,
    sums.Sum,
    sums.Arrow,
    sums.PillArrow,
    sums.DoubleArrow,
    sums.Zipper,
    sums.RegionSum,
    sums.SumLine,
    lines.Thermo,
    lines.SlowThermo,
    lines.Whisper,
    lines.Renban,
    lines.Nabner,
    lines.Palindrome,
    lines.Between,
    lines.Lockout,
    lines.Modular,
    lines.Entropic,
    neighbours.WhiteDot,
    neighbours.BlackDot,
    neighbours.NonConsecutive,
    neighbours.Negative,
    neighbours.Greater,
    neighbours.Less,
    sandwich.Sandwich,
    outside.XSum,
    outside.Skyscraper,
    outside.NumberedRoom,
    contents.Digits,
    contents.Quad,
    contents.Equal,
    circles.CountingCircles,
    contents.Index,
    where.Where,
]
FAMILIES = {family.name: family for family in _ALL_FAMILIES}
