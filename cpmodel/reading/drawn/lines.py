"""A file's lines, stripped of comments and quotes, and classified. What stands in brackets is parsed."""

import re
from collections import deque
from collections.abc import Iterator

from cpmodel.game.errors import InputError
from cpmodel.interop.pasted import is_setters_puzzle
from cpmodel.reading.brackets import opening, read_values
from cpmodel.reading.cells import folded, plain
from cpmodel.reading.drawn.rows import Classifier, Kind, Line
from cpmodel.reading.iss_lines import iss_records
from cpmodel.reading.names import Role, is_solution_name, role_of, unread
from cpmodel.reading.nested import cell_text, is_flat, value_record
from cpmodel.reading.options import LONGEST_ROW
from cpmodel.reading.records import Record
from cpmodel.reading.text import Text

_COMMENT = re.compile(r"(?<![,;])#(?![,;\t]|N/A|[A-Z/0]{3,5}[!?]).*|^\s*(?:%|//)(?=.*[a-z]{2}|\W*$).*")
# Such a # starts no comment: it is a damaged cell, as a spreadsheet's #REF! is, or part of a board's name.
_NO_COMMENT = re.compile(
    r"#(?: [0-9.]){5,8}|.*\t#|(?=.{81}$|(?=.*\.).{9}$)[0-9.]*#[0-9.]*|[^\d#]{1,80}#.*[0-9.]{36}.*"
)
_WRAPPING = re.compile(r"""[][(){}"'`\x1a]""")
_UNWRAPPED = str.maketrans(dict.fromkeys("[](){}", " ") | dict.fromkeys("\"'`\x1a", ""))
_AROUND_A_LIST = re.compile(r"""^(?![^=]*solution)[^,]{0,80}?=\s*+(?=[\[("'])|(?<=[])}])\s*+[,;]\s*+$""")
_WORDS_IN_BRACKETS = re.compile(r"[^\d{.]*[a-z][^\d{.]*]\s*")
_SAVED_GAME = re.compile(r"\[(?:state|current|pencil ?marks|candidates|colou?rs|(notes))]", re.IGNORECASE)


class Lines:
    def __init__(self, text: Text, classifier: Classifier) -> None:
        self._text = text
        self._classifier = classifier
        self._options = classifier.options
        self.is_in_brackets = False
        self.recent: deque[str] = deque(maxlen=100)  # the last lines as they came, for the caller to clear

    def __iter__(self) -> Iterator[Line]:
        is_skipping = has_sections = False
        for line in iter(self._text.read_line, None):
            self.recent.append(line[:9999])
            if (bare := line.strip()).startswith("["):  # of a sectioned .sdk file, only [Puzzle] is the board
                section = _SAVED_GAME.fullmatch(bare)
                is_skipping = bool(section and (has_sections or not section[1]))
                has_sections = has_sections or bare.lower() == "[puzzle]"
            if is_skipping:
                continue
            if is_setters_puzzle(line):
                self.is_in_brackets = True
                yield from map(_holding, iss_records(line, self._text, self._options))
            elif (start := opening(line)) and not _WORDS_IN_BRACKETS.fullmatch(line):
                self.is_in_brackets = True
                yield from self._parsed(start)
            else:
                yield self._classifier.classify(self._text.line, _tidied(line, self._classifier.size))
            self.is_in_brackets = False

    def _parsed(self, start: re.Match[str]) -> Iterator[Line]:
        number = self._text.line
        options = self._options
        name = "".join(re.findall(r"[^\W\d]\w*", start["name"] or "")[-1:])  # of `int cages[9][9]` too
        is_rule = bool(name) and role_of(name) in (Role.RULES, Role.VARIANT)
        is_solution = bool(name) and is_solution_name(name)
        longest_row = 0 if start["array"] else LONGEST_ROW
        try:
            for value in read_values(self._text, start):
                is_row = (
                    is_flat(value) and len(value) <= longest_row and len(value) != (options.size or 0) ** 2
                )
                if folded(name) in options.ignored or (is_rule and not value):
                    continue
                if is_rule:
                    raise unread(name, f"{name!r} states a rule in a form that is not read")
                if not is_row:
                    record = value_record(number, value, options)
                    yield _holding(record._replace(is_solution=True) if is_solution else record)
                elif not is_solution:
                    yield self._classifier.classify(number, ",".join(map(cell_text, value)))
        except InputError:
            raise
        except ValueError as error:
            yield _holding(Record(number, fault=str(error)))


def _holding(record: Record) -> Line:
    return Line(record.line, "", Kind.PARSED, record=record)


def _tidied(line: str, size: int | None) -> str:
    line = plain(line).removesuffix("\n")
    if size in (len(line), len(line.split())) and re.fullmatch(r"[0-9. ]*[#(){}\"'][0-9. ]*", line):
        return line  # a row, with a damaged cell
    if not _NO_COMMENT.fullmatch(line) and "://" not in line.partition("#")[0].rpartition(" ")[2]:
        line = _COMMENT.sub("", line)
    marks = len(_WRAPPING.findall(line))
    if not marks or (marks == 1 and re.search(r"(?:^|[,;\t]) ?[^\w ](?:[,;\t]|$)", line) and len(line) > 4):
        return line  # a lone bracket in a cell is damage
    return _AROUND_A_LIST.sub("", line).translate(_UNWRAPPED).strip(" ")
