"""Messages as the command line words them, and notes to standard error."""

import logging
import re
import sys
from contextlib import suppress

from cpmodel.game.errors import InputError

_OPTION = re.compile(r"`(\w+)=([^`]*)`")


def _flag(option: re.Match[str]) -> str:
    from ast import literal_eval
    from shlex import quote

    name = option[1].replace("_", "-").replace("rules", "rule")
    value = option[2].strip("[]")
    with suppress(ValueError, SyntaxError):  # a name from a file must stay text when it is pasted
        value = quote(str(literal_eval(value)))
    if (name, value) == ("within", ""):
        return "--best or --within"
    return f"--{name}{'=' if value.startswith('-') else ' '}{value}".rstrip()


def with_flags(message: object) -> str:
    """The message, with --size 4 for `size=4`."""
    if isinstance(message, InputError):
        return str(InputError(with_flags(message.cause), message.file, message.line))
    return _OPTION.sub(_flag, str(message))


def note(message: object) -> None:
    if sys.stderr is not None:
        with suppress(OSError):  # there is nowhere left to report that
            print(f"cpmodel: {with_flags(message)}", file=sys.stderr, flush=True)


class NoteHandler(logging.Handler):
    """Shows what the library logs, such as a title that names a rule, as notes."""

    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())
