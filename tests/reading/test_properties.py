"""What holds for random boards in every dialect, and for any text at all."""

import io
from random import Random

import pytest
from hypothesis import assume, given, settings, strategies

from cpmodel import InputError, read_boards
from cpmodel.reading import blocks, boards, text
from tests.reading.dialects import DIALECTS
from tests.reading.streams import read, read_with_gaps
from tests.samples import BOXES, random_board, randoms

sizes = strategies.sampled_from([9, 9, 9, *BOXES])
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]


def unambiguous_board(size, random):
    """Return a random board. A 16×16 one has a 16, or it could look like hexadecimal."""
    while True:
        board = random_board(size, random.randint(size, size * size), random)
        if size != 16 or 16 in board.cells:
            return board


def size_if_needed(size, name):
    """Return the option that settles a file with two readings, as docs/formats.md lists them."""
    may_be_row_or_board = size in (4, 16) and name.startswith(("one line", "compact"))
    may_be_eight_or_nine = size == 8 and name == "trailing commas"
    return {"size": size} if may_be_row_or_board or may_be_eight_or_nine else {}


@pytest.mark.parametrize("name", DIALECTS)
@given(sizes, randoms)
def test_a_board_in_any_dialect_reads_back(name, size, random):
    dialect = DIALECTS[name]
    blank = random.choice(dialect.blanks)
    written = [unambiguous_board(size, random) for _ in range(random.randint(1, 4))]
    between = random.choice(["", "\n", "\n\nPuzzle no. 7\n", "\n第二题\n"])
    assume(between or (size, name) != (4, "simple sudoku"))  # Only a border would stand between rows.
    content = random.choice(["", "My boards\n", "# saved on Monday\n\n"])
    content += between.join(dialect.text_of(board, blank) for board in written)
    content = content.removesuffix(random.choice(["", "\n"]))
    content = content.replace("\n", random.choice(["\n", "\r\n", "\r"]))
    assert read(content.encode(random.choice(ENCODINGS)), **size_if_needed(size, name)) == written


@pytest.mark.parametrize("name", DIALECTS)
@given(sizes, randoms, strategies.booleans())
def test_a_cell_too_many_or_too_few_is_refused(name, size, random, adds_a_cell):
    dialect = DIALECTS[name]
    blank = random.choice(dialect.blanks)
    rows = dialect.cell_texts(unambiguous_board(size, random), blank)
    row = random.choice(rows)
    if adds_a_cell:
        row.insert(random.randint(0, size), random.choice([blank, "1"]))
        assume(row[-1] != "")  # That would only be a spare comma.
    else:
        del row[random.randrange(size)]
    with pytest.raises(InputError):
        read(dialect.write(rows), **size_if_needed(size, name))


@pytest.mark.parametrize("name", DIALECTS)
@given(randoms)
def test_boards_after_a_damaged_one_keep_their_places(name, random):
    dialect = DIALECTS[name]
    blank = random.choice(dialect.blanks)
    expected = [unambiguous_board(9, random) for _ in range(3)]
    tables = [dialect.cell_texts(board, blank) for board in expected]
    damaged = random.randrange(3)
    row = random.choice(tables[damaged])
    del row[random.randrange(9)]
    expected[damaged] = None
    assert read_with_gaps("\n".join(map(dialect.write, tables))) == expected


# Text that is made of these comes close to boards, tables and JSON, as random characters seldom do.
MARKS = list('0123456789.,;-|+[]{}:"#x \t\n\n\n')
WORDS = ["-1", "1 2 3 4\n", "0," * 8, "error\n", "é", "1e9", "²", "id,puzzle\n", '{"board": ']
BOARDS = ["." * 16, "1030001020000301", "1.3.\n..1.\n2...\n.3.1\n"]
near_misses = strategies.lists(strategies.sampled_from(MARKS + 2 * WORDS + 8 * BOARDS)).map("".join)


@pytest.mark.parametrize(
    "contents", [strategies.text(), strategies.binary(), near_misses], ids=["text", "bytes", "near misses"]
)
def test_any_file_gives_a_board_or_an_input_error_and_no_other_exception(contents):
    @settings(max_examples=130)
    @given(contents)
    def check(content):
        errors = []
        try:
            sound_boards = read(content, on_error=errors.append)
        except InputError:
            return
        assert sound_boards or errors

    check()


def boards_and_messages(content):
    """Return everything that the reader makes of a text, in order."""
    results = []
    try:
        for board in read_boards(
            io.BytesIO(content.encode()), on_error=lambda error: results.append(str(error))
        ):
            results.append(board)
    except InputError as error:
        results.append(str(error))
    return results


def with_typos(content, count, random):
    for _ in range(count):
        place = random.randrange(len(content))
        typo = random.choice(["", "0", "q", " ", "\n", "9"])
        content = content[:place] + typo + content[place + 1 :]
    return content


@settings(max_examples=80)
@given(sizes, strategies.sampled_from(["spaces", "one line", "commas", "compact"]), randoms)
def test_whole_blocks_read_as_the_line_reader_does(size, name, random):
    blank = random.choice("0.")
    between = random.choice(["", "\n"])
    content = between.join(DIALECTS[name].text_of(unambiguous_board(size, random), blank) for _ in range(12))
    content = with_typos(content, random.randint(0, 2), random)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "_CHUNK_BYTES", random.choice([100, 256 * 1024]))
        with_shortcut = boards_and_messages(content)
        patch.setattr(blocks.Template, "take", lambda *_: None)
        assert with_shortcut == boards_and_messages(content)


@pytest.mark.parametrize("name", ["spaces", "one line"])
def test_a_lone_board_reads_as_the_line_reader_does(name, monkeypatch):
    # Only a clean 9×9 board in these two dialects takes that shortcut, so half of these have no typo.
    random = Random(1)
    clean = [DIALECTS[name].text_of(unambiguous_board(9, random), random.choice("0.")) for _ in range(20)]
    contents = clean + [with_typos(content, 1, random) for content in clean]
    with_shortcut = list(map(boards_and_messages, contents))
    monkeypatch.setattr(boards, "lone_board", lambda *_: None)
    assert with_shortcut == list(map(boards_and_messages, contents))
