"""Read a draft: a text file with one board or none, and with lines of rules above or below it.

    title: Monday
    1 . 3 .
    . . 1 .
    2 . . .
    . 3 . 1
    thermo r1c2-r2c2    # a comment

A rule below a board changes that board's answer, and may set its size. So the start of every file is first
sorted into a draft's lines and the rest. If it has a draft's lines, the rest is read as a file of its own.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from cpmodel.game.errors import InputError
from cpmodel.game.ruleset import MAX_RULES, chosen_ruleset, layout_sizes
from cpmodel.reading.alphabets import quoted
from cpmodel.reading.brackets import depth_change, find_opening
from cpmodel.reading.cells import looks_like_board
from cpmodel.reading.drawn.classifier import Classifier, Kind
from cpmodel.reading.drawn.gatherer import Gatherer
from cpmodel.reading.names import is_rule_name
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.pasted import is_setters_puzzle
from cpmodel.reading.picking import Picker
from cpmodel.reading.puzzles import Puzzle, puzzles_in
from cpmodel.reading.records import Record
from cpmodel.reading.rule_files import PlacedRule, placed_rule, rule_on_line, without_csv_marks
from cpmodel.reading.sniffing import starts_with_table
from cpmodel.reading.text import MAX_LINE_LENGTH, TextBuffer
from cpmodel.reading.titles import (
    fault_if_meant_as_rule,
    is_ignored,
    looks_like_rule,
    misplaced_rule_error,
    nearest_rule,
    sets_a_rule,
)
from cpmodel.reading.xml_files import is_xml

# A file with more than this, beside its rules and comments, has more than one board.
_MOST_OTHER_LINES = 120
_MOST_OTHER_CHARACTERS = 200_000
_MOST_LINES = 10 * MAX_RULES
_LONGEST_GARBLED_RULE = 1000

# All that follows the colon is the user's text, even a #.
_CREDIT = re.compile(r"\s*+(?P<key>title|author)\s*+[:：](?P<text>.*)", re.IGNORECASE)
_STARTS_WITH_LETTER = re.compile(r'\s*+"?[^\W\d_]')
_WHERE = re.compile(r"where\b", re.IGNORECASE)
_EMPTY_OR_COMMENT = re.compile(r"\s*+(?:#|$)")
_WORD_AT_START = re.compile(r"[\W\d]{0,8}+[^\W\d_]{3}")  # A bullet or a number may come first.
_LONG_WORD = re.compile(r"[\w.]{16,}")


@dataclass
class _SortedLines:
    """The first lines of a file, sorted by what they would be in a draft.

    Attributes:
        credits: The matches of the lines that give a title or an author, each with the line's number.
        rules: The lines that are meant as rules.
        doubtful: The lines that may be titles or rules, such as "Windoku" or "diagonl".
        garbled: The error for each line that only starts like a rule, such as "- diagonal".
        rest: Every line of the file, with an empty one in place of each credit, rule or doubtful line.
        rest_with_headers: The same, except that a line stays if it looks like a rule but may be a table's
            header, as "id,c1,c2" may.
        is_whole: Whether these are all the file's lines.
    """

    credits: list[tuple[int, re.Match[str]]] = field(default_factory=list)
    rules: list[PlacedRule] = field(default_factory=list)
    doubtful: list[PlacedRule] = field(default_factory=list)
    garbled: list[InputError] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    rest_with_headers: list[str] = field(default_factory=list)
    is_whole: bool = False

    @property
    def may_be_draft(self) -> bool:
        return bool(self.credits or self.rules or self.doubtful or self.garbled)

    @property
    def is_surely_draft(self) -> bool:
        """Whether it has a rule, or a title or an author as we write them. Other files have "Author:" too."""
        return bool(self.rules) or any(credit["key"].islower() for _, credit in self.credits)

    def is_table(self, options: ReadOptions) -> bool:
        """Tell whether the lines start a table under these `options`, and so are no draft."""
        return starts_with_table(_as_file(self.rest_with_headers, options), options)


def _as_file(lines: list[str], options: ReadOptions) -> TextBuffer:
    text = TextBuffer(io.StringIO("".join(lines)), options.file)
    text.read_more()
    return text


def read_draft(text: TextBuffer, options: ReadOptions) -> tuple[Puzzle, int] | None:
    """Return a draft's puzzle and its line's number. For any other file, return None and leave it unread.

    Args:
        text: The file, whose start has arrived and is unread.
        options: The file's options.

    Raises:
        InputError: If the file has lines of rules and several boards, or a line that is no part of a draft.
    """
    if options.column or is_xml(text):
        return None
    lines = _sort_lines(text, options)
    if not lines.may_be_draft or lines.is_table(options):
        return None
    draft = _read_whole_draft(lines, options) if lines.is_whole else None
    if draft is None and lines.rules:
        # The rule may be meant for any of the boards, so none of them is answered.
        raise InputError(str(misplaced_rule_error(lines.rules[0])), *lines.rules[0].place)
    return draft


def _sort_lines(text: TextBuffer, options: ReadOptions) -> _SortedLines:
    """Sort a file's lines until it ends or shows that it is no draft, and leave them all unread."""
    lines = _SortedLines()
    lines_read: list[str] = []
    characters = other_lines = other_characters = 0
    open_brackets = 0  # No line inside JSON or code is a draft's.
    while other_lines < _MOST_OTHER_LINES and other_characters < _MOST_OTHER_CHARACTERS:
        if other_lines and text.would_wait and not _is_worth_waiting(text, lines, options):
            break
        line = text.read_line()
        if line is None:
            lines.is_whole = True
            break
        lines_read.append(line)
        characters += len(line)
        if open_brackets == 0 and _take_line_of_draft(line, text, lines, options):
            lines.rest.append("\n")
            lines.rest_with_headers.append("\n" if _is_no_header(line) else line)
        else:
            lines.rest.append(line)
            lines.rest_with_headers.append(line)
            if line.startswith("{") and not other_lines and not lines.may_be_draft:
                break  # A JSON record has fields for its rules.
            if other_lines and open_brackets == 0:
                _note_if_garbled(line, text, lines, options)
            if open_brackets > 0 or find_opening(line):
                open_brackets = max(0, open_brackets + depth_change(line))
            if not _EMPTY_OR_COMMENT.match(line):
                other_lines += 1
                other_characters += len(line)
        if len(lines_read) > _MOST_LINES or characters > MAX_LINE_LENGTH:
            if lines.rules:
                limit = f"{_MOST_LINES:,} lines and {MAX_LINE_LENGTH:,} characters"
                raise InputError(f"a draft has {limit} at most", text.name, text.line_number)
            break
    text.put_back(lines_read)
    return lines


