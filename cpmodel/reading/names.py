"""What a field's name says of its value, and the names of rules and variants in a text."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import cache, lru_cache

from cpmodel.reading.cells import folded, plain

BOARD_NAMES = ("puzzle", "board", "quiz", "quizzes", "question", "sudoku", "puzzles", "boards", "sudokus")


class Role(Enum):
    ANSWER = auto()  # a solution, or what we found out: it may speak of rules, but states none
    REMARK = auto()  # an id, a grade or a player's state
    RULES = auto()  # our own lines of rules
    VARIANT = auto()  # named for a rule, as `cages` is
    KIND = auto()  # says what kind of puzzle this is
    OTHER = auto()


_SOLUTION = re.compile(r"solution|(?<!un)solved|answer|^(?:saved|state|current|progress)$")
# How a name's words may end. The first ending that fits gives the role.
_ABOUT_THE_PUZZLE = (
    r"(?:grade|level|difficulty|rating|symmetry|symmetric|author|setter|publisher|source|origin|copyright"
    r"|\w*(?:title|date|note|comment)|time|tag|strategy|strategies|candidate|selected|cursor)"
    r"s?(?: type| mode| style| category| used| grid)?"
)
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
_FILLER = r"sudoku|puzzle|rule|constraint|has|is|use|enabled|https?|ipuz|org|and"


def credits_in(fields: Mapping[str, object]) -> dict[str, str]:
    """The title and the author, where there are any."""
    return {
        key: value.strip()
        for key in ("title", "author")
        if isinstance(value := fields.get(key) or fields.get(key.title()), str) and value.strip()
    }


def is_solution_name(name: str) -> bool:
    return bool(_SOLUTION.search(folded(name)))


def words_of(text: str) -> str:
    """`antiKnight` and `ANTI_KNIGHT` both become "anti knight"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z])(?=\d)|[\W_]+", " ", plain(text[:999])).lower().strip()


@cache
def _rule_names() -> tuple[re.Pattern[str], dict[str, str], frozenset[str]]:
    """A pattern that finds one among words, the family of each, and those that are everyday words too."""
    from cpmodel.game.rules.names import EVERYDAY_WORDS, OTHER_NAMES  # which a bare board never needs
    from cpmodel.game.rules.parsing import USAGES

    families = dict.fromkeys(EVERYDAY_WORDS, "") | OTHER_NAMES | {name: name for name in USAGES}
    names = "|".join(name.replace("-", " ?") for name in sorted(families, key=len, reverse=True))
    pattern = re.compile(rf"\b(?:sudoku)??({names})(?:{names}|sudoku|line|dot|cell|group|map)?s?\b")
    return pattern, {name.replace("-", ""): family for name, family in families.items()}, EVERYDAY_WORDS


@lru_cache(maxsize=16)
def variants_in(text: str, *, everyday: bool = False) -> dict[str, str]:
    """The names of rules and variants in it, each with its family or "". `everyday` counts `sum` and such."""
    pattern, families, plain_words = _rule_names()
    words = words_of(text)
    found = [name.replace(" ", "") for name in pattern.findall(words)]
    return {name: families[name] for name in found if everyday or name not in plain_words or words == "x"}


def after_rule_name(text: str) -> str | None:
    """The rest of its words, if it starts with a rule's or a variant's name."""
    words = words_of(text)
    return words[start.end() :] if (start := _rule_names()[0].match(words)) else None


def switches_in(text: str) -> list[str]:
    """The rules that it names, if it says nothing else and their names are all there is to them."""
    from cpmodel.game.rules.parsing import is_switch

    rest = _rule_names()[0].sub("", words_of(re.sub(r"#\d+", "", text)))
    families = list(variants_in(text).values())
    is_plain = not re.sub(rf"\b(?:{_FILLER})s?\b", "", rest).strip() and not text.endswith(("+", "-"))
    return families if is_plain and all(map(is_switch, families)) else []


@lru_cache(maxsize=4096)
def role_of(name: str) -> Role:
    words = words_of(name)
    if _ends_with(words, _ABOUT_THE_PUZZLE):  # as `killer_rating` does
        return Role.REMARK
    if variants_in(name) and words != "x":
        return Role.VARIANT
    return next((role for role, ending in _ENDINGS.items() if _ends_with(words, ending)), Role.OTHER)


def _ends_with(words: str, ending: str) -> bool:
    return bool(re.search(rf"\b(?:{ending})s?(?: \d+)?$", words))


def unread(name: str, cause: str) -> ValueError:
    """The refusal of a field that shows a rule, with both ways out."""
    ignore = f"`ignore=[{name[:200]!r}]`"
    return ValueError(f"{cause}; state it with `rules=` and {ignore}, or leave it out with {ignore} alone")
