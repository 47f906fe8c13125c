"""The names that mean something to the reader: those of a few fields, of rules and variants, and of cells."""

import re
from functools import cache, lru_cache

from cpmodel.game.rules.names import OTHER_NAMES, VARIANTS
from cpmodel.reading.cells import folded_name, normalized

# The names of a field that holds the board, the likeliest first.
BOARD_NAMES = ("puzzle", "board", "quiz", "quizzes", "question", "sudoku", "puzzles", "boards", "sudokus")
RULES_FIELDS = ("rules", "rule", "constraints")
VARIANT_FIELDS = ("variant", "type", "kind")
# These keys of our own records may name cells or be shaped like the board, but they state no rule.
_OUR_KEYS = frozenset(
    [
        "index", "title", "author", "error", "reason", "conflict", "conflicting_rules", "repair",
        "repair_rules", "spare", "spare_rules", "add", "wrong", "steps", "best", "counts", "lower", "upper",
        "weights", "values", "objective", "proof",
    ]
)  # fmt: skip

# A name for a solution or for a player's progress, neither of which is the puzzle.
_SOLUTION_NAME = re.compile(r"solution|(?<!un)solved|answer|^(?:saved|state|current|progress)$")
# What a table adds to a column's name that is already taken, as in `rules_2`.
_SUFFIX_OF_REPEATED_NAME = re.compile(r"[_ ]\d+$")
# What stands around a variant's name in one of ipuz's kinds, such as "http://ipuz.org/sudoku/hypersudoku#1".
_IPUZ_KIND = re.compile(r"^https?://ipuz\.org/|#\d+$")
# Where a name's words part: before a capital or a digit that follows a small letter, and at punctuation.
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z])(?=\d)|[\W_]+")
_CELL_NAME = re.compile(
    r"""
      \br\d+\ ?c\d+\b(?!\s*=\s*\d)      # r1c1, but not r1c1=5, which is a clue or a move
    | (?:r\d+c\d+){2}                   # r1c1r1c2
    | ~r\w+c\w+                         # ~R1C1, as in ISS's strings
    | \b[a-i][1-9][ ,]+[a-i][1-9]\b     # A1 B2
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SEARCHED_LENGTH = 999
_LONGEST_NAME_SHOWN = 200

_VARIANT_SPELT = {name.replace("-", ""): name for name in VARIANTS}  # Each key is a name without its hyphens.


@lru_cache(maxsize=4096)
def field_name(name: str) -> str:
    """Return a field's `name` in lower case, and without the suffix that tells repeated columns apart."""
    return _SUFFIX_OF_REPEATED_NAME.sub("", folded_name(name))


def is_solution_name(name: str) -> bool:
    """Tell whether a field with this `name` holds a solution or a player's progress."""
    return bool(_SOLUTION_NAME.search(folded_name(name)))


@lru_cache(maxsize=4096)
def is_answer_or_credit(name: str) -> bool:
    """Tell whether a field with this `name` holds an answer, a title or an author, and so never a rule."""
    return field_name(name) in _OUR_KEYS or is_solution_name(name)


def _words_of(text: str) -> str:
    """Return a text as plain words: `antiKnight` and `ANTI_KNIGHT` both become "anti knight"."""
    return _WORD_BREAK.sub(" ", normalized(text[:_SEARCHED_LENGTH])).lower().strip()


@cache
def _variant_pattern() -> re.Pattern[str]:
    """Return a pattern whose group is a variant's name among words, also within "killercages"."""
    names = "|".join(name.replace("-", " ?") for name in sorted(VARIANTS, key=len, reverse=True))
    return re.compile(rf"\b(?:sudoku)??({names})(?:{names}|sudoku|line|dot|cell|group|map)?s?\b")


@lru_cache(maxsize=4096)
def _variants_among(words: str) -> tuple[str, ...]:
    return tuple(_VARIANT_SPELT[name.replace(" ", "")] for name in _variant_pattern().findall(words))


def variants_in(text: str) -> tuple[str, ...]:
    """Return the names of the variants that a `text` mentions anywhere."""
    return _variants_among(_words_of(text))


def is_only_variants(text: str) -> bool:
    """Tell whether a `text` is the names of variants and nothing more, as "Killer Sudoku" is."""
    words = _words_of(_IPUZ_KIND.sub("", text))
    other_words = set(_variant_pattern().sub("", words).split()) - {"sudoku"}
    chooses_one_diagonal = text.endswith(("+", "-"))  # f-puzzles has "diagonal+" and "diagonal-".
    return bool(_variants_among(words)) and not other_words and not chooses_one_diagonal


@lru_cache(maxsize=4096)
def is_rule_name(name: str) -> bool:
    """Tell whether the whole of a `name` is a rule's or a variant's, in the singular or the plural."""
    from cpmodel.game.rules.parsing import USAGES  # A bare board never needs the families.

    known_names = {known.replace("-", "") for known in [*USAGES, *OTHER_NAMES, *VARIANTS]}
    letters = _words_of(name).replace(" ", "")
    return not known_names.isdisjoint([letters, letters.removesuffix("s"), letters.removesuffix("es")])


@lru_cache(maxsize=4096)
def is_named_for_rules(name: str) -> bool:
    """Tell whether a field or a variable with this `name` holds rules, and so is not the board."""
    return field_name(name) in RULES_FIELDS or bool(variants_in(name))


def names_cells(text: str) -> bool:
    """Tell whether a `text` has the name of a cell in it."""
    return bool(_CELL_NAME.search(text))


def unread_rule_error(name: str, cause: str) -> ValueError:
    """Return the error for the field `name`, whose rule is not read. It adds both ways out to the `cause`."""
    ignore = f"`ignore=[{name[:_LONGEST_NAME_SHOWN]!r}]`"
    return ValueError(f"{cause}; state it with `rules=` and {ignore}, or leave it out with {ignore} alone")
