"""Reasons for thermometers, renbans, between lines and quads."""

from collections.abc import Sequence
from itertools import combinations

from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in, mask_of
from cpmodel.game.primitives import AllDifferent
from cpmodel.game.rules.rule import Rule
from cpmodel.techniques.position import listed
from cpmodel.techniques.reasons.general import obstacles
from cpmodel.techniques.reasons.phrases import Losses, cell_count, in_words
from cpmodel.techniques.reasons.sums import fitting_sets
from cpmodel.techniques.scene import Scene, one_of


def thermometer_clauses(scene: Scene, cells: Sequence[int], losses: Losses, is_strict: bool) -> list[str]:
    """Return clauses with the bounds that a thermometer's cells set each other, from each end in turn."""
    return [
        *_bounds_along(scene, cells, losses, is_strict, is_rising=True),
        *_bounds_along(scene, cells[::-1], losses, is_strict, is_rising=False),
    ]


def _bounds_along(
    scene: Scene, cells: Sequence[int], losses: Losses, is_strict: bool, *, is_rising: bool
) -> list[str]:
    """Explain the low digits that cells lose or, if the digits fall along `cells`, the high ones."""
    direction = 1 if is_rising else -1
    limit, side = ("at least", "before") if is_rising else ("at most", "after")

    # A run starts at a cell whose own candidates bound it, and goes on while each cell bounds the next.
    runs: list[list[tuple[int, int]]] = []
    bound = 0 if is_rising else scene.ruleset.geometry.size + 1
    for place, cell in enumerate(cells):
        candidates = digits_in(scene.masks[cell])[::direction]
        gap = 1 if is_strict or (place > 0 and scene.sees(cell, cells[place - 1])) else 0
        bound = next(digit for digit in candidates if direction * (digit - bound) >= gap)
        if bound == candidates[0]:
            runs.append([])
        runs[-1].append((cell, bound))

    clauses = []
    for (start, start_bound), *bounded in runs:
        if not any(cell in losses for cell, _ in bounded):
            continue
        names = scene.names(cell for cell, _ in bounded)
        bounds = [bound for _, bound in bounded]
        claim = f"{names} {'is' if len(bounded) == 1 else 'are'} {limit} {listed(bounds)}"
        # If the bounds are just what the cells' places on the line imply, then those places are the reason.
        counts = [cells.index(cell) for cell, _ in bounded]
        outermost = 1 if is_rising else scene.ruleset.geometry.size
        if not is_strict or bounds != [outermost + direction * count for count in counts]:
            start_state = f"{limit} {start_bound}" if not scene.is_known(start) else start_bound
            clauses.append(f"{claim}, as {scene.name(start)} is {start_state}")
        elif len(counts) == 1:
            clauses.append(
                f"{claim}, as {cell_count(counts[0])} {'lies' if counts == [1] else 'lie'} {side} it"
            )
        else:
            clauses.append(f"{claim}, as {listed(map(in_words, counts))} cells lie {side} them")
    return clauses


def renban_clauses(scene: Scene, group: AllDifferent, losses: Losses, subject: str) -> list[str]:
    """Return clauses that list the runs which a renban can still hold, and say what else fails."""
    runs = fitting_sets(scene, group.cells, group.digit_sets)
    in_runs = mask_of({digit for run in runs for digit in digits_in(run)})
    others = {cell: mask & in_runs for cell, mask in losses.items() if mask & in_runs}
    if others == losses:
        return obstacles(scene, group, losses, f"{subject} (its digits are consecutive)")
    return [runs_clause(scene, group, subject), *(obstacles(scene, group, others, "it") if others else [])]


def runs_clause(scene: Scene, group: AllDifferent, subject: str) -> str:
    """List the runs of digits that a renban can still hold, with the cells that rule out the others."""
    runs = fitting_sets(scene, group.cells, group.digit_sets)
    # Drop each cell without which the same runs fit, starting with those that take the most words.
    causes = list(group.cells)
    for cell in sorted(group.cells, key=lambda cell: -scene.masks[cell].bit_count()):
        fewer = [other for other in causes if other != cell]
        if fitting_sets(scene, fewer, group.digit_sets) == runs:
            causes = fewer
    spans = listed((f"{digits_in(run)[0]} to {run.bit_length()}" for run in runs), "or")
    clause = f"{subject} holds {in_words(len(group.cells))} consecutive digits, which can only be {spans}"
    absent = scene.every_digit
    for cell in group.cells:
        absent &= ~scene.masks[cell]
    if len(causes) > 1 and all(run & absent for run in group.digit_sets if run not in runs):
        return f"{clause}, as none of its cells can be {one_of(absent)}"
    return f"{clause}, as {scene.states(causes)}" if causes else clause


def between_clauses(scene: Scene, rule: Rule, line: Diagram, losses: Losses, subject: str) -> list[str]:
    """Return clauses with the bounds that a between line's ends set, and say what else fails."""
    first, *inner_cells, last = rule.cells
    least = min(scene.lowest(first), scene.lowest(last))
    most = max(scene.highest(first), scene.highest(last))
    between = mask_of(range(least + 1, most))
    others = {cell: mask & between if cell in inner_cells else mask for cell, mask in losses.items()}
    others = {cell: mask for cell, mask in others.items() if mask}
    if others == losses:
        return []
    bounds = (
        f"the ends of {subject} are at least {least} and at most {most}, "
        f"which leaves {one_of(between)} for the cells between them"
    )
    return [bounds, *(obstacles(scene, line, others, "it") if others else [])]


def quad_clauses(
    scene: Scene, cells: Sequence[int], wanted: Sequence[int], losses: Losses, subject: str
) -> list[str]:
    """Return clauses that name some of a quad's digits, which take up all the cells that can hold them."""
    clauses = []
    unexplained = dict(losses)
    distinct_digits = sorted(set(wanted))
    for count in range(1, len(distinct_digits) + 1):
        for digits in combinations(distinct_digits, count):
            digit_set = mask_of(digits)
            needed = [digit for digit in wanted if digit in digits]
            places = [cell for cell in cells if scene.masks[cell] & digit_set]
            if len(places) != len(needed) or not any(
                unexplained.get(cell, 0) & ~digit_set for cell in places
            ):
                continue
            if len(places) == len(cells):
                clauses.append(f"{subject} needs all its cells for {listed(needed)}")
            else:
                them = "it" if len(needed) == 1 else "them"
                clauses.append(
                    f"{subject} needs {listed(needed)}, and only {scene.names(places)} can hold {them}"
                )
            subject = "it also"
            for cell in places:
                unexplained[cell] = unexplained.get(cell, 0) & digit_set
            if not any(unexplained.values()):
                return clauses
    return clauses
