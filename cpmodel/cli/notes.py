"""Messages as the command line words them, and notes to standard error."""

import logging
import re
import sys
from contextlib import suppress

from cpmodel.game.errors import InputError

# The library names an option as Python writes it, in backquotes: `size=4`, `rules=["diagonal"]` or `seed=`.
_PYTHON_OPTION = re.compile(r"`(?P<name>\w+)=(?P<value>[^`]*)`")


def note(message: object) -> None:
    """Print a line on standard error."""
    if sys.stderr is not None:
        with suppress(OSError):  # There is nowhere left to report that.
            print(f"cpmodel: {with_flags(message)}", file=sys.stderr, flush=True)


def with_flags(message: object) -> str:
    """Return the message with each option as the command line has it, such as --size 4 for `size=4`."""
    if isinstance(message, InputError):  # Only the cause is reworded, and never the name of the file.
        return str(InputError(with_flags(message.cause), message.file, message.line))
    return _PYTHON_OPTION.sub(_as_flag, str(message))


def _as_flag(option: re.Match[str]) -> str:
    """Return a Python option as a flag with its value, ready to be pasted into a shell."""
    from ast import literal_eval
    from shlex import quote

    name = option["name"].replace("_", "-").replace("rules", "rule")
    value = option["value"].strip("[]")
    with suppress(ValueError, SyntaxError):  # A value that is no literal, such as NAME, stays as it is.
        value = quote(str(literal_eval(value)))  # A name from a user's file must stay text in the shell.
    if not value:
        return "--best or --within" if name == "within" else f"--{name}"
    if value.startswith("-"):  # After a space, argparse would take it for another option.
        return f"--{name}={value}"
    return f"--{name} {value}".rstrip()


class NoteHandler(logging.Handler):
    """Shows what the library logs, such as a title that names a rule, as notes."""

    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())
