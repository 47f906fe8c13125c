"""Alternating chains. If the first mark is false, the last is true; so what excludes both is false."""

from collections.abc import Iterator

from cpmodel.techniques.links import Links, linked
from cpmodel.techniques.position import Deduction, Position, members, only


def chains(position: Position, *, one_digit: bool) -> Iterator[Deduction]:
    """The shortest first. Every chain grows by one strong link in each round."""
    links = Links(position, position.changed_digits if one_digit else None)
    strong = links.strong()
    ends = sum(1 << mark for mark in strong)
    weak = {mark: links.weak[mark] & links.marks for mark in strong}
    if one_digit:
        area = len(position.marks)
        weak = {mark: own & (1 << area) - 1 << mark - mark % area for mark, own in weak.items()}
    # What a true mark makes true, through a weak link and a strong one.
    onward = {mark: linked(strong, own & ends) for mark, own in weak.items()}
    # For each mark that is assumed false, the marks that this makes true: round by round, and all of them.
    growing = [(start, [first], first) for start, first in sorted(strong.items())]
    while growing:
        position.checkpoint()
        growing, last_round = [], growing
        for start, rounds, seen in last_round:
            excluded = weak[start]
            rest = rounds[-1]
            true = 0
            while rest:
                end = rest.bit_length() - 1
                if weak[end] & excluded:
                    yield _deduction(links, weak, [start, *_path(strong, weak, end, rounds)])
                true |= onward[end]
                rest ^= 1 << end
            if true := true & ~seen:
                growing.append((start, [*rounds, true], seen | true))


def _path(strong: dict[int, int], weak: dict[int, int], end: int, rounds: list[int]) -> list[int]:
    """The marks that are true and false in turn, up to the end."""
    path = [end]
    for earlier in rounds[-2::-1]:
        path.append(false := only(strong[path[-1]] & linked(weak, earlier)))
        path.append(only(weak[false] & earlier))
    return path[::-1]


def _deduction(links: Links, weak: dict[int, int], chain: list[int]) -> Deduction:
    first, *clauses = (links.says(mark, number % 2 == 1) for number, mark in enumerate(chain))
    return Deduction(
        f"If {first}, then {', then '.join(clauses)}. Either {links.says(chain[0])} or {clauses[-1]}",
        remove=tuple(map(links.choice, members(weak[chain[0]] & weak[chain[-1]]))),
        length=len(chain) // 2,
    )
