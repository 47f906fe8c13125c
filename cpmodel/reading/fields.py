"""Read the rules in the fields beside a board.

A rule is read from three places only: the field `rules`, a field whose whole name is a rule's and whose value
is true, and a `variant`, `type` or `kind` that names a variant. Every other field is searched for `signs`.
docs/formats.md describes both, under "Rules beside a board".
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.game.rules.names import VARIANTS
from cpmodel.game.ruleset import SENTENCE, layout_sizes, rule_lines
from cpmodel.reading.alphabets import quoted
from cpmodel.reading.brackets import parse
from cpmodel.reading.cells import folded_name, looks_like_map
from cpmodel.reading.names import (
    RULES_FIELDS,
    VARIANT_FIELDS,
    field_name,
    is_answer_or_credit,
    is_only_variants,
    is_rule_name,
    unread_rule_error,
    variants_in,
)
from cpmodel.reading.nested import objects_in
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.pasted import is_setters_puzzle, read_setters_puzzle
from cpmodel.reading.records import Fields
from cpmodel.reading.rule_files import normalized_rule
from cpmodel.reading.signs import check_the_board, is_empty, is_true, sign_in, texts_in

# One short word or number that doesn't start like a cell's name, such as "easy" or "2.5".
_SHORT_WORD = re.compile(r"(?![rR][0-9])[\w-][\w.-]{0,14}")
_END_OF_FAMILY_NAME = re.compile(r"[\s,(]")
# One rule among several that are parted by semicolons or line breaks. A quoted sentence may hold a semicolon.
_ONE_RULE = re.compile(rf"(?:{SENTENCE}|[^;；\n])++")


class _Claim(NamedTuple):
    """A field's word that the puzzle is of some variant, as in `"type": "killer"` or `"antiKnight": true`.

    Attributes:
        field: The field's name.
        text: Its value or its name, whichever mentions the variant.
    """

    field: str
    text: str


def find_rules(
    fields: Fields,
    taken: Sequence[str],
    clues: Sequence[int],
    stated: Sequence[str],
    line: int,
    options: ReadOptions,
) -> tuple[str, ...]:
    """Return the rules in a record's other fields, or raise a ValueError for a sign that is not read.

    Args:
        fields: All the record's fields.
        taken: The names of those that hold the board.
        clues: The board's numbers.
        stated: The rules that came with the board itself, as in a setter's puzzle.
        line: The record's line, for notes.
        options: The file's options.
    """
    rules: list[str] = []
    claims: list[_Claim] = []
    setters_puzzles: list[tuple[str, Any]] = []
    check_the_board(fields, taken[0], options)
    if "proof" in fields and "version" in fields:  # A certificate's `constraints` are a part of its proof.
        taken = [*taken, "constraints", "diagrams", "values"]
    for name, value in _fields_to_search(fields, taken, options):
        if field_name(name) in RULES_FIELDS:
            rules += _rule_lines(name, value)
        elif is_setters_puzzle(value):
            setters_puzzles.append((name, value))
        elif is_true(value) and variants_in(name) and is_rule_name(field_name(name)):
            claims.append(_Claim(name, field_name(name)))
        elif sign := sign_in(name, value, clues, options):
            raise unread_rule_error(name, f"{quoted(name)} {sign}")
        elif field_name(name) in VARIANT_FIELDS:
            texts = texts_in(value.get("name", value.get("id")) if isinstance(value, dict) else value)
            claims += [_Claim(name, text) for text in texts]
        elif _comes_close_to_a_rule(name, value):
            message = f"{quoted(name)} is not read as a rule; to apply one, give `rules=`"
            options.note(message, line, once=True)

    for claim in claims:
        rules += _rules_for_claim(claim, [*stated, *options.rules, *rules], line, options)
    # A setter's puzzle beside a board with rules is where they came from, as in our own CSV.
    for name, puzzle in setters_puzzles:
        if not (stated or rules or options.rules) and _may_have_rules(puzzle, line, options):
            cause = "is a setter's puzzle, with rules that the board lacks"
            raise unread_rule_error(name, f"{quoted(name)} {cause}")
    return tuple(rules)


def _fields_to_search(
    fields: Fields, skipped: Sequence[str], options: ReadOptions
) -> Iterator[tuple[str, Any]]:
    """Yield the name and the value of each field, at any depth, that may state a rule or be a sign of one."""
    for name, value in fields.items():
        if name in skipped or is_answer_or_credit(name):
            continue
        if not _may_mean_a_rule(name) and _is_plain(value):
            continue  # This settles nearly every field of a large table.
        if is_empty(value) or folded_name(name) in options.ignored:
            continue
        if isinstance(value, str) and value.startswith(("[", "{")):  # A table holds a list or an object so.
            with suppress(ValueError):
                [value] = parse(value)
        yield name, value
        if isinstance(value, dict | list) and not is_setters_puzzle(value):
            for inner in objects_in(value):
                yield from _fields_to_search(inner, (), options)


@lru_cache(maxsize=4096)
def _may_mean_a_rule(name: str) -> bool:
    """Tell whether a name has in it the name of a variant, or of a field that is read."""
    return _contains_any(name, RULES_FIELDS + VARIANT_FIELDS) or bool(variants_in(name))


def _contains_any(name: str, parts: Sequence[str]) -> bool:
    return any(part in folded_name(name) for part in parts)


def _is_plain(value: Any) -> bool:
    """Tell whether a value is a number, a short word, or digits that are no map."""
    if not isinstance(value, str):
        return isinstance(value, int | float)
    return bool(_SHORT_WORD.fullmatch(value)) or (value.isdigit() and not looks_like_map(value))


def _comes_close_to_a_rule(name: str, value: Any) -> bool:
    """Tell whether a field misses one of the three places only just, so that its user should get a note.

    Examples are `"diagonal": "up"`, `"has_diagonal": true`, `"subtype": "killer"` and `"rules_text": "..."`.
    """
    if variants_in(name):
        return is_true(value) or (is_only_variants(name) and bool(texts_in(value)))
    if _contains_any(name, VARIANT_FIELDS):
        return any(map(variants_in, texts_in(value)))
    return _contains_any(name, RULES_FIELDS) and not _is_plain(value)


def _rule_lines(name: str, value: Any) -> tuple[str, ...]:
    """Return the rules in the field `name`, whose value is a list of texts or one text of several lines."""
    texts = list(map(normalized_rule, _ONE_RULE.findall(value))) if isinstance(value, str) else value
    try:
        if not isinstance(texts, list):
            raise InputError('the rules must be a list of texts, such as ["diagonal"]')
        lines = rule_lines([text for text in texts if not is_empty(text)])
        layout_sizes(lines)  # This refuses a rule with an unknown name.
    except InputError as error:
        raise unread_rule_error(name, f"in {quoted(name)}, {error.cause}") from None
    return lines


def _rules_for_claim(claim: _Claim, rules: Sequence[str], line: int, options: ReadOptions) -> list[str]:
    """Return what must be added to the board's `rules` to make a claim true, or raise a ValueError.

    Only a variant that is one rule with no cells or numbers can be added. Any other must already be stated.
    """
    from cpmodel.game.rules.parsing import is_switch  # A bare board never needs the families.

    field = quoted(claim.field)
    if folded_name(claim.text) == "x":
        options.note(f"a lone 'x' in {field} names no variant; for Sudoku X, give `rules=`", line, once=True)
    present = {_END_OF_FAMILY_NAME.split(rule)[0].lower() for rule in rules}
    added = []
    for variant in variants_in(claim.text):
        families = VARIANTS[variant]
        missing = [family for family in families if family not in present]
        if families and not missing:
            continue
        # A variant that we lack has no families. Further words, as in "anti-diagonal", may change a meaning.
        can_be_added = len(families) == 1 and is_switch(families[0]) and is_only_variants(claim.text)
        if not can_be_added:
            lack = f"lacks the rule {missing[0]!r}" if missing else "has no such rule"
            raise unread_rule_error(claim.field, f"{field} says {variant!r}, but the board {lack}")
        message = f"{field} adds the rule {missing[0]!r}; to leave it out, give `ignore=[{field}]`"
        options.note(message, line, once=True)
        added += missing
    return added


def _may_have_rules(puzzle: Any, line: int, options: ReadOptions) -> bool:
    """Tell whether a setter's puzzle has rules, or can't be read."""
    try:
        return bool(read_setters_puzzle(puzzle, line, options).rules)
    except ValueError:
        return True
