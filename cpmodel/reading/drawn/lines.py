"""A file's lines, stripped of comments and quotes, and classified. What stands in brackets is parsed."""

import re
from collections import deque
from collections.abc import Iterator

from cpmodel.game.errors import InputError
from cpmodel.reading.brackets import opening, read_values
from cpmodel.reading.drawn.rows import Classifier, Kind, Line
from cpmodel.reading.names import is_rules_name, rules_fault
from cpmodel.reading.nested import Finder, is_row, row_text
from cpmodel.reading.records import Record, plain
from cpmodel.reading.text import Text

_COMMENT = re.compile(r"(?<![,;])#(?![,;\t]|N/A|[A-Z/0]{3,5}[!?]).*|^\s*(?:%|//)(?=.*[a-z]{2}|\W*$).*")
# Such a # is a damaged cell, as a spreadsheet's #REF! is: at a row's end, or in a board's line.
_HASH_IN_A_CELL = re.compile(r"#(?: [0-9.]){8}|.*\t#|(?=.{81}$|(?=.*\.).{9}$)[0-9.]*#[0-9.]*")
_WRAPPING = re.compile(r"""[][(){}"'`\x1a]""")
_UNWRAPPED = str.maketrans(dict.fromkeys("[](){}", " ") | dict.fromkeys("\"'`\x1a", ""))
_AROUND_A_LIST = re.compile(r"""^[^,]{0,80}?=\s*+(?=[\[("'])|(?<=[])}])\s*+[,;]\s*+$""")
_SAVED_GAME = re.compile(r"\[(?:state|solution|pencil ?marks|candidates|colou?rs|notes)]", re.IGNORECASE)


class Lines:
    def __init__(self, text: Text, classifier: Classifier) -> None:
        self._text = text
        self._classifier = classifier
        self._finder = Finder(classifier.options)
        self.is_in_brackets = False
        self.recent: deque[str] = deque(maxlen=100)  # the last lines as they came, for the caller to clear

    def __iter__(self) -> Iterator[Line]:
        has_sections = is_skipping = False
        for line in iter(self._text.read_line, None):
            self.recent.append(line[:9999])
            if (bare := line.strip()).startswith("["):  # of a sectioned .sdk file, only [Puzzle] is the board
                has_sections = has_sections or bare.lower() == "[puzzle]"
                is_skipping = has_sections and bool(_SAVED_GAME.fullmatch(bare))
            if is_skipping:
                continue
            if start := opening(line):
                self.is_in_brackets = True
                yield from self._parsed(start)
                self.is_in_brackets = False
            else:
                yield self._classifier.classify(self._text.line, _tidied(line))

    def _parsed(self, start: re.Match[str]) -> Iterator[Line]:
        number = self._text.line
        try:
            for value in read_values(self._text, start):
                if is_rules_name(start["name"] or ""):
                    raise ValueError(rules_fault(start["name"]))
                if is_row(value, self._classifier.options) and not start["array"]:
                    yield self._classifier.classify(number, row_text(value))
                else:
                    for record in self._finder.records(value, number):
                        yield Line(number, "", Kind.PARSED, record=record)
        except InputError:
            raise
        except ValueError as error:
            yield Line(number, "", Kind.PARSED, record=Record(number, fault=str(error)))


def _tidied(line: str) -> str:
    line = plain(line).removesuffix("\n")
    if not _HASH_IN_A_CELL.fullmatch(line) and "://" not in line.partition("#")[0].rpartition(" ")[2]:
        line = _COMMENT.sub("", line)
    marks = len(_WRAPPING.findall(line))
    if not marks or (marks == 1 and re.search(r"(?:^|[,;\t])\W(?:[,;\t]|$)", line) and len(line) > 4):
        return line  # a lone bracket in a cell is damage
    return _AROUND_A_LIST.sub("", line).translate(_UNWRAPPED).strip(" ")
