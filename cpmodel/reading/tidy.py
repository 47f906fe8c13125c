"""Strip a line of what is only notation: wide characters, comments, quotes, and the brackets of lists."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator

from cpmodel.game.errors import InputError
from cpmodel.reading.text import MAX_LINE_LENGTH, Text

_PLAIN = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")  # box drawing
    | dict.fromkeys("│┃║╎╏┆┇┊┋", "|")
    | dict.fromkeys("‐‒–—−", "-")
    | dict.fromkeys("·•", ".")
    | dict.fromkeys("“”‘’", '"')
    | dict.fromkeys(
        "\ufeff\u200b\u200e\u200f", ""
    )  # invisible; a byte-order mark stays when files are joined
)
_UNWRAPPED = str.maketrans(dict.fromkeys("[](){}", " ") | dict.fromkeys("\"'`\x1a", ""))
_COMMENT = re.compile(r"(?<![,;])#(?!N/A|[A-Z/0]{3,5}[!?]).*")  # but a spreadsheet's #REF! is no comment
_WRAPPING = re.compile(r"""[][(){}"'`\x1a]""")
# What code puts around a list: `board = np.array(`, `{"board":`, and `, dtype=int8);`.
_BEFORE_LIST = re.compile(r"[^,]{0,80}?[=:]\s*+[\w.]*+(?=[\[({])|\s*+[A-Za-z][\w.]*+(?=\(\[)")
_AFTER_LIST = re.compile(r"(?<=[])}])\s*+(?:,\s*+dtype=.*|[,;]\s*+)$")
_BETWEEN_LISTS = re.compile(r"(?<=[])}])\s*+,\s*+(?=[\[({])")
_BETWEEN_STRINGS = re.compile(r"""(?<=[^"',\s]{4}["'])\s*+,\s*+(?=["']|$)""")
_END_OF_BOARD = re.compile(r"[])}]\s*+[])}]\s*+$")


class TidyLines:
    """Numbered lines, where each innermost list is one line however it was laid out."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._ready: deque[tuple[int, str]] = deque()
        self._in_list = False
        self.recent: deque[str] = deque(maxlen=100)  # the last lines as they came, for the caller to clear

    @property
    def holds_nothing(self) -> bool:
        return not self._ready and not self._in_list

    def read(self) -> tuple[int, str] | None:
        if not self._ready:
            line = self._read_plain()
            if line is None:
                return None
            if not self._in_list and not _WRAPPING.search(line):
                return self._text.line, line
            number = self._text.line
            self._ready.extend((number, row) for row in self._unwrap(line))
        return self._ready.popleft()

    def _read_plain(self) -> str | None:
        line = self._text.read_line()
        if line is None:
            return None
        self.recent.append(line)
        if not line.isascii():
            line = unicodedata.normalize("NFKC", line).translate(_PLAIN)
        return _COMMENT.sub("", line.removesuffix("\n")) if "#" in line else line.removesuffix("\n")

    def _unwrap(self, line: str) -> Iterator[str]:
        if prefix := _BEFORE_LIST.match(line):
            line = line[prefix.end() :]
        is_list = self._in_list or line.lstrip("( \t").startswith("[")
        if is_list:
            line = self._continued(line)
        for piece in _BETWEEN_LISTS.split(_AFTER_LIST.sub("", line)):
            for row in filter(None, _BETWEEN_STRINGS.split(piece)) if is_list and piece else [piece]:
                row = row.translate(_UNWRAPPED)
                yield row.strip() if is_list else row
            if _END_OF_BOARD.search(piece):
                yield ""

    def _continued(self, line: str) -> str:
        """Inside a list, a line that ends in a comma goes on in the next."""
        parts, length = [line], len(line)
        while True:
            last = parts[-1].rstrip()
            if "[" in last or "]" in last:
                self._in_list = last.rfind("[") > last.rfind("]")
            goes_on = self._in_list and last.endswith(",") and not last.endswith(("),", "},"))
            if not goes_on or _BETWEEN_STRINGS.search(last) or (following := self._read_plain()) is None:
                return " ".join(parts)
            parts.append(following)
            length += len(following)
            if length > MAX_LINE_LENGTH:
                cause = f"the list is longer than the limit of {MAX_LINE_LENGTH:,} characters"
                raise InputError(cause, self._text.name, self._text.line)
