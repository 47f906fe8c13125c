"""Find the rules in the fields and titles beside a board.

A sign of a rule is never passed over, since the board would then be solved as another puzzle. A rule that is
plain is read, and any other sign is refused. docs/formats.md lists the signs, under "Rules beside a board".
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isqrt
from typing import Any, NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.game.ruleset import layout_sizes, rule_lines
from cpmodel.reading.alphabets import BLANKS, BoardAlphabet, quoted
from cpmodel.reading.brackets import parse
from cpmodel.reading.cells import folded_name, looks_like_map, looks_like_regions, normalized, split_cells
from cpmodel.reading.names import (
    Role,
    after_rule_name,
    role_of,
    switches_in,
    unread_rule_error,
    variants_in,
    words_of,
)
from cpmodel.reading.nested import CELL_KEYS, LONGEST_BOARD_TEXT, cell_text, is_board, objects_in
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.pasted import is_setters_puzzle
from cpmodel.reading.records import Fields

# A text that says that there is no rule, such as "n/a" or "Normal sudoku rules apply."
_NOTHING = re.compile(
    r"\s*(?:|-|0|0\.0|false|no|none|null|nan|n/?a|\[]|{}"
    r"|(?:classic|standard|normal|regular)(?: sudoku)?(?: rules)?(?: apply)?\.?)\s*",
    re.IGNORECASE,
)
_LONGEST_NOTHING = 39
_YES = ("true", "1", "1.0", "yes", "y", "on")
# The usual rules in prose: rows, columns and boxes, and no word that could add to them.
_USUAL_RULES = re.compile(
    r"(?=.*\brow)(?=.*\bcol)(?=.*\b(?:box|block|sub))(?:\b(?:row|col|column|box|boxe|block|sub|subgrid|grid"
    r"|fill|place|complete|contain|appear|has|have|must|each|every|all|digit|number|once|exactly|only|unique"
    r"|the|so|that|in|into|with|and|from|to|through|of|1|9|3x 3|9x 9)s?\b ?)*+"
)
_CELL_NAME = re.compile(
    r"""
      \br\d+\ ?c\d+\b(?!\s*=\s*\d)      # r1c1, but not r1c1=5, which is a clue or a move
    | (?:r\d+c\d+){2}                   # r1c1r1c2
    | ~r\w+c\w+                         # ~R1C1, as in ISS's strings
    | \b[a-i][1-9][ ,]+[a-i][1-9]\b     # A1 B2
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The start of a list such as [0, 1] or (1,2): a row and a column, or two cells' numbers.
_PAIR_OF_NUMBERS = re.compile(r"\[*[\[(]\d\d?, ?\d\d?[]),]")
# The keys of an object that points at cells. In a list of objects, more keys count.
_PLACES = [{"cells"}, {"cell"}, {"row", "col"}, {"row", "column"}, {"r", "c"}]
_LISTED_PLACES = [*_PLACES, {"x", "y"}, {"from", "to"}]
# A number or a cell after a rule's name, as `words_of` writes it: " 10", " r 1" or " a 1".
_ARGUMENT = re.compile(r" (?:\d|r ?\d|c ?\d|[a-i] \d)")
# Three numbers in a row, as in "sandwich 10 0 35", or the shape in "boxes 2x3".
_NUMERIC_ARGUMENTS = re.compile(r"(?:[ ,]+\d+\b){3}|^\W*boxes\W+\d+x\d", re.IGNORECASE)
_RULE_START_LENGTH = 99
# A name and its value, as in "Variant: killer" or "const antiKnight = true".
_SETTING = re.compile(r"\W*+(?:(?:const|let|var|bool) )?([\w-]{1,40}+)\s*[:=](.*)")
# The word by which `ignore` can name a title.
_FIRST_WORD = re.compile(r"[^\W_][\w-]{0,39}")
# A link from its scheme on. The group is its path and its query.
_LINK = re.compile(r"://[^/\s]*(\S*)")
# A key in a link's query that chooses a jigsaw's regions, as in "?shape=3".
_LAYOUT_KEY = re.compile(r"\b(shape|layout)=")
# One short word or number that doesn't start like a cell's name, such as "easy" or "2.5".
_SHORT_WORD = re.compile(r"(?![rR][0-9])[\w-][\w.-]{0,14}")
_END_OF_FAMILY_NAME = re.compile(r"[\s,]")
_BETWEEN_RULES = re.compile(r"[;\n]")


