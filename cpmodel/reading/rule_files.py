"""Read lines of rules as people save them, in a file of rules or in a draft."""

import re

from cpmodel.game.errors import InputError
from cpmodel.game.ruleset import MAX_RULES, SENTENCE
from cpmodel.reading.cells import normalized
from cpmodel.reading.text import Source, open_text

# A line that a spreadsheet has put into its first cell, in quotes, with the delimiters of any empty cells.
_ONE_QUOTED_FIELD = re.compile(r'\s*+"(?P<field>(?:[^"]|"")*+)"[\s,;]*+')
_EMPTY_FIELDS_AT_END = re.compile(r"(?<![,;])[,;]{2,}+\s*+$")
# A `where` rule that ends in a sentence. The sentence is the user's text, in which a # starts no comment.
_WHERE_WITH_SENTENCE = re.compile(
    rf"(?P<condition>\s*+where\b[\s,;]*+[^#\n]+?)(?P<sentence>{SENTENCE})[ \t,;]*+(?:#.*)?$", re.IGNORECASE
)
_WHERE_WITH_OPEN_QUOTE = re.compile(r'\s*+where\s[^#"]*,\s*+"', re.IGNORECASE)
_LONGEST_LINE_WITH_SENTENCE = 20_000  # The parser refuses a longer rule in any case.
_COMMENT = re.compile(r"(?:^|\s)#.*")  # A # within a word may be the name of a jigsaw's region.


class PlacedRule(str):
    """A rule's text that knows its `place`, which is its file's name and its line.

    Some faults show only once a board's size is known. The parser of rules then names this place.
    """

    place: tuple[str | None, int]


def placed_rule(text: str, file: str | None, line: int) -> PlacedRule:
    """Return a rule's `text`, which knows that it stands in this `file`, on this `line`."""
    rule = PlacedRule(text)
    rule.place = (file, line)
    return rule


def read_rules(source: Source) -> list[str]:
    """Return the rules in a `source`: a path, an open file, or "-" for standard input. None is parsed."""
    rules: list[str] = []
    with open_text(source) as text:
        for line in text.lines():
            if rule := rule_on_line(line):
                rules.append(placed_rule(rule, text.name, text.line_number))
            if len(rules) > MAX_RULES:
                raise InputError(
                    f"it has more rules than the limit of {MAX_RULES:,}", text.name, text.line_number
                )
        if not rules:
            raise InputError("there is no rule in it", text.name)
    return rules


def rule_on_line(line: str) -> str:
    """Return the rule on a `line`, without a comment or what a spreadsheet has added, or else ""."""
    line = without_csv_marks(line)
    if match := _match_sentence(line):
        return normalized(match["condition"]).lstrip() + match["sentence"]
    if _WHERE_WITH_OPEN_QUOTE.match(line):
        return line.strip()  # The parser says what is wrong with its sentence.
    without_marks = normalized(line).replace('"', " ").replace(";", " ")
    return _COMMENT.sub("", without_marks).strip(" ,\t")


def without_csv_marks(line: str) -> str:
    """Return a `line` without its newline, and as it was typed into the first cell of a sheet's row."""
    if match := _ONE_QUOTED_FIELD.fullmatch(line):
        return match["field"].replace('""', '"')
    return _EMPTY_FIELDS_AT_END.sub("", line).rstrip()


def normalized_rule(text: str) -> str:
    """Return a rule's `text` with ASCII for the full-width and typographic characters outside a sentence."""
    return rule_on_line(text) if _match_sentence(text) else normalized(text)


def _match_sentence(line: str) -> re.Match[str] | None:
    return _WHERE_WITH_SENTENCE.match(line) if len(line) < _LONGEST_LINE_WITH_SENTENCE else None
