"""Open a file, and hand out its decoded lines as they arrive, in bounded memory."""

import io
import os
import re
import stat
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any, cast

import webencodings

from cpmodel.game.errors import InputError

Source = str | os.PathLike[str] | IO[Any]

MAX_LINE_LENGTH = 10_000_000
_CHUNK_BYTES = 256 * 1024
_START_OF_NPY = b"\x93NUMPY"
# A plain board in a pipe waits only this long for any rules, since its sender may be waiting for the answer.
_SECONDS_OF_PATIENCE = 0.5
# A control character that no text has. It leaves out white space, and Ctrl-Z, which ends a DOS file.
_BINARY_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
_NOT_TEXT = (
    "this is not a text file; save a workbook as CSV, unpack an archive or name it *.gz, "
    "and save anything else as UTF-8 text"
)


class TextBuffer:
    """A file's text, decoded, with every line ending in a plain newline.

    Attributes:
        name: The file's name for messages, or None.
        buffer: The text that has arrived. Only `buffer[position:]` is still unread.
        position: Where the unread text starts. Whoever moves it past a newline must add to `line_number` too.
        line_number: The number of lines before `position`, which is the number of the line that was read
            last.
        bytes_read: How many bytes have been taken from the stream.
        may_wait: Whether the stream is a pipe or a keyboard, where more text can be slow to come.
    """

    def __init__(self, stream: IO[Any], name: str | None) -> None:
        self.name = name
        self.buffer = ""
        self.position = 0
        self.line_number = 0
        self.bytes_read = 0
        self.may_wait = _is_pipe_or_keyboard(stream)
        self._characters_arrived = 0
        self._stream = stream
        self._patience_ends: float | None = None
        self._first_chunk = b""
        self._early_chunk = b""  # It has been taken from a pipe, but not yet decoded.
        self._raw_chunks = self._chunks(stream)
        self._pieces = _decode(self._raw_chunks)

    @property
    def unread(self) -> int:
        """The number of characters that have arrived and are not yet read."""
        return len(self.buffer) - self.position

    @property
    def consumed(self) -> int:
        """The number of characters that have been read since the start of the file."""
        return self._characters_arrived - self.unread

    @property
    def would_wait(self) -> bool:
        """Whether reading on would mean waiting for a pipe, or for someone to type."""
        return self.may_wait and not self.unread

    @property
    def is_npy(self) -> bool:
        """Whether this is no text but a NumPy array. Asking waits for the start of the file."""
        if not self.bytes_read:
            self.read_more()
        return self._first_chunk.startswith(_START_OF_NPY)

    def raw_chunks(self) -> Iterator[bytes]:
        """Iterate over the bytes of a file that `is_npy`, from its start."""
        return chain([self._first_chunk], self._raw_chunks)

    def goes_on_soon(self) -> bool:
        """Wait a moment for a pipe that has paused, and tell whether more of it has come, or its end.

        All the waiting for one file is limited together, so a slow stream of boards is held up only once.
        """
        if self._take_what_has_come():
            return True
        from select import select  # A plain `solve` doesn't need this, if its pipe is already closed.

        if self._patience_ends is None:
            self._patience_ends = time.monotonic() + _SECONDS_OF_PATIENCE
        try:
            readable, _, _ = select([self._stream], [], [], max(0, self._patience_ends - time.monotonic()))
        except (OSError, ValueError, TypeError):  # Windows can't watch a pipe, nor any system a mere object.
            return False
        return bool(readable)

    def read_more(self) -> bool:
        """Wait for more text, and add it to the buffer in place of what is read. Return False at the end."""
        piece = next(filter(None, self._pieces), "")  # A chunk with half a character decodes to nothing.
        self.buffer = self.buffer[self.position :] + piece
        self.position = 0
        self._characters_arrived += len(piece)
        return bool(piece)

    def read_line(self) -> str | None:
        """Return the next line with its newline, if it has one, or None at the end of the file."""
        newline = self.buffer.find("\n", self.position)
        end = newline + 1 if newline >= 0 else self._wait_for_end_of_line()
        line = self.buffer[self.position : end]
        self.position = end
        if not line:
            return None
        self.line_number += 1
        if _BINARY_CHARACTER.search(line):
            raise InputError(_NOT_TEXT, self.name)
        if len(line) > MAX_LINE_LENGTH:
            cause = f"the line is longer than the limit of {MAX_LINE_LENGTH:,} characters"
            raise InputError(cause, self.name, self.line_number)
        return line

    def lines(self) -> Iterator[str]:
        """Iterate over the remaining lines. Others may read lines, or put them back, in between."""
        return iter(self.read_line, None)

    def put_back(self, lines: list[str]) -> None:
        """Undo the reading of these lines, which must be the last that were read."""
        self.buffer = "".join(lines) + self.buffer[self.position :]
        self.position = 0
        self.line_number -= len(lines)

    def _take_what_has_come(self) -> bool:
        """Read a pipe of bytes without waiting, and return whether it has given a chunk or has ended."""
        stream = self._stream
        try:
            is_pipe = stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
            if (
                not is_pipe
                or not isinstance(stream, io.BufferedReader)
                or not os.get_blocking(stream.fileno())
            ):
                return False
            os.set_blocking(stream.fileno(), False)
        except (OSError, AttributeError):  # On Windows this takes Python 3.12.
            return False
        try:
            chunk = stream.read(_CHUNK_BYTES)  # It is None if nothing has come, and empty at the end.
        finally:
            os.set_blocking(stream.fileno(), True)
        self._early_chunk += chunk or b""
        return chunk is not None

    def _wait_for_end_of_line(self) -> int:
        """Read until a newline comes, the file ends or the line is too long. Return where the line ends."""
        while True:
            searched = self.unread  # `read_more` moves this text to the start of the buffer.
            if searched > MAX_LINE_LENGTH or not self.read_more():
                return len(self.buffer)
            newline = self.buffer.find("\n", searched)
            if newline >= 0:
                return newline + 1

    def _chunks(self, stream: IO[Any]) -> Iterator[bytes]:
        # `read` waits until a whole chunk is there. `read1` takes what has come, but text streams lack it.
        if self.may_wait and isinstance(stream, io.TextIOBase):
            read = stream.readline
        else:
            read = getattr(stream, "read1", stream.read)
        while chunk := self._early_chunk or read(_CHUNK_BYTES):
            self._early_chunk = b""
            if not self.bytes_read and isinstance(chunk, bytes):
                self._first_chunk = chunk
            self.bytes_read += len(chunk)
            yield chunk.encode(errors="replace") if isinstance(chunk, str) else chunk


