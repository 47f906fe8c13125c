"""The last resorts: assume a digit, and show that it leads to a contradiction."""

from collections.abc import Iterator
from itertools import combinations

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.links import Links, linked
from cpmodel.techniques.position import Deduction, Position, listed, members, only


def contradictions(position: Position) -> Iterator[Deduction]:
    """The quickest first. In each round, every assumption gets all the singles that it then has."""
    links, solution = Links(position), position.solution.cells
    # For each assumption, the marks that are left, and its singles, each with the constraint that forces it.
    growing = {
        mark: (~links.weak[mark], {mark: 1 << mark})
        for mark, (cell, digit) in enumerate(links.marks)
        if solution[cell] != digit  # the others can lead to no contradiction
    }
    rounds = 0
    while growing:
        rounds += 1
        for start, (left, forced) in list(growing.items()):
            position.checkpoint()
            short = [own for own in links.constraints if (own & left).bit_count() < 2]
            if broken := next((own for own in short if not own & left), 0):
                yield _deduction(links, forced, broken, rounds)
                return
            singles = {only(own & left): own for own in short if only(own & left) not in forced}
            growing[start] = left & ~linked(links.weak, sum(1 << mark for mark in singles)), forced | singles
            if not singles:
                del growing[start]


def _deduction(links: Links, forced: dict[int, int], broken: int, rounds: int) -> Deduction:
    """It names only the singles that the contradiction rests on."""

    def causes(marks: int) -> list[int]:
        """For each of these marks, the first single that rules it out."""
        return [next(one for one in forced if links.weak[one] >> mark & 1) for mark in members(marks)]

    if needed := next(([a, b] for a, b in combinations(forced, 2) if links.weak[a] >> b & 1), []):
        ending = f"it can't be that both {listed(map(links.says, needed))}"
    else:
        needed, ending = causes(broken), f"then {links.says_is_empty(broken)}"
    for single in needed:  # which grows meanwhile
        needed += set(causes(forced[single] ^ 1 << single)).difference(needed)
    start, *others = [mark for mark in forced if mark in needed]
    singles = listed([links.says_is_last(mark, forced[mark]) for mark in others] or ["none"])
    reason = f"If {links.says(start)}, these singles follow in turn: {singles}. But {ending}"
    return Deduction(reason, remove=(links.marks[start],), length=rounds)


def trials(position: Position) -> Iterator[Deduction]:
    """The search that proved the solution unique has refuted every other digit, so this always applies."""
    cell = min(members(position.empty), key=lambda cell: position.marks[cell].bit_count())
    for digit in set(digits_in(position.marks[cell])) - {position.solution.cells[cell]}:
        reason = f"If {position.name(cell)} is {digit}, then every way of going on ends in a contradiction"
        yield Deduction(f"{reason}, as only a search with further guesses shows", remove=((cell, digit),))
