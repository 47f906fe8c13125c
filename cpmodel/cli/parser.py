"""The parser of a command's options, and its advice on the slips that newcomers make."""

import argparse
import os
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NoReturn

from cpmodel.cli.notes import note
from cpmodel.game.errors import InputError

# For these, the nearest option would mislead.
_ADVICE_ON_OPTION = dict.fromkeys(["--maximize", "--maximise", "--max"], "the highest score is the default")


class Parser(argparse.ArgumentParser):
    """An `ArgumentParser` whose help ends in examples, and which names the option nearest a mistyped one."""

    def __init__(self, prog: str, description: str, example: str) -> None:
        super().__init__(
            prog=prog,
            description=description,
            epilog=f"examples:\n{example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # A later option could make someone's abbreviation ambiguous.
        )
        self.advice_on_other_options = (
            ""  # A command may set this, for an option that is like none of its own.
        )

    def parse_words(self, words: Sequence[str], args: argparse.Namespace) -> argparse.Namespace:
        """Parse options and files in any order into `args`. A slip raises InputError."""
        _refuse_unquoted_rule(words)
        _refuse_objective_as_option(words)
        args, unknown_words = self.parse_known_intermixed_args(words, args)
        if unknown_words:
            raise InputError(self._advice_on(unknown_words))
        self._note_ignored_suffix(words, args)
        return args

    def error(self, message: str) -> NoReturn:
        """Raise InputError with argparse's message, which would otherwise follow many lines of usage."""
        raise InputError(f"{message}; {self._where_to_look}")

    @property
    def _where_to_look(self) -> str:
        return f"`{self.prog} --help` lists the options"

    def _note_ignored_suffix(self, words: Sequence[str], args: argparse.Namespace) -> None:
        """Say so if the output is named as CSV, but that format was not asked for."""
        format_option = self._option_string_actions.get("--format")
        offers_csv = format_option is not None and "csv" in (format_option.choices or ())
        has_format = any(word.partition("=")[0] == "--format" for word in words)
        if offers_csv and not has_format and (args.output or "").lower().endswith(".csv"):
            note("the output's name doesn't choose its format; for a table, give --format csv")

    def _advice_on(self, unknown_words: list[str]) -> str:
        """Return one line on the first unknown option or, if there is none, on the words that are left."""
        from difflib import get_close_matches

        option = next((word.partition("=")[0] for word in unknown_words if word.startswith("-")), None)
        if option is None:
            return f"unrecognized arguments: {' '.join(unknown_words)}; {self._where_to_look}"
        long_options = [name for name in self._option_string_actions if name.startswith("--")]
        nearest = get_close_matches(f"--{option.lstrip('-')}", long_options, n=1, cutoff=0.7)
        if option in _ADVICE_ON_OPTION:
            advice = _ADVICE_ON_OPTION[option]
        elif nearest:
            advice = f"did you mean {nearest[0]}?"
        else:
            advice = self.advice_on_other_options or self._where_to_look
        return f"there is no option {option}; {advice}"


def _refuse_unquoted_rule(words: Sequence[str]) -> None:
    """Raise InputError if the shell has split a rule into words, as in `--rule thermo r1c1 r1c2`."""
    for position, word in enumerate(words):
        if word != "--rule":
            continue
        rule_words = list(takewhile(_may_be_part_of_a_rule, words[position + 1 :]))
        if len(rule_words) > 1 and _needs_more_words(rule_words[0], rule_words[1]):
            from shlex import quote

            raise InputError(f"put the whole rule in quotes: --rule {quote(' '.join(rule_words))}")


def _refuse_objective_as_option(words: Sequence[str]) -> None:
    """Raise InputError for an objective that argparse would take for an option, as in `--objective -r1c1`."""
    for word, value in pairwise(words):
        is_taken_for_option = value[:1] == "-" and value[1:2].isalpha() and " " not in value
        if word == "--objective" and is_taken_for_option:
            raise InputError(
                f"an objective that starts with a minus needs an equals sign: --objective={value}"
            )


def _may_be_part_of_a_rule(word: str) -> bool:
    return not word.startswith("-") and not os.path.exists(word)


def _needs_more_words(name: str, next_word: str) -> bool:
    """Say whether this is the bare name of a rule that goes on with the next word."""
    from cpmodel.game.rules.families import FAMILIES

    if name.lower() in ("boxes", "regions"):
        return True
    family = FAMILIES.get(name.lower())
    return family is not None and (not family.is_switch or next_word.lower() in family.options)
