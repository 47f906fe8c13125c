import io
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings, strategies

from cpmodel import Board, InputError, read_boards
from cpmodel.reading import blocks, boards, text
from tests.reading.dialects import DIALECTS, cell_texts
from tests.samples import BOXES, random_board, randoms

sizes = strategies.sampled_from([9, 9, 9, *BOXES])
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]


def read(content, **options):
    return list(
        read_boards(io.BytesIO(content if isinstance(content, bytes) else content.encode()), **options)
    )


def some_board(size, random):
    """A 16×16 board with no 16 can look like hexadecimal, which has its own test."""
    while True:
        board = random_board(size, random.randint(size, size * size), random)
        if size != 16 or 16 in board.cells:
            return board


def size_option(size, name):
    """Sixteen cells may be a row or a board, and eight with a trailing comma may be nine."""
    is_ambiguous = size in (4, 16) and name.startswith(("one line", "compact"))
    return {"size": size} if is_ambiguous or (size, name) == (8, "trailing commas") else {}


@pytest.mark.parametrize("name", DIALECTS)
@given(sizes, randoms)
def test_a_board_in_any_dialect_reads_back(name, size, random):
    write, blanks, as_symbols = DIALECTS[name]
    blank, written = random.choice(blanks), [some_board(size, random) for _ in range(random.randint(1, 4))]
    between = random.choice(["", "\n", "\n\nPuzzle no. 7\n", "\n第二题\n"])
    assume(between or (size, name) != (4, "simple sudoku"))  # only a border would stand between rows
    content = random.choice(["", "My boards\n", "# saved on Monday\n\n"])
    content += between.join(write(cell_texts(board, blank, as_symbols)) for board in written)
    content = content.removesuffix(random.choice(["", "\n"])).replace(
        "\n", random.choice(["\n", "\r\n", "\r"])
    )
    assert read(content.encode(random.choice(ENCODINGS)), **size_option(size, name)) == written


@pytest.mark.parametrize("name", DIALECTS)
@given(sizes, randoms, strategies.booleans())
def test_a_cell_too_many_or_too_few_is_refused(name, size, random, adds):
    write, blanks, as_symbols = DIALECTS[name]
    blank, board = random.choice(blanks), some_board(size, random)
    rows = cell_texts(board, blank, as_symbols)
    row = random.choice(rows)
    if adds:
        row.insert(random.randint(0, size), random.choice([blank, "1"]))
        assume(row[-1] != "")  # that looks like a trailing comma
    else:
        del row[random.randrange(size)]
    with pytest.raises(InputError):
        read(write(rows), **size_option(size, name))


@pytest.mark.parametrize("name", DIALECTS)
@given(randoms)
def test_boards_after_a_damaged_one_keep_their_places(name, random):
    write, blanks, as_symbols = DIALECTS[name]
    blank, written = random.choice(blanks), [some_board(9, random) for _ in range(3)]
    tables, damaged = [cell_texts(board, blank, as_symbols) for board in written], random.randrange(3)
    del tables[damaged][random.randrange(9)][random.randrange(9)]
    found = []
    for board in read_boards(
        io.StringIO("\n".join(map(write, tables))), on_error=lambda _: found.append(None)
    ):
        found.append(board)
    assert found == [None if index == damaged else board for index, board in enumerate(written)]


PIECES = [
    *'0123456789.,;-|+[]"#x \t\n\n\n',
    "-1",
    "1 2 3 4\n",
    "...." * 4,
    "0," * 8,
    "error\n",
    "é",
    "1e9",
    "²",
]


@settings(max_examples=400)
@given(
    strategies.text() | strategies.binary() | strategies.lists(strategies.sampled_from(PIECES)).map("".join)
)
def test_any_text_gives_boards_or_an_input_error(content):
    with suppress(InputError):
        assert all(isinstance(board, Board) for board in read(content, on_error=str))


def entries(content):
    found = []
    try:
        found.extend(map(str, boards.Reader().entries(io.BytesIO(content.encode()))))
    except InputError as error:
        found.append(str(error))
    return found


@settings(max_examples=150)
@given(sizes, strategies.sampled_from(["spaces", "one line", "commas", "compact"]), randoms)
def test_whole_blocks_read_as_the_line_reader_does(size, name, random):
    write, _, as_symbols = DIALECTS[name]
    blank, between = random.choice("0."), random.choice(["", "\n"])
    count = random.choice([1, 12])
    content = between.join(
        write(cell_texts(some_board(size, random), blank, as_symbols)) for _ in range(count)
    )
    for _ in range(random.randint(0, 2)):
        place = random.randrange(len(content))
        content = content[:place] + random.choice(["", "0", "q", " ", "\n", "9"]) + content[place + 1 :]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "_CHUNK_BYTES", random.choice([100, 1 << 18]))
        in_blocks = entries(content)
        patch.setattr(blocks.Template, "take", lambda *_: None)
        patch.setattr(boards, "lone_board", lambda *_: None)
        assert in_blocks == entries(content)