def _decode(chunks: Iterator[bytes]) -> Iterator[str]:
    """Decode as UTF-8, unless a byte-order mark says otherwise, and turn CRLF and CR into LF."""
    pieces, _encoding = webencodings.iter_decode(chunks, "utf-8")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(newlines.decode, pieces)
    yield newlines.decode("", final=True)


def _is_pipe_or_keyboard(stream: IO[Any]) -> bool:
    # Ask the system first, since on Windows pipes and keyboards claim to be seekable.
    try:
        return not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except (OSError, AttributeError):  # The system doesn't know this stream, as with a StringIO.
        return not stream.seekable()


@contextmanager
def open_text(source: Source) -> Iterator[TextBuffer]:
    """Open a path, "-" for standard input, or a file that is already open, and close only what was opened.

    A failure to read, also within the `with` block, is raised as an InputError that names the file.
    """
    name = source_name(source)
    try:
        if _is_standard_input(source):
            if sys.stdin is None:
                raise InputError("can't read it: it is closed", name)
            yield TextBuffer(sys.stdin.buffer, name)
        elif isinstance(source, str | os.PathLike) and is_compressed(source):
            import gzip

            with gzip.open(source) as unpacked:
                yield TextBuffer(cast(IO[bytes], unpacked), name)
        elif isinstance(source, str | os.PathLike):
            with open(source, "rb") as stream:
                yield TextBuffer(stream, name)
        elif hasattr(source, "read"):
            yield TextBuffer(source, name)
        else:
            raise InputError(f"expected a path or an open file, not {type(source).__name__}")
    except OSError as error:
        raise InputError(f"can't read it: {error.strerror or error}", name) from error
    except (EOFError, zlib.error) as error:
        raise InputError(f"the compressed file is damaged: {error}", name) from error


def source_name(source: Source) -> str | None:
    """Return what messages call this source, or None if it has no name."""
    if _is_standard_input(source):
        return "standard input"
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return name if isinstance(name, str) else None  # An open file's name may be a descriptor's number.


def is_compressed(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def _is_standard_input(source: Source) -> bool:
    return isinstance(source, str) and source == "-"
