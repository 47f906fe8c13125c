"""Alternating chains. If the first mark is false, the last is true; so what excludes both is false."""

from collections.abc import Iterator

from cpmodel.techniques.links import Links, linked
from cpmodel.techniques.position import Deduction, Position, members, only


def chains(position: Position, *, one_digit: bool) -> Iterator[Deduction]:
    """The shortest first. Every chain grows by one strong link in each round."""
    links = Links(position, within_cells=not one_digit)
    # For each mark that is assumed false, the marks that this makes true, round by round.
    growing = {start: [strong] for start, strong in enumerate(links.strong) if strong}
    while growing:
        for start, rounds in list(growing.items()):
            position.checkpoint()
            false = linked(links.weak, rounds[-1])
            if false & links.weak[start]:
                yield _deduction(links, start, rounds)
            if true := linked(links.strong, false) & ~sum(rounds):
                rounds.append(true)
            else:
                del growing[start]


def _deduction(links: Links, start: int, rounds: list[int]) -> Deduction:
    end = next(mark for mark in members(rounds[-1]) if links.weak[mark] & links.weak[start])
    chain = [end]
    for earlier in rounds[-2::-1]:
        chain.append(false := only(links.strong[chain[-1]] & linked(links.weak, earlier)))
        chain.append(only(links.weak[false] & earlier))
    clauses = [links.says(mark, number % 2 == 0) for number, mark in enumerate(reversed(chain))]
    return Deduction(
        f"If {links.says(start, False)}, then {', then '.join(clauses)}. "
        f"Either {links.says(start)} or {links.says(end)}",
        remove=tuple(links.marks[mark] for mark in members(links.weak[start] & links.weak[end])),
        length=len(rounds),
    )