def _is_no_header(line: str) -> bool:
    """Tell whether a line is a credit, or starts with a rule's name and a space, as no header does."""
    text = without_csv_marks(line).strip()
    first_word, _, _ = text.partition(" ")
    return bool(_CREDIT.match(text)) or is_rule_name(first_word)


def _is_worth_waiting(text: TextBuffer, lines: _SortedLines, options: ReadOptions) -> bool:
    """Tell whether to read on where a pipe has paused.

    A draft is read to its end. But whoever sends a plain board or a table's row may await its answer.
    """
    if lines.is_surely_draft and not lines.is_table(options):
        return True
    return text.goes_on_soon()


def _take_line_of_draft(line: str, text: TextBuffer, lines: _SortedLines, options: ReadOptions) -> bool:
    """Add the line that was just read to the credits, the rules or the doubtful lines, if it is one of those.

    Return whether it is. A rule that the user ignores is taken too, but is added nowhere.
    """
    if not _STARTS_WITH_LETTER.match(line) or len(line) > _MOST_OTHER_CHARACTERS:
        return False
    if credit := _CREDIT.fullmatch(without_csv_marks(line)):
        lines.credits.append((text.line_number, credit))
        return True
    rule = rule_on_line(line)
    if not rule or _holds_board(line, rule, options):
        return False
    if looks_like_rule(rule) or sets_a_rule(rule):
        sorted_into = lines.rules
    elif nearest_rule(rule):
        sorted_into = lines.doubtful
    else:
        return False
    if not is_ignored(rule, options):
        sorted_into.append(placed_rule(rule, text.name, text.line_number))
    return True


def _note_if_garbled(line: str, text: TextBuffer, lines: _SortedLines, options: ReadOptions) -> None:
    """Keep an error for the line that was just read, if it seems to be meant as a rule."""
    if len(line) > _LONGEST_GARBLED_RULE or not _WORD_AT_START.match(line) or is_ignored(line, options):
        return
    if fault := fault_if_meant_as_rule(line):
        cause = f"{quoted(line.strip())} is no rule: {fault}; if it is a comment, start it with '#'"
        lines.garbled.append(InputError(cause, text.name, text.line_number))


def _holds_board(line: str, rule: str, options: ReadOptions) -> bool:
    """Tell whether a line that starts with a word holds a board or opens one, as a row or code may."""
    if _WHERE.match(rule):
        return False
    if find_opening(line) or is_setters_puzzle(line) or _is_row_in_groups(rule, options):
        return True
    has_long_code = any(looks_like_board(word, options) for word in _LONG_WORD.findall(rule))
    return has_long_code and not rule.lower().startswith("regions") and not nearest_rule(rule)


def _is_row_in_groups(text: str, options: ReadOptions) -> bool:
    """Tell whether this is a large board's row, as in "A.C2 D4.. 1.3. ..5.", where C2 and D4 are no cells."""
    line = Classifier(options).classify(0, text)
    is_row = line.kind is Kind.CELLS and line.is_compact and not line.fault
    return is_row and len(line.fields) in options.sizes and not is_rule_name(text.split()[0])


