"""The minlex kernel, in both its forms, against brute force."""

from functools import cache
from itertools import permutations, product
from random import Random

import numpy
import pytest
from hypothesis import given, settings, strategies

from cpmodel.search import loading
from cpmodel.search.minlex import finding
from cpmodel.search.minlex.compiled_search import compiled_minlex
from cpmodel.search.minlex.python_search import minlex_in_python
from tests.samples import BOXES, random_board, randoms


@cache
def line_orders(size, group_size):
    groups = [range(start, start + group_size) for start in range(0, size, group_size)]
    return numpy.array(
        [
            [line for group in shuffled for line in group]
            for ordered in permutations(groups)
            for shuffled in product(*map(permutations, ordered))
        ]
    )


def minlex_by_brute_force(size, cells):
    """Build every image at once, one cell after another, and keep the images that are lowest so far."""
    height, width = BOXES[size]
    board = numpy.frombuffer(cells, numpy.uint8).reshape(size, size)
    views = numpy.array([board, board.T] if height == width else [board])
    rows, columns = line_orders(size, height), line_orders(size, width)
    images = numpy.indices([len(views), len(rows), len(columns)], numpy.int16).reshape(3, -1)
    labels = numpy.zeros((images.shape[1], size + 1), numpy.uint8)
    form = []
    for row, column in product(range(size), repeat=2):
        digits = views[images[0], rows[images[1], row], columns[images[2], column]]
        old_labels = labels[numpy.arange(len(labels)), digits]
        is_new = (digits > 0) & (old_labels == 0)
        next_label = max(form, default=0) + 1
        labels[is_new, digits[is_new]] = next_label
        cell_labels = numpy.where(is_new, next_label, old_labels)
        form.append(int(cell_labels.min()))
        images, labels = images[:, cell_labels == form[-1]], labels[cell_labels == form[-1]]
    return bytes(form)


def clashing_cells(size, random):
    """Return a few digits thrown on a few rows and columns, so that many lines are equal or nearly so."""
    highest = random.randint(1, size)
    pattern = [[random.randint(0, highest) for _ in range(size)] for _ in range(size)]
    rows, columns = (random.choices(range(random.randint(2, size)), k=size) for _ in range(2))
    return bytes(pattern[row][column] for row in rows for column in columns)


def assert_both_forms_are_exact(size, cells):
    expected = minlex_by_brute_force(size, cells)
    assert minlex_in_python(size, cells)[0] == expected
    assert compiled_minlex(size, [cells]) == [expected]


@settings(max_examples=30)
@given(strategies.sampled_from([4, 6]), strategies.booleans(), randoms)
def test_small_boards_against_brute_force(size, clashes, random):
    clue_count = random.randint(0, size * size)
    cells = clashing_cells(size, random) if clashes else random_board(size, clue_count, random).cells
    assert_both_forms_are_exact(size, cells)


@pytest.mark.parametrize(("size", "clue_count"), [(8, 12), (8, 64), (9, 25)])
def test_large_boards_against_brute_force(size, clue_count):
    assert_both_forms_are_exact(size, random_board(size, clue_count, Random(clue_count)).cells)


@pytest.mark.parametrize("size", [8, 9])
def test_large_clashing_boards_against_brute_force(size):
    assert_both_forms_are_exact(size, clashing_cells(size, Random(size)))


def test_labels_by_first_appearance_are_the_lowest_of_all_relabellings():
    random = Random(1)
    for _ in range(10):
        cells = bytes(random.choices(range(5), k=16))
        board = numpy.frombuffer(cells, numpy.uint8).reshape(4, 4)
        images = [
            numpy.array([0, *labels], numpy.uint8)[view[rows][:, columns]].tobytes()
            for view in (board, board.T)
            for rows, columns in product(line_orders(4, 2), repeat=2)
            for labels in permutations(range(1, 5))
        ]
        assert minlex_in_python(4, cells)[0] == min(images)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [(bytes(81), bytes(81)), (b"\7" + bytes(80), bytes(80) + b"\1"), (b"\5" * 81, b"\1" * 81)],
)
def test_equal_lines_are_tried_in_one_order_only(cells, expected):
    form, steps = minlex_in_python(9, cells)
    assert form == expected
    assert steps < 1000


def test_a_board_leaves_nothing_behind_for_the_next():
    random = Random(1)
    boards = [random_board(6, clue_count, random).cells for clue_count in (0, 36, 1, 12, 2, 0, 20)]
    assert compiled_minlex(6, boards) == [minlex_in_python(6, cells)[0] for cells in boards]


def test_the_kernel_is_loaded_only_for_many_boards(monkeypatch):
    compiled_counts = []

    def counting(size, boards):
        compiled_counts.append(len(boards))
        return compiled_minlex(size, boards)

    monkeypatch.setattr(finding, "LOADER", loading.Loader())
    monkeypatch.setattr(loading, "_load_minlex", lambda: counting)
    boards = [random_board(9, 25, Random(seed)).cells for seed in range(300)]
    forms = compiled_minlex(9, boards)
    assert finding.minlex_forms(9, boards[:2]) == forms[:2]
    assert not compiled_counts
    assert finding.minlex_forms(9, boards) == forms
    assert finding.minlex_forms(9, boards[:1]) == forms[:1]
    assert compiled_counts == [299, 1]
