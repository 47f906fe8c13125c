"""A file as decoded lines, in bounded memory."""

import io
import os
import re
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, cast

import webencodings

from cpmodel.game.errors import InputError

Source = str | os.PathLike[str] | IO[Any]

MAX_LINE_LENGTH = 10_000_000
_CHUNK_BYTES = 1 << 18
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_NOT_TEXT = (
    "this is not a text file; save a workbook as CSV, unpack an archive or name it *.gz, "
    "and save anything else as UTF-8 text"
)


def name_of(source: Source) -> str | None:
    if isinstance(source, str) and source == "-":
        return "standard input"
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return name if isinstance(name, str) else None


def _may_wait(stream: IO[Any]) -> bool:
    """Whether it is a pipe or a keyboard. On Windows, those claim to be seekable."""
    try:
        return not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except (OSError, AttributeError):  # it is no file of the system's
        return not stream.seekable()


class Text:
    """`buffer[position:]` is what has arrived but is unread, and `line` counts the lines before it."""

    def __init__(self, stream: IO[Any], name: str | None) -> None:
        self.name = name
        self.buffer = ""
        self.position = 0
        self.line = 0
        self.bytes_read = 0
        self._arrived = 0
        self.may_wait = _may_wait(stream)
        self._pieces = self._decode(self._chunks(stream))

    def _chunks(self, stream: IO[Any]) -> Iterator[bytes]:
        is_typed = self.may_wait and isinstance(stream, io.TextIOBase)
        read = stream.readline if is_typed else getattr(stream, "read1", stream.read)
        while chunk := read(_CHUNK_BYTES):
            self.bytes_read += len(chunk)
            yield chunk.encode(errors="replace") if isinstance(chunk, str) else chunk

    @staticmethod
    def _decode(chunks: Iterator[bytes]) -> Iterator[str]:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        yield from map(newlines.decode, webencodings.iter_decode(chunks, "utf-8")[0])
        yield newlines.decode("", final=True)

    @property
    def unread(self) -> int:
        return len(self.buffer) - self.position

    @property
    def consumed(self) -> int:
        """The characters before `position`, since the start of the file."""
        return self._arrived - self.unread

    def read_more(self) -> bool:
        """Wait for more text to arrive. False at the end."""
        piece = next(filter(None, self._pieces), "")
        self.buffer = self.buffer[self.position :] + piece
        self.position = 0
        self._arrived += len(piece)
        return bool(piece)

    def read_line(self) -> str | None:
        """The next line with its newline, if it has one, or None at the end."""
        searched = self.position
        while not (end := self.buffer.find("\n", searched) + 1):
            searched = self.unread
            if searched > MAX_LINE_LENGTH or not self.read_more():
                end = len(self.buffer)
                break
        line = self.buffer[self.position : end]
        self.position = end
        if not line:
            return None
        self.line += 1
        if _CONTROL.search(line):
            raise InputError(_NOT_TEXT, self.name)
        if len(line) > MAX_LINE_LENGTH:
            cause = f"the line is longer than the limit of {MAX_LINE_LENGTH:,} characters"
            raise InputError(cause, self.name, self.line)
        return line

    def put_back(self, lines: list[str]) -> None:
        """Have the last lines that were read come again."""
        self.buffer = "".join(lines) + self.buffer[self.position :]
        self.position = 0
        self.line -= len(lines)


def is_compressed(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(".gz")


@contextmanager
def open_text(source: Source) -> Iterator[Text]:
    """A path, "-" for standard input, or a file that is already open."""
    name = name_of(source)
    try:
        if isinstance(source, str) and source == "-":
            if sys.stdin is None:
                raise InputError("can't read it: it is closed", name)
            yield Text(sys.stdin.buffer, name)
        elif isinstance(source, str | os.PathLike) and is_compressed(source):
            import gzip

            with gzip.open(source) as unpacked:
                yield Text(cast(IO[bytes], unpacked), name)
        elif isinstance(source, str | os.PathLike):
            with open(source, "rb") as stream:
                yield Text(stream, name)
        elif hasattr(source, "read"):
            yield Text(source, name)
        else:
            raise InputError(f"expected a path or an open file, not {type(source).__name__}")
    except OSError as error:
        raise InputError(f"can't read it: {error.strerror or error}", name) from error
    except (EOFError, zlib.error) as error:
        raise InputError(f"the compressed file is damaged: {error}", name) from error