def _read_whole_draft(lines: _SortedLines, options: ReadOptions) -> tuple[Puzzle, int] | None:
    """Return a short file's puzzle and its line, or None if it has several boards, or no board or rule."""
    rules = list(lines.rules)
    stated_sizes = [size for rule in rules + lines.doubtful for size in _layout_sizes_if_valid(rule)]
    if stated_sizes:
        options = replace(options, size=options.size or stated_sizes[0], has_layout=True)

    records = list(Gatherer(_as_file(lines.rest, options), options, may_be_empty=True))
    titles = [record for record in records if record.title and not record.fields]
    puzzles = list(_puzzles_with_lines([record for record in records if record not in titles], options))
    faulty = [(puzzle, line) for puzzle, line in puzzles if puzzle.fault]
    # Beside rules, what seems to be a further, damaged board may be a damaged rule.
    board_count = len(puzzles) - len(faulty) if rules or lines.garbled else len(puzzles)
    if board_count > 1 or not (puzzles or rules):
        return None

    for error in lines.garbled:
        if not puzzles or (error.line or 0) > puzzles[0][1]:  # Above the board, it may well be a title.
            raise error
    if lines.is_surely_draft:
        # A draft's title starts with "title:", so every other line of words is meant as a rule.
        rules += lines.doubtful + _titles_as_rules(titles, options)
    else:
        _check_titles(titles, options)
        if len(puzzles) != 1:  # The garbled lines were only titles, above a board and a damaged one.
            return None
        [(_, board_line)] = puzzles
        rules += _doubtful_rules_below(board_line, lines.doubtful, options)
    rules.sort(key=lambda rule: rule.place[1])
    _check_names(rules)
    if faulty:
        return faulty[0]
    if puzzles:
        [(puzzle, line)] = puzzles
    else:
        size = chosen_ruleset(options.size, [*rules, *options.rules]).geometry.size
        puzzle, line = Puzzle(bytes(size * size)), rules[0].place[1]
    credits = {**puzzle.credits, **_credits_of(lines, options)}
    return puzzle._replace(rules=(*puzzle.rules, *rules), credits=credits), line


def _layout_sizes_if_valid(rule: str) -> list[int | None]:
    try:
        return layout_sizes([rule])
    except InputError:
        return []  # It is refused later, if it proves to be meant as a rule.


def _puzzles_with_lines(records: list[Record], options: ReadOptions) -> Iterator[tuple[Puzzle, int]]:
    for record in records:
        for puzzle in puzzles_in(record, Picker(options), options):
            yield puzzle, record.line


def _titles_as_rules(titles: list[Record], options: ReadOptions) -> list[PlacedRule]:
    """Return as rules the lines that would be titles in any other file, unless the user ignores them."""
    kept = [title for title in titles if not is_ignored(title.title, options)]
    return [placed_rule(title.title, options.file, title.line) for title in kept]


def _check_titles(titles: list[Record], options: ReadOptions) -> None:
    """Check the titles as in any other file, but raise the first fault, so that the board isn't answered."""
    for title in titles:
        for faulty in puzzles_in(title, Picker(options), options):  # A title gives a puzzle only for a fault.
            raise InputError(faulty.fault, options.file, title.line)


def _doubtful_rules_below(
    board_line: int, doubtful: list[PlacedRule], options: ReadOptions
) -> list[PlacedRule]:
    """Return the doubtful lines below the board, which are rules, since no title stands there.

    One above the board is refused, unless the user gives that rule anyway, so that both readings agree.
    """
    rules = []
    for line in doubtful:
        rule = nearest_rule(line)
        if line.place[1] > board_line:
            rules.append(line)
        elif rule not in options.rules:
            advice = f"write {f'title: {line}'!r} for a title, or {quoted(rule or line)} for the rule"
            raise InputError(f"{quoted(line)} may be a title or a rule; {advice}", *line.place)
    return rules


def _check_names(rules: list[PlacedRule]) -> None:
    """Refuse a line that is no rule of ours, and say how to write one that was meant as something else."""
    for rule in rules:
        if sets_a_rule(rule):
            raise InputError(str(misplaced_rule_error(rule)), *rule.place)
        try:
            layout_sizes([rule])
        except InputError as error:
            if looks_like_rule(rule) or nearest_rule(rule):
                raise
            advice = "in a draft, a title starts with 'title:', and a comment with '#'"
            raise InputError(f"{quoted(rule)} is no rule; {advice}", *rule.place) from error


def _credits_of(lines: _SortedLines, options: ReadOptions) -> dict[str, str]:
    credits: dict[str, str] = {}
    for number, credit in lines.credits:
        key = credit["key"].lower()
        if key in credits:
            raise InputError(f"a draft has one {key}, and this is a second", options.file, number)
        if credit["text"].strip():
            credits[key] = credit["text"].strip()
    return credits
