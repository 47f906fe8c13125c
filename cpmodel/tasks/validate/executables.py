"""Finding a user's program, and saying why it can't be started."""

import os
import shutil
import sys
from contextlib import suppress

from cpmodel.game.errors import InputError

_MAX_SHEBANG_BYTES = 200  # This bounds what is read of a file with no line ends.


def find_program(name: str) -> str:
    """Return the absolute path of the program with this name or path.

    Raises:
        InputError: If there is none, or it is a script that the system could not start.
    """
    path = _which(name)
    if path is None:
        raise InputError(f"can't start {name!r}: {_why_not_found(name)}")
    if sys.platform != "win32" and _interpreter_of(path).endswith("\r"):
        raise InputError(f"can't start {name!r}: it has Windows line ends (CRLF); save it with LF")
    return os.path.abspath(path)


def start_error(path: str, error: OSError) -> InputError:
    """Return the error to show when the system has refused to start the program at this path."""
    # The system says that a script doesn't exist when it is its interpreter that doesn't.
    interpreter = _interpreter_of(path) if isinstance(error, FileNotFoundError) else ""
    cause = f"its first line names {interpreter!r}, which is missing" if interpreter else error.strerror
    return InputError(f"can't start {path!r}: {cause}")


def _which(name: str) -> str | None:
    """Look for a program as `shutil.which` does.

    Before Python 3.12, that adds no suffix such as .exe to a name with a folder in it, so this does.
    """
    suffixes = os.environ.get("PATHEXT", ".EXE").split(";") if sys.platform == "win32" else []
    for suffix in [*suffixes, ""]:
        if path := shutil.which(name + suffix):
            return path
    return None


def _why_not_found(name: str) -> str:
    if os.path.isfile(name):
        return f"write it as ./{name}" if os.access(name, os.X_OK) else "it is not executable"
    if " " in name:
        return "there is no such program; give its arguments as separate words"
    return "there is no such program"


def _interpreter_of(path: str) -> str:
    """Return what follows #! in a script's first line, or "" if the file is no script or can't be read."""
    with suppress(OSError), open(path, "rb") as script:
        if script.read(2) == b"#!":
            return script.readline(_MAX_SHEBANG_BYTES).removesuffix(b"\n").decode(errors="replace")
    return ""
