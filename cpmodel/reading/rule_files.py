"""A file of rules, one on each line."""

import re

from cpmodel.game.errors import InputError
from cpmodel.game.ruleset import MAX_RULES, rule_lines
from cpmodel.reading.cells import plain
from cpmodel.reading.text import Source, open_text


class PlacedRule(str):
    """A rule's text, with its file and line. Some faults show only once a board's size is known."""

    place: tuple[str | None, int]


def read_rules(source: Source) -> list[str]:
    rules: list[str] = []
    with open_text(source) as text:
        for line in iter(text.read_line, None):
            bare = re.sub('[";]', " ", plain(line)).strip(" ,\t\n")  # as a spreadsheet saves it, too
            for own in rule_lines(bare):
                rule = PlacedRule(own)
                rule.place = text.name, text.line
                rules.append(rule)
            if len(rules) > MAX_RULES:
                raise InputError(f"it has more rules than the limit of {MAX_RULES:,}", text.name, text.line)
        if not rules:
            raise InputError("there is no rule in it", text.name)
    return rules
