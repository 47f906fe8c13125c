"""Ways to hand the reader some text, with no file on the disk."""

import io

from cpmodel import read_boards


def read(content, **options):
    """Return the boards in a text or in bytes."""
    data = content if isinstance(content, bytes) else content.encode()
    return list(read_boards(io.BytesIO(data), **options))


def read_with_gaps(content, **options):
    """Return the boards in a text, with None in the place of each damaged one."""
    boards = []
    for board in read_boards(io.StringIO(content), on_error=lambda _: boards.append(None), **options):
        boards.append(board)
    return boards


class EndlessStream(io.RawIOBase):
    """A pipe that gives the same bytes for ever."""

    def __init__(self, piece):
        self.piece = piece
        self.bytes_given = 0

    def read(self, size=-1):
        self.bytes_given += len(self.piece)
        return self.piece
