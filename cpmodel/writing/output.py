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
    """Turn a failure to write into an error that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WriteError(f"can't write it: {error.strerror or error}", str(name)) from error


class Output:
    """Unbuffered, so that whatever has been answered can be seen. Callers write in large pieces."""

    def __init__(self, descriptor: int, name: str, encoding: str = "utf-8") -> None:
        self._descriptor = descriptor
        self._name = name
        self.encoding = encoding
        self._has_records = False
        self.is_terminal = os.isatty(descriptor)
        self.line_end = "\n"

    def write(self, data: bytes | bytearray) -> None:
        if self.line_end != "\n":
            data = data.replace(b"\n", self.line_end.encode())
        with reporting_write_errors(self._name):
            rest = memoryview(data)
            while rest:
                rest = rest[self._write_some(rest) :]

    def _write_some(self, data: memoryview) -> int:
        try:
            return os.write(self._descriptor, data)
        except OSError as error:
            if error.errno == errno.EINVAL and stat.S_ISFIFO(os.fstat(self._descriptor).st_mode):
                raise BrokenPipeError from error  # which is how Windows reports it
            raise

    def write_records(self, records: Iterable[str], *, spaced: bool = False) -> None:
        """Each record ends in a newline. `spaced` puts an empty line between records, across calls too."""
        if text := ("\n\n" if spaced else "\n").join(records):
            gap = "\n" if spaced and self._has_records else ""
            self._has_records = True
            self.write(f"{gap}{text}\n".encode(self.encoding, "backslashreplace"))


def _standard_output() -> Output:
    if sys.stdout is None:
        raise WriteError("can't write it: it is closed", "standard output")
    # A Windows console takes UTF-8 only through sys.stdout, and ASCII means the same in every encoding.
    is_utf8 = sys.stdout.encoding.lower() == "utf-8" and not (os.name == "nt" and sys.stdout.isatty())
    return Output(sys.stdout.fileno(), "standard output", "utf-8" if is_utf8 else "ascii")


def _is_standard_output(found: os.stat_result) -> bool:
    return (
        sys.stdout is not None
        and os.path.samestat(found, os.fstat(sys.stdout.fileno()))
        and found.st_ino != 0
    )


@contextmanager
def open_output(path: str | None) -> Iterator[Output]:
    """The path is tried at once. If the block raises, an earlier file stays as it was."""
    if path is None or path == "-":
        yield _standard_output()
        return
    with reporting_write_errors(path):
        found = os.stat(path) if os.path.exists(path) else None
    if found and _is_standard_output(found):
        yield _standard_output()
    elif found and not stat.S_ISREG(found.st_mode):  # a device or a pipe can't be replaced
        with reporting_write_errors(path):
            device = open(path, "wb", buffering=0)  # noqa: SIM115
        with device:
            yield Output(device.fileno(), path)
    else:
        with _replacing(path, found) as descriptor:
            yield Output(descriptor, path)


@contextmanager
def _replacing(path: str, earlier: os.stat_result | None) -> Iterator[int]:
    target = os.path.realpath(path)  # write through a symbolic link, and leave the link
    draft = os.path.join(os.path.dirname(target), f".cpmodel-{os.urandom(6).hex()}.tmp")
    try:
        with reporting_write_errors(path):
            if earlier or os.path.islink(target) or not os.path.basename(path):
                # This fails as `>` would on a read-only file, a loop of links or a folder.
                open(path, "ab").close()
            stream = open(draft, "xb", buffering=0)  # noqa: SIM115
        with stream:
            if earlier:
                with suppress(OSError):  # not every file system has modes
                    os.chmod(draft, stat.S_IMODE(earlier.st_mode))
            yield stream.fileno()
        with reporting_write_errors(path):
            os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.remove(draft)


def try_folder(folder: str | os.PathLike[str]) -> None:
    """Make the folder if it is missing, and see that a file can be written in it."""
    from tempfile import TemporaryFile

    with reporting_write_errors(os.fspath(folder)):
        os.makedirs(folder, exist_ok=True)
        TemporaryFile(dir=folder).close()
