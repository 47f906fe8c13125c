"""`Output`: standard output, or a file that is replaced only when it is complete."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from cpmodel.game.errors import WriteError


@contextmanager
def reporting_write_errors(name: object) -> Iterator[None]:
    """Turn a failure to write into a `WriteError` that gives the file's `name`.

    A broken pipe passes through, since it only means that the reader, such as `head`, has seen enough.
    """
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WriteError(f"can't write it: {error.strerror or error}", str(name)) from error


class Output:
    """An open file descriptor, with the name that error messages give it.

    Nothing is buffered, so that whatever has been answered can be seen. Callers write in large pieces.

    Attributes:
        encoding: The encoding of records. A character that it lacks is written as an escape sequence.
        is_terminal: Whether the output goes to a terminal.
        line_end: What is written in place of each newline.
    """

    def __init__(self, descriptor: int, name: str, encoding: str = "utf-8") -> None:
        self._descriptor = descriptor
        self._name = name
        self._has_records = False
        self.encoding = encoding
        self.is_terminal = os.isatty(descriptor)
        self.line_end = "\n"

    def write(self, data: bytes | bytearray) -> None:
        """Write all of `data` before returning."""
        if self.line_end != "\n":
            data = data.replace(b"\n", self.line_end.encode())
        with reporting_write_errors(self._name):
            unwritten = memoryview(data)
            while unwritten:
                written_count = self._write_some(unwritten)
                unwritten = unwritten[written_count:]

    def _write_some(self, data: memoryview) -> int:
        """Write as many bytes as the system takes at once, and return their number."""
        try:
            return os.write(self._descriptor, data)
        except OSError as error:
            # This is how Windows reports a broken pipe.
            if error.errno == errno.EINVAL and stat.S_ISFIFO(os.fstat(self._descriptor).st_mode):
                raise BrokenPipeError from error
            raise

    def write_records(self, records: Iterable[str], *, spaced: bool = False) -> None:
        """Write the `records`, each followed by a newline.

        If they are `spaced`, an empty line stands between any two, even if they come in different calls.
        """
        separator = "\n\n" if spaced else "\n"
        text = separator.join(records)
        if not text:
            return
        gap = "\n" if spaced and self._has_records else ""
        self._has_records = True
        self.write(f"{gap}{text}\n".encode(self.encoding, "backslashreplace"))


def _standard_output() -> Output:
    if sys.stdout is None:
        raise WriteError("can't write it: it is closed", "standard output")
    # A Windows console takes UTF-8 only through sys.stdout, and ASCII means the same in every encoding.
    is_windows_console = os.name == "nt" and sys.stdout.isatty()
    is_utf8 = sys.stdout.encoding.lower() == "utf-8" and not is_windows_console
    return Output(sys.stdout.fileno(), "standard output", "utf-8" if is_utf8 else "ascii")


def _is_standard_output(status: os.stat_result) -> bool:
    """Return whether the file with this status is the one that standard output already goes to."""
    if sys.stdout is None:
        return False
    is_same_file = os.path.samestat(status, os.fstat(sys.stdout.fileno()))
    has_inode = status.st_ino != 0  # Files without inode numbers all look the same.
    return is_same_file and has_inode


@contextmanager
def open_output(path: str | None) -> Iterator[Output]:
    """Open the file at `path` for writing, or standard output if the path is None or "-".

    A path that can't be written fails at once, before the caller has done its work. If the `with` block
    raises an exception, an existing file stays as it was.
    """
    if path is None or path == "-":
        yield _standard_output()
        return
    with reporting_write_errors(path):
        existing = os.stat(path) if os.path.exists(path) else None
    if existing and _is_standard_output(existing):
        yield _standard_output()
    elif existing and not stat.S_ISREG(existing.st_mode):
        # A device or a pipe can't be replaced, so it is written directly.
        with reporting_write_errors(path):
            device = open(path, "wb", buffering=0)  # noqa: SIM115
        with device:
            yield Output(device.fileno(), path)
    else:
        with _replacing(path, existing) as descriptor:
            yield Output(descriptor, path)


@contextmanager
def _replacing(path: str, existing: os.stat_result | None) -> Iterator[int]:
    """Yield the descriptor of a temporary file, which takes the place of `path` if the block succeeds.

    `existing` is the status of the file that is at the path now, if any. The new file gets its permissions.
    """
    target = os.path.realpath(path)  # This writes through a symbolic link, and leaves the link in place.
    temporary_path = os.path.join(os.path.dirname(target), f".cpmodel-{os.urandom(6).hex()}.tmp")
    try:
        with reporting_write_errors(path):
            is_loop_of_links = os.path.islink(target)
            ends_in_a_slash = not os.path.basename(path)
            if existing or is_loop_of_links or ends_in_a_slash:
                # This fails as a shell's `>` would on a read-only file, a loop of links or a folder.
                open(path, "ab").close()
            stream = open(temporary_path, "xb", buffering=0)  # noqa: SIM115
        with stream:
            if existing:
                with suppress(OSError):  # Not every file system has permissions.
                    os.chmod(temporary_path, stat.S_IMODE(existing.st_mode))
            yield stream.fileno()
        with reporting_write_errors(path):
            os.replace(temporary_path, target)
    finally:
        with suppress(OSError):
            os.remove(temporary_path)


def ensure_writable_folder(folder: str | os.PathLike[str]) -> None:
    """Make the `folder` if it is missing, and raise `WriteError` unless a file can be written in it."""
    from tempfile import TemporaryFile

    with reporting_write_errors(os.fspath(folder)):
        os.makedirs(folder, exist_ok=True)
        TemporaryFile(dir=folder).close()
