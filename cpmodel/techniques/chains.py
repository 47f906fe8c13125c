"""Alternating inference chains, in which strong and weak links take turns.

If a candidate is false, its partner in a strong link is true. Then whatever has a weak link to that partner
is false, and so on. A chain starts and ends with a strong link, so either its first candidate or its last is
true, and any candidate that excludes both is false. With = for a strong link and - for a weak one:

    r1c1 is 1  =  r1c1 is 2  -  r1c5 is 2  =  r1c5 is 3  -  r5c5 is 3  =  r5c5 is 1
      false         true          false         true          false         true

So r1c1 or r5c5 is 1, and r5c1, which sees both, is not. An *X-chain* is a chain on a single digit.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.bit_sets import contains, highest_member, members, members_descending, set_of
from cpmodel.techniques.counts import cells_with_exactly, conjugate_pairs
from cpmodel.techniques.links import Links
from cpmodel.techniques.position import Deduction, Position, listed

_Partners = dict[int, list[int]]  # For each candidate, those that it has a link with.
_Falsified = dict[int, int]  # For each candidate, the set of those that are false if it is.


def chains(position: Position, *, one_digit: bool) -> Iterator[Deduction]:
    """Find the chains that remove something, the shortest first. With `one_digit`, find only X-chains.

    Each round works out, for every candidate at once, what is false if it is, by chains that have one strong
    link more than in the round before. Whatever is false both if a candidate is false and if it is true can
    be removed.
    """
    links = Links(position)
    strong = _strong_links(position, links, one_digit)
    excluded_by = _usable_weak_links(links, strong, one_digit)
    strongly_linked = set_of(strong)
    weak = {candidate: members_descending(excluded_by[candidate] & strongly_linked) for candidate in strong}

    earlier_rounds: list[_Falsified] = []
    nothing = dict.fromkeys(strong, 0)
    last_round = nothing
    false_if_true = excluded_by
    while (false_if_false := _pooled(nothing, strong, false_if_true)) != last_round:
        position.checkpoint()
        removable_from = {
            start: falsified & excluded_by[start] & ~last_round[start]
            for start, falsified in false_if_false.items()
            if falsified & excluded_by[start]
        }
        # To remove a candidate that has a strong link makes its partner a single, so such chains go first.
        for targets in strongly_linked, ~strongly_linked:
            for start, removable in removable_from.items():
                if removable & targets:
                    target = highest_member(removable & targets)
                    chain = _chain_against(target, start, earlier_rounds, strong, weak, excluded_by)
                    yield _deduction(links, chain, removed=excluded_by[start] & excluded_by[chain[-1]])
        earlier_rounds.append(false_if_false)
        last_round = false_if_false
        false_if_true = _pooled(excluded_by, weak, false_if_false)


def _strong_links(position: Position, links: Links, one_digit: bool) -> _Partners:
    """Return the partners of each candidate that has a strong link which a chain may use."""
    partners = defaultdict[int, list[int]](list)
    offset_of = links.numbering.offset
    for digit in position.changed_digits if one_digit else position.digits:
        offset = offset_of(digit)
        for pair in conjugate_pairs(position.houses, position.places[digit]):
            for cell, other in pair.both_ways:
                partners[offset + cell].append(offset + other)
    if not one_digit:
        for cell in members(cells_with_exactly(position, 2)):
            low, high = digits_in(position.candidates[cell])
            first, second = offset_of(low) + cell, offset_of(high) + cell
            partners[first].append(second)
            partners[second].append(first)
    return dict(sorted(partners.items()))


def _usable_weak_links(links: Links, strong: _Partners, one_digit: bool) -> dict[int, int]:
    """Return, for each candidate that has a strong link, the set of those that it excludes in a chain."""
    weak = {candidate: links.weak[candidate] & links.candidates for candidate in strong}
    if one_digit:
        for candidate in weak:
            _, digit = links.numbering.choice(candidate)
            weak[candidate] &= links.numbering.of_digit[digit]
    return weak


def _pooled(initial: dict[int, int], partners: _Partners, sets: dict[int, int]) -> dict[int, int]:
    """Return, for each candidate, the union of its `initial` set and the `sets` of all its partners."""
    unions = {}
    for candidate, union in initial.items():
        for partner in partners[candidate]:
            union |= sets[partner]
        unions[candidate] = union
    return unions


def _chain_against(
    target: int,
    start: int,
    earlier_rounds: list[_Falsified],
    strong: _Partners,
    weak: _Partners,
    excluded_by: dict[int, int],
) -> list[int]:
    """Return a chain from `start` whose end excludes `target`, where the earlier rounds found none.

    Each further link leads to a candidate that falsified the target one round sooner.
    """
    chain = [start]
    for false_if_false in reversed(earlier_rounds):
        chain += next(
            (true_candidate, false_candidate)
            for true_candidate in strong[chain[-1]]
            for false_candidate in weak[true_candidate]
            if contains(false_if_false[false_candidate], target)
        )
    end = next(candidate for candidate in strong[chain[-1]] if contains(excluded_by[candidate], target))
    return [*chain, end]


def _deduction(links: Links, chain: list[int], removed: int) -> Deduction:
    """Return the deduction by which a chain removes the set of candidates `removed`."""
    return Deduction(
        f"the chain {chain}",
        remove=tuple(links.numbering.choice(candidate) for candidate in members(removed)),
        length=len(chain) // 2,
        explain=partial(_in_words, links, chain, removed),
    )


def _in_words(links: Links, chain: list[int], removed: int) -> str:
    """Put a chain into words, naming each rule that makes a weak link.

    The chain's candidates are false and true in turn. Both its ends exclude the set `removed`.
    """
    start, end = chain[0], chain[-1]
    clauses = [links.words_for_false(start), links.words_for_true(chain[1])]
    for index in range(2, len(chain), 2):
        cause, false_candidate, true_candidate = chain[index - 1 : index + 2]
        rules = links.rules_between([(cause, false_candidate)])
        by_rule = f" (by {listed(rules)})" if rules else ""
        clauses += [links.words_for_false(false_candidate) + by_rule, links.words_for_true(true_candidate)]

    outcome = f"Either {links.words_for_true(start)} or {links.words_for_true(end)}"
    rules = links.rules_between(product([start, end], members(removed)))
    if rules:
        outcome += f", and {listed(rules)} {'applies' if len(rules) == 1 else 'apply'}"
    return f"If {', then '.join(clauses)}. {outcome}"
