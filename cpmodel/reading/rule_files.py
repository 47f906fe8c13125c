"""Read a file of rules, which has one on each line."""

from cpmodel.game.errors import InputError
from cpmodel.game.ruleset import MAX_RULES, rule_lines
from cpmodel.reading.cells import normalized
from cpmodel.reading.text import Source, open_text


class PlacedRule(str):
    """A rule's text that knows its `place`, which is its file's name and its line.

    Some faults show only once a board's size is known. The parser of rules then names this place.
    """

    place: tuple[str | None, int]


def read_rules(source: Source) -> list[str]:
    """Return the rules in a path, an open file, or "-" for standard input. They are not parsed yet."""
    rules: list[str] = []
    with open_text(source) as text:
        for line in text.lines():
            for rule_text in rule_lines(_without_csv_marks(normalized(line))):
                rule = PlacedRule(rule_text)
                rule.place = (text.name, text.line_number)
                rules.append(rule)
            if len(rules) > MAX_RULES:
                raise InputError(
                    f"it has more rules than the limit of {MAX_RULES:,}", text.name, text.line_number
                )
        if not rules:
            raise InputError("there is no rule in it", text.name)
    return rules


def _without_csv_marks(line: str) -> str:
    """Remove the quotes, the semicolons and the outer commas that a spreadsheet adds to a line."""
    return line.replace('"', " ").replace(";", " ").strip(" ,\t\n")
