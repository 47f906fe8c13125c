"""`find_rules`: the rules among a board's other fields. One that shows but is not read is refused."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isqrt
from typing import Any

from cpmodel.game.errors import InputError
from cpmodel.game.ruleset import layout_sizes, rule_lines
from cpmodel.reading.alphabets import BLANKS, Digits, quoted
from cpmodel.reading.brackets import parse
from cpmodel.reading.cells import cells_in, folded, looks_like_map, looks_like_regions, plain
from cpmodel.reading.names import Role, after_rule_name, role_of, switches_in, unread, variants_in
from cpmodel.reading.nested import CELL_KEYS, cell_text, is_board, objects_in
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Fields
from cpmodel.reading.setters.puzzles import is_setters_puzzle

_NOTHING = re.compile(
    r"\s*(?:|-|0|0\.0|false|no|none|null|nan|n/?a|\[]|{}"
    r"|(?:classic|standard|normal|regular)(?: sudoku)?(?: rules)?(?: apply)?\.?)\s*",
    re.IGNORECASE,
)
_YES = ("true", "1", "1.0", "yes", "y", "on")
# r1c1=5 is a clue or a move.
_CELL = re.compile(
    r"\br\d+c\d+\b(?!\s*=\s*\d)|(?:r\d+c\d+){2}|~r\w+c\w+|\b[a-i][1-9][ ,]+[a-i][1-9]\b", re.IGNORECASE
)
_ARGUMENT = re.compile(r" (?:\d|r ?\d|c ?\d|[a-i] \d)")  # as `words_of` writes a number or a cell
_SPELT_OUT = re.compile(r"(?:[ ,]+\d+\b){3}|^\W*boxes\W+\d+x\d", re.IGNORECASE)
_LINK = re.compile(r"://[^/\s]*(\S*)")
_PAIRS = re.compile(r"\[{2,}[12]?\d, [12]?\d]")  # of a row and a column
_UNTELLING = (Role.REMARK, Role.OTHER)
_WORD = re.compile(r"(?![rR][0-9])[\w-][\w.-]{0,14}")
_PLACES = [{"cells"}, {"cell"}, {"row", "col"}, {"row", "column"}, {"r", "c"}]


def find_rules(
    fields: Fields, taken: Sequence[str], clues: Sequence[int], stated: Sequence[str], options: ReadOptions
) -> tuple[str, ...]:
    """`taken` are the fields that gave the `clues` and the `stated` rules. It may raise ValueError."""
    rules: list[str] = []
    kinds: list[tuple[str, str]] = []
    _check_the_board(fields, taken[0], options)
    for name, value, role in _telling_fields(fields, taken, options):
        if role is Role.RULES:
            rules += _rule_lines(name, value)
        elif role is Role.KIND or (role is Role.OTHER and is_setters_puzzle(value)):
            kinds += [(name, text) for text in _texts(value) or ["{}"]]
        elif role is Role.VARIANT and str(value).strip().lower() in _YES and switches_in(name):
            rules += switches_in(name)
        elif shown := _what_it_shows(name, value, role, clues, options):
            raise unread(name, f"{quoted(name)} {shown}")
    for name, text in kinds:  # which may only describe the rules that are there
        have = {re.split(r"[\s,]", line)[0].lower() for line in [*stated, *options.rules, *rules]}
        variants = variants_in(text) if role_of(name) is Role.KIND else {"a setter's puzzle": ""}
        for variant, family in variants.items():
            if family in switches_in(text) and family not in have:
                rules.append(family)
            elif family not in have and (family or not have):
                raise unread(name, f"{quoted(name)} says {variant!r}, but the board has no such rule")
    return tuple(rules)


def check_title(text: str, line: int, options: ReadOptions) -> None:
    """A line between boards, or the words beside one, can give no rule. It may raise ValueError."""
    name = next(iter(re.findall(r"[^\W_][\w-]{0,39}", text)), "")
    variants = variants_in(_LINK.sub("", text))
    if folded(name) in options.ignored or not options.ignored.isdisjoint(variants):
        return
    _check_links(text, options)
    is_heading = role_of(name) in (Role.RULES, Role.KIND) and re.match(rf"\W*{name}\s*[:=]", text)
    has_argument = _ARGUMENT.match(after_rule_name(text) or "") and variants_in(name)
    if _CELL.search(text) or _is_rule(text) or has_argument or (is_heading and variants):
        raise unread(name, f"{quoted(text)} looks like a rule, which is not read among boards")
    if variants:
        message = (
            f"{min(variants).title()!r} is only a title, and changes no rule; to apply one, give `rules=`"
        )
        options.note(message, line, once=True)


def _is_rule(text: str) -> bool:
    """Does it start as a rule does, and go on to cells or several numbers?"""
    return bool(_CELL.search(text[:99]) or _SPELT_OUT.search(text[:99])) and bool(
        _ARGUMENT.match(after_rule_name(text[:99]) or "")
    )


def _telling_fields(
    fields: Fields, skipped: Sequence[str], options: ReadOptions, *, in_remark: bool = False
) -> Iterator[tuple[str, Any, Role]]:
    """Those at any depth that are neither empty, ignored nor an answer."""
    for name, value in fields.items():
        if name in skipped or (role := role_of(name)) is Role.ANSWER:
            continue
        if role in _UNTELLING and (type(value) in (int, float) or _is_inert(value)):
            continue  # as are nearly all in a large table
        if _is_empty(value) or folded(name) in options.ignored:
            continue
        if isinstance(value, str) and value.startswith(("[", "{")):  # as a table holds a list or an object
            with suppress(ValueError):
                [value] = parse(value)
        if in_remark and role in (Role.OTHER, Role.KIND):
            role = Role.REMARK
        yield name, value, role
        for inner in () if is_setters_puzzle(value) else objects_in(value):
            yield from _telling_fields(inner, (), options, in_remark=role is Role.REMARK)


def _is_inert(value: Any) -> bool:
    """Is it one short word, or digits that are no map?"""
    if not isinstance(value, str):
        return False
    return bool(_WORD.fullmatch(value)) or (value.isdigit() and not looks_like_map(value))


def _check_the_board(fields: Fields, name: str, options: ReadOptions) -> None:
    """It may stand in a link, its cells may be objects with more than a clue, and ipuz may deny it boxes."""
    board = fields.get(name)
    if isinstance(board, str) and "://" in board and not is_setters_puzzle(board):
        _check_links(board, options)
    elif isinstance(board, list) and any(objects_in(board)) and is_board(board, options):
        for key, value in (field for cell in objects_in(board) for field in cell.items()):
            is_known = key in (*CELL_KEYS, "row", "col", "column", "index") or folded(key) in options.ignored
            if not is_known and role_of(key) not in (Role.REMARK, Role.ANSWER) and not _is_empty(value):
                raise unread(key, f"{quoted(key)} in a cell may be a rule")
    if fields.get("boxes") is False and "ipuz" in str(fields.get("kind")) and "boxes" not in options.ignored:
        raise unread("boxes", "'boxes' is false, so the board has regions of its own or none")


def _is_empty(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) < 40 and bool(_NOTHING.fullmatch(value))
    if isinstance(value, dict):
        return all(map(_is_empty, value.values()))
    if isinstance(value, list):  # [0, 0] is a cell
        return all(map(_is_empty, value)) and (len(value) > 2 or 0 not in value)
    return not value or value != value


def _texts(value: Any) -> list[str]:
    if isinstance(value, list):
        return [text for item in value for text in _texts(item)]
    return [value] if isinstance(value, str) else []


def _rule_lines(name: str, value: Any) -> tuple[str, ...]:
    """From a list of texts, or from lines."""
    texts = re.split(r"[;\n]", plain(value)) if isinstance(value, str) else value
    try:
        if not isinstance(texts, list):
            raise InputError('the rules must be a list of texts, such as ["diagonal"]')
        lines = rule_lines([text for text in texts if not _is_empty(text)])
        layout_sizes(lines)
    except InputError as error:
        raise unread(name, f"in {quoted(name)}, {error.cause}") from None
    return lines


def _check_links(text: str, options: ReadOptions) -> None:
    for path in _LINK.findall(text):
        found = [*variants_in(path), *re.findall(r"\b(shape|layout)=", path)]
        if found and options.ignored.isdisjoint([*found, "link"]):
            raise unread(found[0], f"the link names a variant, {found[0]!r}")


def _what_it_shows(name: str, value: Any, role: Role, clues: Sequence[int], options: ReadOptions) -> str:
    """How a field shows a rule that is not read. Empty if it doesn't."""
    if role is Role.VARIANT:
        return "states a rule in a form that is not read"
    if any(map(_is_rule, texts := _texts(value))):
        return "holds a rule, which is read only under the name 'rules'"
    if role is Role.REMARK:
        return ""
    if cells := _shaped_like_the_board(value, len(clues)):
        if looks_like_regions(cells):
            return "looks like a map of regions, which is read as the rule 'regions AAABBB...'"
        return "" if _is_about_the_digits(cells, clues) else "is shaped like the board, so it may be a rule"
    _check_links(" ".join(texts), options)
    has_places = any(keys <= inner.keys() for inner in objects_in(value) for keys in _PLACES)
    start = str(value[:1]) if isinstance(value, list) else ""
    is_listed = _PAIRS.match(start) or (start.startswith(("[[", "[{")) and variants_in(name, everyday=True))
    return (
        "names cells, so it may be a rule" if has_places or is_listed or _CELL.search(" ".join(texts)) else ""
    )


