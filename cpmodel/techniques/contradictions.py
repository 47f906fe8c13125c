"""The last resorts: assume a digit, and show that it leads to a contradiction."""

from collections.abc import Iterator
from itertools import combinations, count

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.links import Links, linked
from cpmodel.techniques.position import Deduction, Position, listed, members


def contradictions(position: Position) -> Iterator[Deduction]:
    """The quickest first. In each round, every assumption gets all the singles that it then has."""
    links = Links(position)
    constraints = list(links.constraints)
    of_mark = dict.fromkeys(members(links.marks), 0)  # the constraints that hold it
    for number, own in enumerate(constraints):
        for mark in members(own):
            of_mark[mark] |= 1 << number
    # For each assumption: the marks left, those just lost, and its singles with their constraints.
    growing = []
    for mark in of_mark:
        cell, digit = links.choice(mark)
        if digit != position.solution.cells[cell]:  # or it can lead to no contradiction
            lost = links.marks & links.weak[mark]
            growing.append((links.marks ^ lost, lost, {mark: 1 << mark}))
    for rounds in count(1):
        position.checkpoint()
        growing, last_round = [], growing
        for left, lost, forced in last_round:
            touched = linked(of_mark, lost)
            lost = 0
            while touched:
                number = touched.bit_length() - 1
                touched ^= 1 << number
                if not (rest := constraints[number] & left):
                    yield _deduction(links, forced, constraints[number], rounds)
                    return
                if rest.bit_count() == 1 and (single := rest.bit_length() - 1) not in forced:
                    forced[single] = constraints[number]
                    lost |= links.weak[single]
            if lost := lost & left:
                growing.append((left ^ lost, lost, forced))
        if not growing:
            return


def _deduction(links: Links, forced: dict[int, int], broken: int, rounds: int) -> Deduction:
    """It names only the singles that the contradiction rests on."""

    def causes(marks: int) -> list[int]:
        """For each of these marks, the first single that rules it out."""
        return [next(one for one in forced if links.weak[one] >> mark & 1) for mark in members(marks)]

    if needed := next(([a, b] for a, b in combinations(forced, 2) if links.weak[a] >> b & 1), []):
        ending = f"it can't be that both {listed(map(links.says, needed))}"
    else:
        needed = causes(broken)
        ending = f"then {links.says_is_empty(broken)}"
    for single in needed:  # which grows meanwhile
        needed += set(causes(forced[single] ^ 1 << single)).difference(needed)
    start, *others = [mark for mark in forced if mark in needed]
    singles = listed([links.says_is_last(mark, forced[mark]) for mark in others] or ["none"])
    reason = f"If {links.says(start)}, these singles follow in turn: {singles}. But {ending}"
    return Deduction(reason, remove=(links.choice(start),), length=rounds)


def contradictions_under_rules(position: Position) -> Iterator[Deduction]:
    """The rules and the sums of houses are followed too. Cells with few marks are tried first."""
    if position.ruleset.primitives.are_all_houses:
        return
    from cpmodel.search.assuming import Assumptions  # which a classic board never needs

    assumptions = Assumptions(position.ruleset, position.masks(), position.deadline)
    name = position.name
    for cell in sorted(members(position.empty), key=lambda own: position.marks[own].bit_count()):
        for digit in digits_in(position.marks[cell] & ~(1 << position.solution.cells[cell] - 1)):
            position.checkpoint()
            if dead_end := assumptions.dead_end(cell, digit):
                forced = [f"{name(other)} is {own}" for other, own in dead_end.forced]
                how = f"that {listed(forced)}. Then they leave" if forced else "that there is"
                ending = f"no way to fill {listed(map(name, dead_end.cells))}"
                reason = f"If {name(cell)} is {digit}, singles and the rules show in turn {how} {ending}"
                yield Deduction(reason, remove=((cell, digit),))


def trials(position: Position) -> Iterator[Deduction]:
    """The search that proved the solution unique has refuted every other digit, so this always applies."""
    cell = min(members(position.empty), key=lambda cell: position.marks[cell].bit_count())
    for digit in set(digits_in(position.marks[cell])) - {position.solution.cells[cell]}:
        reason = f"If {position.name(cell)} is {digit}, then every way of going on ends in a contradiction"
        yield Deduction(f"{reason}, as only a search with further guesses shows", remove=((cell, digit),))
