"""The options that several commands share, each declared once."""

import os
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cpmodel.game.errors import InputError
from cpmodel.game.layout import CLASSIC_SIZES

FIRST_DIGIT = "(the sum of the last two digits of the student number) mod 9 + 1"
_MAX_DIGITS = 100  # Python refuses to convert thousands of digits, with a message that would only confuse.
_MAX_DIGITS_IN_RANGE = 20


def positive(text: str) -> int:
    """Parse a whole number above 0."""
    if not (text.isdecimal() and len(text) < _MAX_DIGITS and int(text) > 0):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def seconds(text: str) -> float:
    """Parse a number of seconds above 0."""
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")


def points(text: str) -> int | float:
    """Parse a number of points, which may have decimals."""
    for parse in (int, float):
        with suppress(ValueError):
            return parse(text)
    raise ArgumentTypeError(f"{text!r} is not a number")


def add_files(parser: ArgumentParser, what: str = "boards") -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help=f"{what}; none, or -, is standard input")


def add_output(parser: ArgumentParser, formats: Sequence[str] = (), default: str = "") -> None:
    """Add --output, and --format if there are formats.

    The first format is the default. If the command chooses one itself, `default` says how, for the help.
    """
    if formats:
        text = f"default: {default or formats[0]}"
        parser.add_argument("--format", choices=formats, default=None if default else formats[0], help=text)
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write here; FILE is replaced only when complete"
    )


class _ReadRules(Action):
    """Adds the rules of a file to those of --rule, in the order of the command line."""

    def __call__(self, parser: ArgumentParser, args: Namespace, path: Any, flag: str | None = None) -> None:
        from cpmodel.reading.names import is_rule_name
        from cpmodel.reading.rule_files import read_rules

        if not os.path.exists(path) and is_rule_name(path.partition(" ")[0]):
            raise InputError(f"there is no file {path[:40]!r}; --rules takes a file, and --rule takes a rule")
        args.rules = [*args.rules, *read_rules(path)]


def add_rules(parser: ArgumentParser, default_size: str = "9") -> None:
    """Add --size, --rule and --rules."""
    sizes = f"{', '.join(map(str, CLASSIC_SIZES))}, or 4 to 25 under a boxes or regions rule"
    parser.add_argument(
        "--size", type=int, metavar="N", help=f"cells in a row: {sizes} (default: {default_size})"
    )
    text = "a rule for every board, such as diagonal or 'cage 15 r1c1 r1c2'; may be repeated"
    parser.add_argument("--rule", dest="rules", action="append", default=[], metavar="TEXT", help=text)
    parser.add_argument("--rules", action=_ReadRules, metavar="FILE", help="such rules, one on each line")


def add_empty(parser: ArgumentParser) -> None:
    parser.add_argument("--empty", action="store_true", help="one empty board of --size, in place of a file")


def add_reading(parser: ArgumentParser, keep_going: str = "report a damaged board and go on") -> None:
    """Add the options of a command that reads boards. `keep_going` is the help of --keep-going."""
    add_rules(parser, default_size="as the file shows")
    parser.add_argument(
        "--symbols", metavar="TEXT", help="the input's digits in order, such as 0123456789ABCDEF"
    )
    parser.add_argument("--column", metavar="NAME", help="the column, or JSON key, that holds the boards")
    parser.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="NAME",
        help="pass over this field, though it may show a rule; may be repeated",
    )
    parser.add_argument("--keep-going", action="store_true", help=keep_going)


def add_weights(parser: ArgumentParser, default: str | None = "target") -> None:
    """Add --weights and --objective. A `default` of None lets a command tell whether weights were given."""
    text = "the target's rings (default), all ones, or a file of weights, or of values for each digit"
    parser.add_argument("--weights", default=default, metavar="target|flat|FILE", help=text)
    text = "the score as an expression, such as 'score - 10 * (r5c5 == 9)'; write --objective=-score with ="
    parser.add_argument("--objective", metavar="EXPR", help=text)


def add_objective(parser: ArgumentParser, default: str | None = "target") -> None:
    """Add the options that state the score, and --minimize."""
    add_weights(parser, default)
    parser.add_argument("--minimize", action="store_true", help="the lowest score is the best")


def add_effort(parser: ArgumentParser, time_limit: str = "for each board (default: none)") -> None:
    """Add --time-limit, with this help, and the options that say where the work runs."""
    parser.add_argument("--time-limit", type=seconds, metavar="SECONDS", help=time_limit)
    parser.add_argument("--jobs", type=positive, metavar="N", help="cores to use (default: all)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster: tcp://HOST:8786")


def add_first(parser: _ActionsContainer, default: str = "any") -> None:
    text = f"the digit in r1c1; in the course, {FIRST_DIGIT} (default: {default})"
    parser.add_argument("--first", type=positive, metavar="D", help=text)


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="S", help="a number, 0 or more, that repeats the run")


def span(text: str) -> tuple[int, int]:
    """Parse a range such as "24-30" into its two ends. A single number is both."""
    ends = text.split("-")
    if len(ends) > 2 or not all(end.isdecimal() and len(end) < _MAX_DIGITS_IN_RANGE for end in ends):
        raise ArgumentTypeError(f"{text!r} is neither a number nor a range such as 24-30")
    return int(ends[0]), int(ends[-1])


def add_clues(parser: ArgumentParser, default: str) -> None:
    text = f"exactly K clues, or from A to B (default: {default})"
    parser.add_argument("--clues", type=span, metavar="K|A-B", help=text)
