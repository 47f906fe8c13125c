"""`where`: the user's own condition, in the language of `cpmodel.game.language`, and perhaps a sentence."""

import re
from collections.abc import Iterable, Sequence

from cpmodel.game.language.conditions import Condition
from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import Mark, Tint
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words
from cpmodel.game.ruleset import SENTENCE

_YELLOW = "#f5e26b"
_START_OF_SENTENCE = re.compile(r""",\s*["'“‘]""")
_ESCAPE = re.compile(r"""\\(["'\\])""")
_NEEDS_ESCAPE = re.compile(r"""["\\]""")
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # No picture could hold these.


class Where(Rule):
    """An expression in Python's syntax is true.

    Its `cells` are those that the expression names. A rule for the whole board has none, like any other.

    Attributes:
        expression: The expression, in lower case.
        sentence: The user's own words for the rule, or "".
        condition: The expression, parsed.
    """

    name = "where"
    usage = "where EXPRESSION"
    takes_cells = False

    def read(self, words: Words) -> None:
        self.expression, self.sentence = _expression_and_sentence(words.take_whole_text())
        escaped = _NEEDS_ESCAPE.sub(r"\\\g<0>", self.sentence)
        words.argument_words = [f'{self.expression}, "{escaped}"' if escaped else self.expression]
        self.condition = Condition(self.expression, self.layout)
        self.cells = () if self.condition.spans_board else self.condition.cells

    def holds(self, digits: Sequence[int]) -> bool:
        return self.condition.holds(dict(zip(self.cells, digits, strict=True)) if self.cells else digits)

    def primitives(self) -> Iterable[Primitive]:
        return self.condition.primitives(for_lp=False)

    def caption(self) -> str:
        place = "In the yellow cells" if self.cells else "On the whole board"
        return self.sentence or f"{place}, {self.expression}."

    def marks(self) -> Iterable[Mark]:
        return [Tint(self.cells, _YELLOW)] if self.cells else []


def _expression_and_sentence(text: str) -> tuple[str, str]:
    """Split a text such as `R1C1 > 4, "It is high."` into "r1c1 > 4" and "It is high."."""
    start = _START_OF_SENTENCE.search(text)
    if start is None:
        return text.lower(), ""
    if not re.fullmatch(SENTENCE, text[start.start() :]):
        raise ValueError('its sentence must come last, between quotes, and a quote within it is written \\"')
    sentence = _ESCAPE.sub(r"\1", text[start.end() : -1]).strip()
    if stray := _NOT_TEXT.search(sentence):
        raise ValueError(f"its sentence has the character {stray[0]!r}, which can't be shown")
    return text[: start.start()].strip().lower(), sentence
