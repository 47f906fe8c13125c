"""A file's lines, stripped of comments and quotes, and classified. What stands in brackets is parsed."""

import re
from collections import deque
from collections.abc import Iterator

from cpmodel.game.errors import InputError
from cpmodel.reading.brackets import opening, read_values
from cpmodel.reading.drawn.rows import Classifier, Kind, Line
from cpmodel.reading.names import BOARD_NAMES, folded, is_solution_name, rules_fault
from cpmodel.reading.nested import Finder, is_row, row_text
from cpmodel.reading.records import Record, plain
from cpmodel.reading.setters.iss import rest_of_puzzle
from cpmodel.reading.setters.puzzles import is_setters_puzzle, setters_record
from cpmodel.reading.text import Text

_COMMENT = re.compile(r"(?<![,;])#(?![,;\t]|N/A|[A-Z/0]{3,5}[!?]).*|^\s*(?:%|//)(?=.*[a-z]{2}|\W*$).*")
# Such a # starts no comment: it is a damaged cell, as a spreadsheet's #REF! is, or part of a board's name.
_NO_COMMENT = re.compile(
    r"#(?: [0-9.]){5,8}|.*\t#|(?=.{81}$|(?=.*\.).{9}$)[0-9.]*#[0-9.]*|[^\d#]{1,80}#.*[0-9.]{36}.*"
)
_WRAPPING = re.compile(r"""[][(){}"'`\x1a]""")
_UNWRAPPED = str.maketrans(dict.fromkeys("[](){}", " ") | dict.fromkeys("\"'`\x1a", ""))
_AROUND_A_LIST = re.compile(r"""^[^,]{0,80}?=\s*+(?=[\[("'])|(?<=[])}])\s*+[,;]\s*+$""")
_WORDS_IN_BRACKETS = re.compile(r"[^\d{.]*[a-z][^\d{.]*]\s*")
_SAVED_GAME = re.compile(
    r"\[(?:state|current|pencil ?marks|candidates|colou?rs|(solution|answer|notes))]", re.IGNORECASE
)


class Lines:
    def __init__(self, text: Text, classifier: Classifier) -> None:
        self._text = text
        self._classifier = classifier
        self._finder = Finder(classifier.options, text.name)
        self._name = ""  # that the last list was assigned to
        self.is_in_brackets = False
        self.recent: deque[str] = deque(maxlen=100)  # the last lines as they came, for the caller to clear

    def __iter__(self) -> Iterator[Line]:
        has_sections = is_skipping = False
        for line in iter(self._text.read_line, None):
            self.recent.append(line[:9999])
            if (bare := line.strip()).startswith("["):  # of a sectioned .sdk file, only [Puzzle] is the board
                has_sections = has_sections or bare.lower() == "[puzzle]"
                section = _SAVED_GAME.fullmatch(bare)
                is_skipping = bool(section and (has_sections or not section[1]))
            if is_skipping:
                continue
            if is_setters_puzzle(line):
                yield self._of_setter(line)
            elif (start := opening(line)) and not _WORDS_IN_BRACKETS.fullmatch(line):
                self.is_in_brackets = True
                yield from self._parsed(start)
                self.is_in_brackets = False
            else:
                yield self._classifier.classify(self._text.line, _tidied(line, self._classifier.size))

    def _of_setter(self, line: str) -> Line:
        number = self._text.line
        try:
            whole = line + rest_of_puzzle(line, self._text)
        except ValueError as error:
            return Line(number, "", Kind.PARSED, record=Record(number, fault=str(error)))
        record = setters_record(whole, self._classifier.options, self._text.name, number)
        return Line(number, "", Kind.PARSED, record=record)

    def _parsed(self, start: re.Match[str]) -> Iterator[Line]:
        number, name = self._text.line, folded(start["name"] or "")
        is_ignored, self._name = self._name in BOARD_NAMES and is_solution_name(name), name
        try:
            for value in read_values(self._text, start):
                if fault := rules_fault(name, value or ""):
                    raise ValueError(fault)
                if is_ignored:  # `solution = ...` after `puzzle = ...`
                    continue
                if is_row(value, self._classifier.options) and not start["array"]:
                    yield self._classifier.classify(number, row_text(value))
                else:
                    for record in self._finder.records(value, number):
                        yield Line(number, "", Kind.PARSED, record=record)
        except InputError:
            raise
        except ValueError as error:
            yield Line(number, "", Kind.PARSED, record=Record(number, fault=str(error)))


def _tidied(line: str, size: int | None) -> str:
    line = plain(line).removesuffix("\n")
    if size in (len(line), len(line.split())) and re.fullmatch(r"[0-9. ]*[#(){}\"'][0-9. ]*", line):
        return line  # a row, with a damaged cell
    if not _NO_COMMENT.fullmatch(line) and "://" not in line.partition("#")[0].rpartition(" ")[2]:
        line = _COMMENT.sub("", line)
    marks = len(_WRAPPING.findall(line))
    if not marks or (marks == 1 and re.search(r"(?:^|[,;\t])\W(?:[,;\t]|$)", line) and len(line) > 4):
        return line  # a lone bracket in a cell is damage
    return _AROUND_A_LIST.sub("", line).translate(_UNWRAPPED).strip(" ")
