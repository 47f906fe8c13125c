"""Alternating inference chains, in which strong and weak links take turns.

If a candidate is false, its partner in a strong link is true. Then whatever has a weak link to that partner
is false, and so on. A chain starts and ends with a strong link, so either its first candidate or its last is
true, and any candidate that excludes both is false. With = for a strong link and - for a weak one:

    r1c1 is 1  =  r1c1 is 2  -  r1c5 is 2  =  r1c5 is 3  -  r5c5 is 3  =  r5c5 is 1
      false         true          false         true          false         true

So r1c1 or r5c5 is 1, and r5c1, which sees both, is not. An *X-chain* is a chain on a single digit.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from cpmodel.techniques.bit_sets import highest_member, members, members_descending, set_of, union_over
from cpmodel.techniques.links import Links
from cpmodel.techniques.position import Deduction, Position


@dataclass(slots=True)
class _Search:
    """A breadth-first search for what is true if the candidate `start` is false.

    Attributes:
        layers: The sets of the true candidates that are reached by one strong link, by two, and so on.
        reached: The union of the layers.
    """

    start: int
    layers: list[int]
    reached: int


def chains(position: Position, *, one_digit: bool) -> Iterator[Deduction]:
    """Find the chains that remove something, the shortest first. With `one_digit`, find only X-chains.

    There is a search from every candidate that has a strong link, and each round adds one layer to them all.
    """
    links = Links(position, position.changed_digits if one_digit else None)
    strong = links.strong()
    weak = _usable_weak_links(links, strong, one_digit)
    strongly_linked = set_of(strong)
    # For each candidate, those that are true if it is, through a weak link and then a strong one.
    implied_by = {candidate: union_over(weak[candidate] & strongly_linked, strong) for candidate in strong}

    searches = [_Search(start, [strong[start]], strong[start]) for start in sorted(strong)]
    while searches:
        position.checkpoint()
        unfinished = []
        for search in searches:
            excluded_by_start = weak[search.start]
            next_layer = 0
            for end in members_descending(search.layers[-1]):
                if weak[end] & excluded_by_start:
                    chain = _chain_to(end, search, strong, weak)
                    yield _deduction(links, chain, removed=weak[end] & excluded_by_start)
                next_layer |= implied_by[end]
            next_layer &= ~search.reached
            if next_layer:
                search.layers.append(next_layer)
                search.reached |= next_layer
                unfinished.append(search)
        searches = unfinished


def _usable_weak_links(links: Links, strong: dict[int, int], one_digit: bool) -> dict[int, int]:
    """Return, for each candidate that has a strong link, the set of those that it excludes in a chain."""
    weak = {candidate: links.weak[candidate] & links.candidates for candidate in strong}
    if one_digit:
        for candidate in weak:
            _, digit = links.numbering.choice(candidate)
            weak[candidate] &= links.numbering.of_digit[digit]
    return weak


def _chain_to(end: int, search: _Search, strong: dict[int, int], weak: dict[int, int]) -> list[int]:
    """Return a chain from the search's start to `end`, by tracing it back from the last layer."""
    backwards = [end]
    true_candidate = end
    for layer in reversed(search.layers[:-1]):
        false_candidate = highest_member(strong[true_candidate] & union_over(layer, weak))
        true_candidate = highest_member(weak[false_candidate] & layer)
        backwards += [false_candidate, true_candidate]
    return [search.start, *reversed(backwards)]


def _deduction(links: Links, chain: list[int], removed: int) -> Deduction:
    """Put a chain into words. Its candidates are false and true in turn, and it removes the set `removed`."""
    clauses = []
    for false_candidate, true_candidate in zip(chain[::2], chain[1::2], strict=True):
        clauses += [links.words_for_false(false_candidate), links.words_for_true(true_candidate)]
    either_end = f"Either {links.words_for_true(chain[0])} or {links.words_for_true(chain[-1])}"
    return Deduction(
        f"If {', then '.join(clauses)}. {either_end}",
        remove=tuple(links.numbering.choice(candidate) for candidate in members(removed)),
        length=len(chain) // 2,
    )
