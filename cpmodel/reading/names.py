"""Judge what a field's name says about its value, and find the names of rules and variants in a text."""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from cpmodel.reading.cells import folded_name, normalized

# The names of a field that holds the board, the likeliest first.
BOARD_NAMES = ("puzzle", "board", "quiz", "quizzes", "question", "sudoku", "puzzles", "boards", "sudokus")


class Role(Enum):
    """What a field beside the board holds, going by its name."""

    ANSWER = auto()  # a solution, or what we found out: it may speak of rules, but states none
    REMARK = auto()  # an id, a grade or a player's state
    RULES = auto()  # our own lines of rules
    VARIANT = auto()  # named for a rule, as `cages` is
    KIND = auto()  # says what kind of puzzle this is
    OTHER = auto()


# A name for a solution or for a player's progress, neither of which is the puzzle.
_SOLUTION_NAME = re.compile(r"solution|(?<!un)solved|answer|^(?:saved|state|current|progress)$")
# The last words of a name that is a remark even if it names a variant too, as `killer_rating` does.
_ABOUT_THE_PUZZLE = (
    r"(?:grade|level|difficulty|rating|symmetry|symmetric|author|setter|publisher|source|origin|copyright"
    r"|\w*(?:title|date|note|comment)|time|tag|strategy|strategies|candidate|selected|cursor)"
    r"s?(?: type| mode| style| category| used| grid)?"
)
# The last words of any other name. The first ending that fits gives the role.
_ENDINGS = {
    Role.ANSWER: r"solution|solved|answer|(?:conflicting|spare|repair) rule|conflict|technique|step|error"
    r"|best|count|lower|upper|weight|proof",
    Role.RULES: r"^(?!(?:n|num|number|total|has) ).*\b(?:rule|constraint|rule ?set)s?"
    r"(?: text| description| list)?",
    Role.KIND: r"(?:variante?|variation|\w*type|kind|genre|mode)(?: id| name| label)?"
    r"|category|style|format|flag|modifier|feature|^game",
    Role.REMARK: r"\w*(?:name|mark)|id|uuid|hash|checksum|label|book|description|summary|intro|explanation"
    r"|text|log|stat|saved|state|current|progress|pencil|history|move|entry|entries|guess|guesses|hint"
    r"|order|blank|(?:empty|selected) cell",
}
# A word that adds nothing to a rule's name, as in `is_anti_king` or "http://ipuz.org/sudoku/diagonalsudoku".
_FILLER_WORD = re.compile(r"\b(?:sudoku|puzzle|rule|constraint|has|is|use|enabled|https?|ipuz|org|and)s?\b")
# The version at the end of ipuz's kinds, such as "#1".
_IPUZ_VERSION = re.compile(r"#\d+")
# Where a name's words part: before a capital or a digit that follows a small letter, and at punctuation.
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z])(?=\d)|[\W_]+")
_SEARCHED_LENGTH = 999
_LONGEST_NAME_SHOWN = 200


class _RuleNames(NamedTuple):
    """The names that people have for rules and variants.

    Attributes:
        pattern: Finds a name among words, also within one such as "killercages". Its group is the name.
        families: For each name, without its hyphens, the family that states it, or "" if none does.
        everyday_words: The names that are ordinary words too, such as "sum".
    """

    pattern: re.Pattern[str]
    families: dict[str, str]
    everyday_words: frozenset[str]


def is_solution_name(name: str) -> bool:
    return bool(_SOLUTION_NAME.search(folded_name(name)))


def words_of(text: str) -> str:
    """Return a text as plain words: `antiKnight` and `ANTI_KNIGHT` both become "anti knight"."""
    return _WORD_BREAK.sub(" ", normalized(text[:_SEARCHED_LENGTH])).lower().strip()


@cache
def _rule_names() -> _RuleNames:
    # These are imported here because a bare board never needs them.
    from cpmodel.game.rules.names import EVERYDAY_WORDS, OTHER_NAMES
    from cpmodel.game.rules.parsing import USAGES

    families = dict.fromkeys(EVERYDAY_WORDS, "") | OTHER_NAMES | {name: name for name in USAGES}
    names = "|".join(name.replace("-", " ?") for name in sorted(families, key=len, reverse=True))
    pattern = re.compile(rf"\b(?:sudoku)??({names})(?:{names}|sudoku|line|dot|cell|group|map)?s?\b")
    unhyphenated = {name.replace("-", ""): family for name, family in families.items()}
    return _RuleNames(pattern, unhyphenated, EVERYDAY_WORDS)


@lru_cache(maxsize=16)
def variants_in(text: str, *, everyday: bool = False) -> dict[str, str]:
    """Return the names of rules and variants in a text, each with its family or "".

    An everyday word such as "sum" counts only with `everyday`, but a lone "x" always does.
    """
    pattern, families, everyday_words = _rule_names()
    words = words_of(text)
    names = [name.replace(" ", "") for name in pattern.findall(words)]
    return {name: families[name] for name in names if everyday or name not in everyday_words or words == "x"}


def after_rule_name(text: str) -> str | None:
    """Return the words after the rule's or variant's name that starts a text, or None if none does."""
    words = words_of(text)
    name = _rule_names().pattern.match(words)
    return words[name.end() :] if name else None


def switches_in(text: str) -> list[str]:
    """Return the rules that a text names, if it says nothing else and they need no cells or numbers."""
    from cpmodel.game.rules.parsing import is_switch

    other_words = _rule_names().pattern.sub("", words_of(_IPUZ_VERSION.sub("", text)))
    families = list(variants_in(text).values())
    # A sign at the end, as in "diagonal+", chooses one of the two diagonals.
    says_more = _FILLER_WORD.sub("", other_words).strip() or text.endswith(("+", "-"))
    return families if not says_more and all(map(is_switch, families)) else []


@lru_cache(maxsize=4096)
def role_of(name: str) -> Role:
    """Return what a field with this name holds."""
    words = words_of(name)
    if _ends_with(words, _ABOUT_THE_PUZZLE):
        return Role.REMARK
    if variants_in(name) and words != "x":
        return Role.VARIANT
    return next((role for role, ending in _ENDINGS.items() if _ends_with(words, ending)), Role.OTHER)


def _ends_with(words: str, ending: str) -> bool:
    ending_in_plural_or_numbered = rf"\b(?:{ending})s?(?: \d+)?$"
    return bool(re.search(ending_in_plural_or_numbered, words))


def unread_rule_error(name: str, cause: str) -> ValueError:
    """Return the error for the field `name`, whose rule is not read. It adds both ways out to the `cause`."""
    ignore = f"`ignore=[{name[:_LONGEST_NAME_SHOWN]!r}]`"
    return ValueError(f"{cause}; state it with `rules=` and {ignore}, or leave it out with {ignore} alone")
