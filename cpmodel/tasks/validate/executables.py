"""Finding a user's program, and saying why it can't be started."""

import os
import shutil
import sys
from contextlib import suppress

from cpmodel.game.errors import InputError


def find_program(name: str) -> str:
    """Its absolute path."""
    # Before Python 3.12, `which` adds no suffix such as .exe to a name with a folder in it.
    suffixes = os.environ.get("PATHEXT", ".EXE").split(";") if sys.platform == "win32" else []
    path = next(filter(None, (shutil.which(name + suffix) for suffix in [*suffixes, ""])), None)
    if path is None:
        raise InputError(f"can't start {name!r}: {_why_not_found(name)}")
    if sys.platform != "win32" and _interpreter(path).endswith("\r"):
        raise InputError(f"can't start {name!r}: it has Windows line ends (CRLF); save it with LF")
    return os.path.abspath(path)


def start_error(path: str, error: OSError) -> InputError:
    """The system says that a script doesn't exist when it is its interpreter that doesn't."""
    interpreter = isinstance(error, FileNotFoundError) and _interpreter(path)
    cause = f"its first line names {interpreter!r}, which is missing" if interpreter else error.strerror
    return InputError(f"can't start {path!r}: {cause}")


def _why_not_found(name: str) -> str:
    if os.path.isfile(name):
        return f"write it as ./{name}" if os.access(name, os.X_OK) else "it is not executable"
    if " " in name:
        return "there is no such program; give its arguments as separate words"
    return "there is no such program"


def _interpreter(path: str) -> str:
    """What follows #! in a script's first line."""
    with suppress(OSError), open(path, "rb") as script:
        if script.read(2) == b"#!":
            return script.readline(200).removesuffix(b"\n").decode(errors="replace")
    return ""