class _Claim(NamedTuple):
    """What a field such as `type` says about the puzzle.

    Its switches are added, and its other rules must be stated too.

    Attributes:
        field: The field's name.
        variants: The variants that it names, each with its family or "".
        switches: Those of the families that need nothing but their names, and so can be added.
    """

    field: str
    variants: dict[str, str]
    switches: list[str]


def find_rules(
    fields: Fields, taken: Sequence[str], clues: Sequence[int], stated: Sequence[str], options: ReadOptions
) -> tuple[str, ...]:
    """Return the rules in a record's other fields, or raise a ValueError for a sign that is not read.

    Args:
        fields: All the record's fields.
        taken: The names of those that hold the board.
        clues: The board's numbers.
        stated: The rules that came with the board itself, as in a setter's puzzle.
        options: The file's options.
    """
    rules: list[str] = []
    claims: list[_Claim] = []
    _check_the_board(fields, taken[0], options)
    for name, value, role in _telling_fields(fields, taken, options):
        if role is Role.RULES:
            rules += _rule_lines(name, value)
        elif role in (Role.OTHER, Role.KIND) and is_setters_puzzle(value):
            claims.append(_Claim(name, {"a setter's puzzle": ""}, []))
        elif role is Role.VARIANT and str(value).strip().lower() in _YES and switches_in(name):
            rules += switches_in(name)
        elif shown := _what_it_shows(name, value, role, clues, options):
            raise unread_rule_error(name, f"{quoted(name)} {shown}")
        elif role is Role.KIND:
            texts = _texts(value.get("name", value.get("id")) if isinstance(value, dict) else value)
            claims += [_Claim(name, variants_in(text), switches_in(text)) for text in texts]
    # A claimed switch is added, and any other claimed family must be present. A variant with no family, such
    # as "miracle", can't be checked, so any rule at all satisfies it.
    for name, variants, switches in claims:
        present = {_END_OF_FAMILY_NAME.split(line)[0].lower() for line in [*stated, *options.rules, *rules]}
        for variant, family in variants.items():
            if family in switches and family not in present:
                rules.append(family)
            elif family not in present and (family or not present):
                raise unread_rule_error(
                    name, f"{quoted(name)} says {variant!r}, but the board has no such rule"
                )
    return tuple(rules)


def check_title(text: str, line: int, options: ReadOptions) -> None:
    """Raise a ValueError if a title or a board's label looks like a rule. Note one that names a variant."""
    setting = _SETTING.match(text)
    name = setting[1] if setting else next(iter(_FIRST_WORD.findall(text)), "")
    variants = variants_in(_LINK.sub("", text))
    if folded_name(name) in options.ignored or not options.ignored.isdisjoint(variants):
        return
    _check_links(text, options)
    has_argument = variants and variants_in(name) and _ARGUMENT.match(after_rule_name(text) or "")
    sets_a_rule = setting and _sets_a_rule(*setting.groups())
    if has_argument or sets_a_rule or _CELL_NAME.search(text) or _is_rule(text):
        raise unread_rule_error(name, f"{quoted(text)} looks like a rule, which is not read among boards")
    if variants:
        message = f"{min(variants).title()!r} is only a title, and changes no rule"
        options.note(f"{message}; to apply one, give `rules=`", line, once=True)


def _sets_a_rule(name: str, value: str) -> bool:
    """Tell whether a setting turns a rule on, as `diagonal = true` and `Variant: killer` do."""
    role = role_of(name)
    value = value.strip(" ;,")
    if role is Role.VARIANT:
        return value.lower() in _YES
    if role is Role.RULES:
        return not _is_empty(value) and not _USUAL_RULES.fullmatch(words_of(value))
    return role is Role.KIND and bool(variants_in(value))