def _shaped_like_the_board(value: Any, area: int) -> list[str]:
    """Its cells, if it has one for each of the board's, or about as many rows and columns."""
    if isinstance(value, str):  # where only its repeats tell it from a code or a sentence
        cells = cells_in(value) if area <= len(value) < 9999 else ""
        return list(cells) if len(cells) == area and looks_like_map(cells) else []
    if isinstance(value, list) and len(value) != area:
        lengths = {len(row) if isinstance(row, list | str) else 0 for row in value}
        is_square = len(lengths) == 1 and all(-1 <= n - isqrt(area) <= 2 for n in (len(value), *lengths))
        value = [cell for row in value for cell in row] if is_square else None
    if not isinstance(value, list):
        return []
    return ["0" if _is_empty(cell) else "1" if cell is True else cell_text(cell) for cell in value]


def _is_about_the_digits(cells: list[str], clues: Sequence[int]) -> bool:
    """Is it a mask of the clues or of the blanks, a player's state, or another board?"""
    if len(cells) != len(clues):
        return False
    marks, size = set(cells) - BLANKS, isqrt(len(clues))
    fits = {(cell in BLANKS) == (not clue) for cell, clue in zip(cells, clues, strict=True)}
    are_digits = len(marks) > 2 and marks <= Digits().known(size).keys() and not looks_like_map(cells)
    return are_digits or (len(fits) == 1 and any(clues) and len(marks) <= 1)
