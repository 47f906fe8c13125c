"""`canonical`, in Python and on the command line."""

import csv
import io
import json
from random import Random

import pytest
from hypothesis import given, settings, strategies

from cpmodel import Board, InputError, canonical, completions
from tests.samples import BOXES, CONTEST, UNIQUE, all_small_grids, lines, random_board, randoms

SMALL = Board.parse("1.3...1.2....3.1")
LARGE = Board.empty(12)


def scrambled(board, random):
    """Return an equivalent board."""
    size = board.size
    height, width = BOXES[size]

    def order(group_size):
        starts = random.sample(range(0, size, group_size), size // group_size)
        return [start + step for start in starts for step in random.sample(range(group_size), group_size)]

    labels = [0, *random.sample(range(1, size + 1), size)]
    columns = order(width)
    rows = [[labels[board[row][column]] for column in columns] for row in order(height)]
    return Board(list(zip(*rows, strict=True)) if height == width and random.random() < 0.5 else rows)


@settings(max_examples=20)
@given(strategies.sampled_from([4, 6, 8, 9]), randoms)
def test_equivalent_boards_have_one_form_which_is_its_own(size, random):
    board = random_board(size, random.randint(0, size * size), random)
    copy = scrambled(board, random)
    form = canonical(board)
    assert canonical(copy) == canonical(form) == form
    assert form.line <= min(board.line, copy.line)
    assert form.clue_count == board.clue_count


def test_the_known_numbers_of_classes():
    assert len(set(map(canonical, all_small_grids()))) == 2
    # Any 6×6 grid can be relabelled and reordered to start with one of these bands, and then sorted below it.
    second_rows = ["456123", "456132", "456231"]
    grids = [grid for row in second_rows for grid in completions(f"123456{row}{'.' * 24}") if is_sorted(grid)]
    assert len(set(map(canonical, grids))) == 49


def is_sorted(grid):
    third, fourth, fifth, sixth = grid.cells[12::6]
    return third < fourth and third < fifth < sixth


def test_a_text_or_a_statement_of_the_usual_boxes_changes_nothing():
    assert canonical(SMALL.line) == canonical(Board(SMALL.cells, rules="boxes 2x2")) == canonical(SMALL)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (LARGE, "up to 9x9, not 12x12"),
        (Board.empty(rules="diagonal"), "the rule 'diagonal'"),
        (Board.empty(6, rules="boxes 3x2"), "the rule 'boxes 3x2'"),
        (Board.empty(5, rules="boxes none"), "the rule 'boxes none'"),
        (Board.empty(4, rules="regions aaab acbb cccb dddd"), "the rule 'regions"),
    ],
)
def test_other_boards_are_refused(board, cause):
    with pytest.raises(InputError, match=cause):
        canonical(board)


@pytest.mark.parametrize("jobs", [1, 3])
def test_the_command_prints_the_forms_in_order(cli, jobs):
    random = Random(1)
    boards = [random_board(random.choice([4, 6]), random.randint(1, 12), random) for _ in range(300)]
    text = "".join(f"{json.dumps(board.to_dict())}\n" for board in boards)
    assert cli("canonical", "--jobs", jobs, stdin=text) == (0, lines(*map(canonical, boards)), "")


def test_the_record_has_the_board_and_its_form(cli):
    record = json.loads(cli("canonical", "--format", "json", stdin=SMALL.line).out)
    assert record == {"index": 1, "board": SMALL.line, "canonical": canonical(SMALL).line}


def test_unique_keeps_the_first_of_each_class_as_it_came(cli):
    random = Random(1)
    text = lines(CONTEST, scrambled(CONTEST, random), UNIQUE, CONTEST, scrambled(UNIQUE, random))
    tally = "cpmodel: left out 3 repeats, and kept 2 boards\n"
    assert cli("canonical", "--unique", stdin=text) == (0, lines(CONTEST, UNIQUE), tally)
    assert cli("canonical", "--unique", "--format", "grid", stdin=text).out == f"{CONTEST}\n\n{UNIQUE}\n"


def test_unique_keeps_a_table_s_columns_and_its_output_reads_as_the_same_boards(cli):
    table = f"id,puzzle\na,{CONTEST.line}\nb,{scrambled(CONTEST, Random(1)).line}\nc,{UNIQUE.line}\n"
    kept = cli("canonical", "--unique", "--format", "csv", stdin=table).out
    rows = [(row["id"], row["puzzle"], row["index"]) for row in csv.DictReader(io.StringIO(kept))]
    assert rows == [("a", CONTEST.line, "1"), ("c", UNIQUE.line, "3")]
    assert cli("canonical", "--unique", stdin=kept).out == lines(CONTEST, UNIQUE)


def test_a_refused_or_damaged_board_keeps_its_place(cli):
    text = "".join(f'{{"board": "{line}"}}\n' for line in [SMALL.line, LARGE.line, "1.3", SMALL.line])
    status, out, err = cli("canonical", "--keep-going", stdin=text)
    form = canonical(SMALL).line
    assert (status, out.split()) == (2, [form, "error", "error", form])
    assert "board 2: the canonical form is for boards up to 9x9" in err


def test_a_refused_board_ends_the_run_and_leaves_the_output_file_whole(cli, folder):
    text = f'{{"board": "{SMALL.line}"}}\n{{"board": "{SMALL.line}", "rules": ["diagonal"]}}\n' * 2
    status, out, err = cli("canonical", stdin=text)
    assert (status, out) == (2, lines(canonical(SMALL)))
    assert err.startswith("cpmodel: board 2: ") and "'diagonal'" in err
    (folder / "bank.jsonl").write_text(text)
    assert cli("canonical", "bank.jsonl", "--unique", "-o", "bank.jsonl").status == 2
    assert (folder / "bank.jsonl").read_text() == text