def _is_rule(text: str) -> bool:
    """Tell whether a text starts with a rule's name, and goes on to cells or several numbers."""
    start = text[:_RULE_START_LENGTH]
    has_arguments = _CELL_NAME.search(start) or _NUMERIC_ARGUMENTS.search(start)
    return bool(has_arguments and _ARGUMENT.match(after_rule_name(start) or ""))


def _telling_fields(
    fields: Fields, skipped: Sequence[str], options: ReadOptions, *, in_remark: bool = False
) -> Iterator[tuple[str, Any, Role]]:
    """Yield the name, value and role of each field, at any depth, that is not empty, ignored or an answer."""
    for name, value in fields.items():
        if name in skipped or (role := role_of(name)) is Role.ANSWER:
            continue
        if _is_inert(value, role):
            continue  # as are nearly all in a large table
        if _is_empty(value) or folded_name(name) in options.ignored:
            continue
        if isinstance(value, str) and value.startswith(("[", "{")):  # as a table holds a list or an object
            with suppress(ValueError):
                [value] = parse(value)
        if in_remark and role in (Role.OTHER, Role.KIND):
            role = Role.REMARK
        yield name, value, role
        if isinstance(value, dict | list) and not is_setters_puzzle(value):
            for inner in objects_in(value):
                yield from _telling_fields(inner, (), options, in_remark=role is Role.REMARK)


def _is_inert(value: Any, role: Role) -> bool:
    """Tell whether a value is a number, a short word or digits, in a role where those state no rule."""
    if role is Role.RULES or role is Role.VARIANT:
        return False
    if not isinstance(value, str):
        return isinstance(value, int | float)
    if role is Role.KIND and variants_in(value):
        return False
    return bool(_SHORT_WORD.fullmatch(value)) or (value.isdigit() and not looks_like_map(value))


def _check_the_board(fields: Fields, name: str, options: ReadOptions) -> None:
    """Refuse a sign in the board itself: in its link, in a cell that is an object, or in ipuz's `boxes`."""
    board = fields.get(name)
    if isinstance(board, str) and "://" in board and not is_setters_puzzle(board):
        _check_links(board, options)
    elif isinstance(board, list) and any(objects_in(board)) and is_board(board, options):
        for key, value in (field for cell in objects_in(board) for field in cell.items()):
            is_known = (
                key in (*CELL_KEYS, "row", "col", "column", "index") or folded_name(key) in options.ignored
            )
            if not is_known and role_of(key) not in (Role.REMARK, Role.ANSWER) and not _is_empty(value):
                raise unread_rule_error(key, f"{quoted(key)} in a cell may be a rule")
    if fields.get("boxes") is False and "ipuz" in str(fields.get("kind")) and "boxes" not in options.ignored:
        raise unread_rule_error("boxes", "'boxes' is false, so the board has regions of its own or none")


def _is_empty(value: Any) -> bool:
    """Tell whether a value says nothing, or says that there is no rule."""
    if isinstance(value, str):
        return len(value) <= _LONGEST_NOTHING and bool(_NOTHING.fullmatch(value))
    if isinstance(value, dict):
        return all(map(_is_empty, value.values()))
    if isinstance(value, list):  # [0, 0] is a cell
        return all(map(_is_empty, value)) and (len(value) > 2 or 0 not in value)
    return not value or value != value  # Only NaN differs from itself.


def _texts(value: Any) -> list[str]:
    if isinstance(value, list):
        return [text for item in value for text in _texts(item)]
    return [value] if isinstance(value, str) else []


def _rule_lines(name: str, value: Any) -> tuple[str, ...]:
    """Return the rules in the field `name`, whose value is a list of texts or one text of several lines."""
    if _USUAL_RULES.fullmatch(words_of(str(value))):
        return ()
    texts = _BETWEEN_RULES.split(normalized(value)) if isinstance(value, str) else value
    try:
        if not isinstance(texts, list):
            raise InputError('the rules must be a list of texts, such as ["diagonal"]')
        lines = rule_lines([text for text in texts if not _is_empty(text)])
        layout_sizes(lines)  # This refuses a rule with an unknown name.
    except InputError as error:
        raise unread_rule_error(name, f"in {quoted(name)}, {error.cause}") from None
    return lines


