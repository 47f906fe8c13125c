"""The boards of a page, as the records that its scripts read.

A *puzzle* has a board's clues and its best score. Its *variant* has all that doesn't depend on the clues: the
picture, the sentences, the primitives and the values. Puzzles with the same rules share one variant.

Scores are whole totals, as in `game/values.py`, so the page never adds decimals.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import assert_never

from cpmodel.game.board import empty_board
from cpmodel.game.diagrams import Diagram, Layers
from cpmodel.game.objective import Objective
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitive
from cpmodel.writing.handout import FORBIDDEN_CAPTION, Entry, basic_rules, instructions
from cpmodel.writing.svg import heading_of, plain_picture

Record = dict[str, object]


def page_data(entries: Sequence[tuple[int, Entry]]) -> Record:
    """Return all that the page knows of some numbered `entries`. It has no grid."""
    puzzles = []
    variants: list[Record] = []
    variant_indices: dict[tuple[Objective, bool], int] = {}
    for number, entry in entries:
        variant_key = (entry.objective, entry.score_matters)  # An objective includes its rule set.
        if variant_key not in variant_indices:
            variant_indices[variant_key] = len(variants)
            variants.append(_variant(entry))
        # A page of one board has that board's title as its own heading.
        heading = heading_of(entry.board) if len(entries) > 1 else None
        puzzles.append({**_puzzle(number, entry, heading), "variant": variant_indices[variant_key]})
    return {"key": _storage_key(puzzles), "puzzles": puzzles, "variants": variants}


def _storage_key(identity: object) -> str:
    """Return a name under which a browser keeps something. All local files may share one storage."""
    return "cpmodel-" + sha256(ascii(identity).encode()).hexdigest()[:24]


def _puzzle(number: int, entry: Entry, heading: str | None) -> Record:
    """Return the record of a board's clues, its best score and the words that stand above it."""
    board, objective = entry.board, entry.objective
    result = entry.result
    best = None
    if entry.score_matters and result and result.grid:
        best = {"total": objective.total(result.grid), "isProved": result.finished}
    return {
        "key": _storage_key([number, board.line, board.rules, objective.weights, objective.minimize]),
        "number": number,
        "labelParts": [part for part in (heading, entry.variant_name, entry.grade) if part],
        "clues": list(board.cells),
        "best": best,
    }


def _variant(entry: Entry) -> Record:
    """Return the record of a board's picture, rules and values. Each constraint points to its sentence."""
    objective = entry.objective
    picture = plain_picture(
        empty_board(entry.board.ruleset), None, entry.shown_objective, entry.shown_weights
    )
    sentences = instructions(entry)
    sentence_indices = {sentence: index for index, sentence in enumerate(sentences)}
    diagram_indices: dict[Layers, int] = {}
    constraints = [
        {**_constraint(primitive, diagram_indices), "sentence": sentence_indices[sentence]}
        for sentence, primitive in _primitives_with_sentences(objective)
    ]
    scoring = {
        "values": objective.values.table,
        "denominator": objective.values.denominator,
        "sign": objective.sign,
    }
    return {
        "size": entry.board.size,
        "picture": picture.svg,
        "rim": picture.rim,
        "sentences": sentences,
        "constraints": constraints,
        "diagrams": list(diagram_indices),
        "forbidden": objective.values.forbidden,
        "scoring": scoring if entry.score_matters else None,
    }


def _primitives_with_sentences(objective: Objective) -> Iterator[tuple[str, Primitive]]:
    """Yield every primitive that a grid must keep, after the sentence that states it for the player."""
    ruleset = objective.ruleset
    for house in ruleset.layout.houses():
        yield basic_rules(ruleset.layout), house
    for rule in ruleset.rules:
        caption = rule.caption()
        for primitive in rule.built_primitives:
            yield caption, primitive
    allowed_digits: dict[int, frozenset[int]] = {}
    for cell, digit in objective.values.forbidden:
        allowed_digits[cell] = allowed_digits.get(cell, frozenset(ruleset.geometry.digits)) - {digit}
    for cell, digits in allowed_digits.items():
        yield FORBIDDEN_CAPTION, AllowedDigits(cell, digits)


def _constraint(primitive: Primitive, diagram_indices: dict[Layers, int]) -> Record:
    """Return the record of a primitive. Many diagrams have the same layers, so those are listed apart."""
    match primitive:
        case House() | AllDifferent():
            return {"kind": "different", "cells": primitive.cells}
        case Linear(cells, coefficients, least, most):
            # These numbers go as text, since they may be too large for JavaScript's ordinary ones.
            return {
                "kind": "linear",
                "cells": cells,
                "coefficients": list(map(str, coefficients)),
                "least": None if least is None else str(least),
                "most": None if most is None else str(most),
            }
        case Diagram(cells, layers):
            index = diagram_indices.setdefault(layers, len(diagram_indices))
            return {"kind": "diagram", "cells": cells, "diagram": index}
        case AllowedDigits(cell, digits):
            return {"kind": "allowed", "cells": [cell], "digits": sorted(digits)}
        case _:
            assert_never(primitive)
