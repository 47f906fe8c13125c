"""The last resorts: assume a digit, and show that it leads to a contradiction."""

from collections.abc import Iterator

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.links import Links, linked
from cpmodel.techniques.position import Deduction, Position, members, only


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
    needed, to_rule_out = set(), list(members(broken))
    for mark in to_rule_out:  # which grows meanwhile
        cause = next(single for single in forced if links.weak[single] >> mark & 1)
        if cause not in needed:
            needed.add(cause)
            to_rule_out += members(forced[cause] ^ 1 << cause)
    start, *others = [mark for mark in forced if mark in needed]
    clauses = [*map(links.says, others), links.constraints[broken]]
    return Deduction(
        f"If {links.says(start)}, then {', then '.join(clauses)}", (), (links.marks[start],), rounds
    )


def trials(position: Position) -> Iterator[Deduction]:
    """The search that proved the solution unique has refuted every other digit, so this always applies."""
    cell = min(members(position.empty), key=lambda cell: position.marks[cell].bit_count())
    for digit in set(digits_in(position.marks[cell])) - {position.solution.cells[cell]}:
        reason = f"If {position.name(cell)} is {digit}, then every way of going on ends in a contradiction"
        yield Deduction(f"{reason}, as only a search with further guesses shows", remove=((cell, digit),))
