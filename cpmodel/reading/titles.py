"""Tell a line of words that is a rule from one that is only a title."""

import re
from functools import cache

from cpmodel.game.rules.names import VARIANTS
from cpmodel.reading.alphabets import quoted
from cpmodel.reading.cells import folded_name, looks_like_regions
from cpmodel.reading.names import (
    RULES_FIELDS,
    VARIANT_FIELDS,
    field_name,
    is_only_variants,
    names_cells,
    unread_rule_error,
    variants_in,
)
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.signs import LINK, check_links, is_empty, is_true, starts_like_rule

# A name and its value, as in "Variant: killer" or "const antiKnight = true".
_SETTING = re.compile(r"\W*+(?:(?:const|let|var|bool) )?(?P<name>[\w-]{1,40}+)\s*[:=](?P<value>.*)")
_FIRST_WORD = re.compile(r"[^\W_][\w-]{0,39}")
_BETWEEN_WORDS = re.compile(r"[\s,;]+")
_SIGN_OF_EXPRESSION = re.compile(r"[<>=]|\w\(")
_SHAPE_OF_BOXES = re.compile(r"\d+ ?x ?\d+")
# The choices in a rule's usage, as in "diagonal [down|up]" or "negative white-dot|black-dot|xv".
_CHOICES = re.compile(r"[a-z-]+(?=\|)|(?<=\|)[a-z-]+")
_BULLET = re.compile(r"\s*+(?:[-*•]|\d{1,2}[.)])\s++(?=[^\W\d_])")
_GENERATOR = re.compile(r"\b(?:all|any|sum)\(.{1,200} for .{1,40} in ")
_LEAST_SIMILARITY = 0.8  # A line may be a misspelt rule if difflib finds the two so alike.
_LONGEST_RULE_WITHOUT_CELLS = 30


def check_title(text: str, line: int, options: ReadOptions) -> None:
    """Raise a ValueError if a title or a board's label looks like a rule. Note one that names a variant.

    Args:
        text: The title or the label.
        line: Its line, for the note.
        options: The file's options.
    """
    if is_ignored(text, options):
        return
    check_links(text, options)
    if looks_like_rule(text) or sets_a_rule(text):
        raise misplaced_rule_error(text)
    if variants := variants_in(LINK.sub("", text)):
        message = f"{min(variants).title()!r} is only a title, and changes no rule"
        options.note(f"{message}; to apply one, give `rules=`", line, once=True)


def is_ignored(text: str, options: ReadOptions) -> bool:
    """Tell whether the `options` ignore a line of `text`, by its first word or by a variant that it names."""
    if not options.ignored:
        return False
    return not options.ignored.isdisjoint([folded_name(_name_of(text)), *variants_in(LINK.sub("", text))])


def misplaced_rule_error(text: str) -> ValueError:
    """Return the error for a line of `text` that looks like a rule, where no rule is read."""
    if sets_a_rule(text):
        cause = "looks like a rule, in a form that is not read"
    else:
        cause = "looks like a rule, which is read only in a draft: one board and its rules, with no pause"
    return unread_rule_error(_name_of(text), f"{quoted(text)} {cause}")


def looks_like_rule(text: str) -> bool:
    """Tell whether a line of `text` is meant as a rule, though it may be faulty."""
    if names_cells(text) or starts_like_rule(text):
        return True
    name, *arguments = _words_in(text)
    if _layout_shown_by(arguments) == name.lower():
        return True
    if _name_of(text).lower() == "where" and _SIGN_OF_EXPRESSION.search(text):
        return True
    # With a capital, a line such as "Windoku" or "Thermo 2" may as well be a title.
    has_number_first = name in VARIANTS and bool(arguments) and arguments[0].isdigit()
    return has_number_first or " ".join([name, *arguments]) in _rules_without_cells()


def fault_if_meant_as_rule(text: str) -> str | None:
    """Say what keeps a line of `text` from being a rule, if it starts as one does. Otherwise return None.

    A title may start like that too, so this is only for a line where no title is expected.
    """
    bullet = _BULLET.match(text)
    unmarked = text[bullet.end() :] if bullet else text
    name = _words_in(unmarked)[0]
    has_name_of_rule = any(name == rule.partition(" ")[0] for rule in _rules_without_cells())
    if bullet and (has_name_of_rule or looks_like_rule(unmarked) or nearest_rule(unmarked)):
        return "a rule starts its line, with no bullet or number before it"
    if has_name_of_rule:
        from cpmodel.game.rules.parsing import USAGES

        return f"that rule is written {USAGES[name]!r}, on a line of its own"
    if _GENERATOR.match(unmarked.lstrip()):
        return "a condition starts with the word 'where'"
    return None


def nearest_rule(text: str) -> str | None:
    """Return the rule that a line of `text` may misspell or capitalise, among those that name no cells."""
    from difflib import get_close_matches

    name, *arguments = _words_in(text.lower())
    family = "where" if _SIGN_OF_EXPRESSION.search(text) else _layout_shown_by(arguments)
    if family and get_close_matches(name, [family], cutoff=_LEAST_SIMILARITY):
        return " ".join([family, *arguments])
    words = " ".join([name, *arguments])
    if len(words) > _LONGEST_RULE_WITHOUT_CELLS or any(map(str.isdigit, words)):
        return None
    nearest = get_close_matches(words, _rules_without_cells(), n=1, cutoff=_LEAST_SIMILARITY)
    return nearest[0] if nearest else None


def sets_a_rule(text: str) -> bool:
    """Tell whether a line of `text` turns a rule on, as `diagonal = true` and `Variant: killer` do."""
    setting = _SETTING.match(text)
    if not setting:
        return False
    name = setting["name"]
    value = setting["value"].strip(" ;,\n")
    if field_name(name) in RULES_FIELDS:
        return not is_empty(value)
    if field_name(name) in VARIANT_FIELDS:
        return bool(variants_in(value))
    return is_true(value) and is_only_variants(name)


def _name_of(text: str) -> str:
    """Return the word by which `ignore` can name a line."""
    if setting := _SETTING.match(text):
        return setting["name"]
    first_word = _FIRST_WORD.search(text)
    return first_word[0] if first_word else ""


def _words_in(text: str) -> list[str]:
    return _BETWEEN_WORDS.split(text.strip(" \t\n,;"))


def _layout_shown_by(arguments: list[str]) -> str | None:
    """Return the name of the layout that takes such arguments, if any does."""
    if _SHAPE_OF_BOXES.fullmatch(" ".join(arguments).lower()):
        return "boxes"
    return "regions" if looks_like_regions("".join(arguments)) else None


@cache
def _rules_without_cells() -> tuple[str, ...]:
    """Return every rule that is only words, such as "windoku", "diagonal up" and "boxes none"."""
    from cpmodel.game.rules.parsing import USAGES, is_switch  # A bare board never needs the families.

    with_choice = [f"{name} {choice}" for name, usage in USAGES.items() for choice in _CHOICES.findall(usage)]
    return (*filter(is_switch, USAGES), *with_choice)