def _check_links(text: str, options: ReadOptions) -> None:
    for path in _LINK.findall(text):
        signs = [*variants_in(path), *_LAYOUT_KEY.findall(path)]
        if signs and options.ignored.isdisjoint([*signs, "link"]):
            raise unread_rule_error(signs[0], f"the link names a variant, {signs[0]!r}")


def _what_it_shows(name: str, value: Any, role: Role, clues: Sequence[int], options: ReadOptions) -> str:
    """Return how a field shows a rule that is not read, as the end of a sentence, or "" if it shows none."""
    if role is Role.VARIANT:
        return "states a rule in a form that is not read"
    texts = _texts(value)
    if any(map(_is_rule, texts)):
        return "holds a rule, which is read only under the name 'rules'"
    cells = _shaped_like_the_board(value, len(clues))
    if looks_like_regions(cells) and (role is not Role.REMARK or variants_in(name, everyday=True)):
        return "looks like a map of regions, which is read as the rule 'regions AAABBB...'"
    if role is Role.REMARK:
        return ""
    if cells:
        return "" if _is_about_the_digits(cells, clues) else "is shaped like the board, so it may be a rule"
    if role is Role.OTHER:  # ipuz's kinds are links too
        _check_links(" ".join(texts), options)
    if _CELL_NAME.search(" ".join(texts)) or _holds_places(name, value):
        return "names cells, so it may be a rule"
    return ""


def _holds_places(name: str, value: Any) -> bool:
    """Tell whether a value points at cells by numbers or objects. Under a name like `sums`, any list may."""
    if not isinstance(value, list) or not value:
        return isinstance(value, dict) and any(keys <= value.keys() for keys in _PLACES)
    if _PAIR_OF_NUMBERS.match(str(value[0])) or (
        isinstance(value[0], list | dict) and variants_in(name, everyday=True)
    ):
        return True
    return any(keys <= inner.keys() for inner in objects_in(value) for keys in _LISTED_PLACES)


def _shaped_like_the_board(value: Any, area: int) -> list[str]:
    """Return a value's marks, if it has one for each cell, or about as many rows and columns as the board."""
    if isinstance(value, str):  # where only its repeats tell it from a code or a sentence
        cells = split_cells(value) if area <= len(value) < LONGEST_BOARD_TEXT else ""
        return list(cells) if len(cells) == area and looks_like_map(cells) else []
    if not isinstance(value, list):
        return []
    if len(value) != area:
        lengths = {len(row) if isinstance(row, list | str) else 0 for row in value}
        is_square = len(lengths) == 1 and all(-1 <= n - isqrt(area) <= 2 for n in (len(value), *lengths))
        value = [cell for row in value for cell in row] if is_square else []
    return list(map(_mark_of, value))


def _mark_of(cell: Any) -> str:
    if _is_empty(cell):
        return "0"
    return "1" if cell is True else cell_text(cell)


def _is_about_the_digits(cells: list[str], clues: Sequence[int]) -> bool:
    """Tell whether marks are a mask of the clues or of the blanks, a player's state, or another board."""
    if len(cells) != len(clues):
        return False
    marks = set(cells) - BLANKS
    size = isqrt(len(clues))
    # {True} means that exactly the clues are marked, and {False} exactly the blanks. Another board needs
    # three different digits, since fewer may be a sparse shading.
    fits = {(cell in BLANKS) == (not clue) for cell, clue in zip(cells, clues, strict=True)}
    are_digits = (
        len(marks) > 2 and marks <= BoardAlphabet().spellings(size).keys() and not looks_like_map(cells)
    )
    return are_digits or (len(fits) == 1 and any(clues) and len(marks) <= 1)
