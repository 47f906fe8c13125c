"""Tables of weights and of values, from files as people and programs save them, and from Python."""

import io
import itertools
import json
import math
import pprint
from decimal import Decimal
from fractions import Fraction
from random import Random

import numpy
import pandas
import pytest
from hypothesis import given, strategies

from cpmodel import InputError
from cpmodel.reading.weight_files import MAX_FILE_LENGTH
from cpmodel.reading.weight_tables import read_weight_table
from tests.reading.dialects import DIALECTS


def random_rows(count, length):
    random = Random(count)
    return [[random.randint(-99_999, 99_999) / 100 for _ in range(length)] for _ in range(count)]


WEIGHTS = random_rows(9, 9)
VALUES = random_rows(16, 4)
VALUES[5][2] = -math.inf
ONES = "1,1,1,1\n" * 3


def flat(rows):
    return tuple(number for row in rows for number in row)


def expected(rows):
    return flat(rows) if len(rows) == len(rows[0]) else tuple(map(tuple, rows))


def joined(rows, delimiter, spell=str):
    return "".join(delimiter.join(map(spell, row)) + "\n" for row in rows)


def with_decimal_comma(number):
    return str(number).replace(".", ",")


def saved_by_numpy(rows, **options):
    stream = io.StringIO()
    numpy.savetxt(stream, rows, **options)
    return stream.getvalue()


def named_frame(rows):
    frame = pandas.DataFrame(rows, index=[f"line {number}" for number in range(len(rows))])
    return frame.rename(columns=lambda column: column + 1).rename_axis("cell")


@pytest.fixture
def read_text(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "weights.txt"
        path.write_text(text, encoding, newline="")
        return read_weight_table(path)

    return read


WRITERS = {
    "savetxt": saved_by_numpy,
    "savetxt with a header": lambda rows: saved_by_numpy(rows, delimiter=",", header="1 2 3 4"),
    "to_csv": lambda rows: pandas.DataFrame(rows).to_csv(),
    "to_csv with tabs": lambda rows: pandas.DataFrame(rows).to_csv(sep="\t"),
    "to_csv with no header": lambda rows: pandas.DataFrame(rows).to_csv(header=False),
    "to_csv with no index": lambda rows: pandas.DataFrame(rows).to_csv(index=False),
    "to_csv with names": lambda rows: named_frame(rows).to_csv(),
    "to_csv with words": lambda rows: pandas.DataFrame(rows).add_prefix("c").to_csv(),
    "to_csv with quoted commas": lambda rows: pandas.DataFrame(rows).to_csv(decimal=","),
    "to_string": lambda rows: pandas.DataFrame(rows).to_string(),
    "json": json.dumps,
    "json in an object": lambda rows: json.dumps({"id": 7, "name": "week #3", "weights": rows}, indent=2),
    "json of strings": lambda rows: json.dumps([list(map(str, row)) for row in rows]),
    "json of objects": lambda rows: json.dumps([[{"value": x} for x in row] for row in rows], indent=1),
    "python": lambda rows: "w2 = " + pprint.pformat(rows).replace("inf", "math.inf") + "\nprint(w2)",
    "a variable for each row": lambda rows: "".join(f"row{i} = {row}\n" for i, row in enumerate(rows)),
    "numpy's repr": lambda rows: repr(numpy.array(rows)),
    "numpy's scalars": lambda rows: repr([list(row) for row in numpy.array(rows)]),
    "c": lambda rows: "// 1 2 3 4\nfloat w[][9] = " + str(rows).replace("[", "{").replace("]", "}") + ";",
    "semicolons and commas": lambda rows: joined(rows, ";", with_decimal_comma),
    "tabs and commas": lambda rows: joined(rows, "\t", with_decimal_comma),
    "spaces and commas": lambda rows: joined(rows, " ", with_decimal_comma),
    "spaces around commas": lambda rows: joined(rows, " , "),
    "spaces before commas": lambda rows: joined(rows, " ,"),
    "unicode minus": lambda rows: joined(rows, " ").replace("-", "−").replace("inf", "∞"),
    "plus signs": lambda rows: joined(rows, ", ", "{:+}".format),
    "titles": lambda rows: "Week 3 8 2024\n2024-03-08\n" + joined(rows, " ") + "\nBy class 5B (room 12)\n",
    "the size first": lambda rows: f"{len(rows[0])}\n" + joined(rows, " "),
    "a padded sheet": lambda rows: "Weights,,,,,\n,,,,,\n" + joined(rows, ",").replace("\n", ",,\n"),
}


@pytest.mark.parametrize("rows", [WEIGHTS, VALUES], ids=["weights", "values"])
@pytest.mark.parametrize("writer", WRITERS)
def test_a_table_is_read_however_it_was_saved(read_text, writer, rows):
    assert read_text(WRITERS[writer](rows)) == expected(rows)


@pytest.mark.parametrize(
    "name", [name for name in DIALECTS if name not in ("groups", "simple sudoku", "table")]
)
def test_weights_may_be_drawn_as_a_board_is(read_text, name):
    dialect = DIALECTS[name]
    rows = numpy.arange(81).reshape(9, 9) % 7 if dialect.needs_symbols else numpy.array(WEIGHTS)
    assert read_text(dialect.write(rows.astype(str).tolist())) == flat(rows)


@pytest.mark.parametrize(
    "text",
    [
        saved_by_numpy(flat(WEIGHTS)),
        pandas.Series(flat(WEIGHTS)).to_csv(),
        pandas.Series(flat(WEIGHTS)).to_csv(index=False),
        json.dumps(flat(WEIGHTS), indent=1),
        f"% Weights\nw = array2d(1..9, 1..9, {list(flat(WEIGHTS))});",
    ],
    ids=["column", "series", "series with no index", "json", "minizinc"],
)
def test_weights_may_be_one_list(read_text, text):
    assert read_text(text) == flat(WEIGHTS)


def test_values_may_come_in_a_block_for_each_row(read_text):
    blocks = numpy.reshape(VALUES, (4, 4, 4))
    for text in ("\n".join(map(saved_by_numpy, blocks)), json.dumps(blocks.tolist()), str(blocks)):
        assert read_text(text) == expected(VALUES)


def test_the_largest_table_is_read_from_utf_16(read_text):
    rows = random_rows(625, 25)
    assert read_text("Werte\r\n" + saved_by_numpy(rows, newline="\r\n"), "utf-16") == expected(rows)


def test_a_row_that_counts_up_is_no_header_if_the_table_needs_it(read_text):
    rows = [[row + column for column in range(5)] for row in range(5)]
    assert read_text(joined(rows, ",")) == flat(rows)


@pytest.mark.parametrize(
    ("row", "numbers"),
    [
        ("2.000;0.125;1;1", (2, 0.125, 1, 1)),
        ("2,125;1,5;1;1", (2.125, 1.5, 1, 1)),
        ("2,000;1.5;1;1", (2000, 1.5, 1, 1)),
        ("-2.000;1.234,5;1;1", (-2000, 1234.5, 1, 1)),
        ("1.5e+00 2.5e-01 -1e-02 1E-3", (1.5, 0.25, -0.01, 0.001)),
        ("2.125;1234.567;.5;5.", (2.125, 1234.567, 0.5, 5)),
    ],
)
def test_another_number_settles_what_a_mark_means(read_text, row, numbers):
    assert read_text(ONES + row)[-4:] == numbers


def test_a_point_in_code_is_a_decimal_point(read_text):
    assert read_text(json.dumps([[2.125] * 4] * 4)) == (2.125,) * 16


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ONES + "1,1,1,2.000", "line 4: '2.000' may be 2 or 2000; write it as 2.0000"),
        (ONES + '1,1,1,"-2,500"', "line 4: '-2,500' may be -2.5 or -2500.*thousands"),
        (ONES + "1,1,1,2 500", "line 4: .*no thousands separator, unlike '2 500'"),
        (ONES + "1;1.5;1,5;1", "line 4: '1,5' has another decimal mark"),
        (ONES + "1,1,1,1000001", "line 4: the weight of r4c4 is 1000001, but the limits"),
        (ONES + "1,1,1,nan", "line 4: the weight of r4c4 is nan"),
        (ONES + "1,1,1,-inf", "line 4: .* only in a table with a value for each digit"),
        (ONES * 5 + "1,inf,1,1", "line 16: the value of the digit 2 in r4c4 is inf; -inf forbids"),
        (ONES + "1,1,1,#N/A", "line 4: '#N/A' is not a weight"),
        (ONES + "1,1,,1", "line 4: an empty cell"),
        (ONES + "1,1,1", "line 4: .* have 4 numbers, but this one has 3"),
        (ONES, "have 3 rows of 4 numbers; a 4x4 board takes"),
        (ONES + "1,2,3,4\n1,1,1,1", "have 5 rows of 4 numbers"),
        (pandas.DataFrame(VALUES).iloc[:, :3].to_csv(), "have 16 rows of 3 numbers"),
        (pandas.DataFrame(WEIGHTS).iloc[:, :8].add_prefix("c").to_csv(), "have 9 rows of 8 numbers"),
        (pandas.DataFrame(VALUES).reindex(columns=[0, 1, 2, 9]).add_prefix("c").to_csv(), "16 rows of 3"),
        ("7,1,1,1,1\n" * 4, "have 4 rows of 5 numbers"),
        (ONES + "Last\n1,1,1,1", "line 4: 'Last' stands inside the table"),
        ("5 %;5 %;5 %;5 %\n" * 16, "there is no table of weights in it; line 1"),
        (json.dumps(pandas.DataFrame(WEIGHTS).to_dict("list")), "stands inside the table"),
        ("".join(f"r{i % 4 + 1}c{i // 4 + 1},1,1,1,1\n" for i in range(16)), "reading order"),
        (
            "cell,d4,d3,d2,d1\n" + "".join(f"{i},1,2,3,4\n" for i in range(16)),
            "line 1: .*order of their numbers",
        ),
        (f"matrix(c{tuple(range(16))}, 4)", "by columns"),
        ("", "there is no table of weights in it"),
        ("1 1 1 1\n" * 2000, "at most 625 rows"),
        ("1 " * MAX_FILE_LENGTH, "at most 1,000,000 characters"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_faulty_file_is_refused_with_the_cause_and_the_place(read_text, text, cause):
    with pytest.raises(InputError, match=f"weights.txt.*{cause}"):
        read_text(text)


@given(strategies.text('1.,;-e \t\n[]"#ar', max_size=30), strategies.integers(0, 32))
def test_damage_gives_a_table_or_an_input_error(tmp_path_factory, damage, place):
    path = tmp_path_factory.getbasetemp() / "damaged-weights.txt"
    text = "1,1,1,1\n" * 4
    path.write_text(text[:place] + damage + text[place:])
    try:
        assert len(read_weight_table(path)) in (16, 25)
    except InputError as error:
        assert error.file == str(path)


def test_every_container_gives_the_same_table(tmp_path):
    for rows, other_shape in ((WEIGHTS, (81,)), (VALUES, (4, 4, 4))):
        reshaped = numpy.reshape(rows, other_shape)
        numpy.save(tmp_path / "table.npy", numpy.asfortranarray(reshaped))
        tables = [rows, map(iter, rows), reshaped, list(reshaped), reshaped.tolist(), pandas.DataFrame(rows)]
        for table in [*tables, tmp_path / "table.npy"]:
            assert read_weight_table(table) == expected(rows)


def test_numbers_are_rounded_and_become_pythons_own():
    given_numbers = [numpy.float32(0.1), numpy.int8(-3), 2.0, Fraction(2, 3), Decimal("-1e6"), -1e-9, True]
    table = read_weight_table(given_numbers + [0] * 9)
    assert repr(table[:7]) == "(0.1, -3, 2, 0.666667, -1000000, 0, 1)"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (numpy.full((4, 4), 1.5e6), "the weight of r1c1 is 1500000, but the limits are -1,000,000 and"),
        ([0] * 15 + [10**400], "the weight of r4c4 is far past the limits"),
        ([0] * 15 + [numpy.float64("nan")], "r4c4 is nan, not a number"),
        ([0] * 15 + [pandas.NA], "r4c4 is nan, not a number"),
        ([0] * 15 + [numpy.str_("1")], "r4c4 is '1', not a number"),
        ([0] * 15 + [numpy.complex128(1j)], "r4c4 is 1j, not a number"),
        ([0] * 15 + [[1]], "r4c4 is a sequence"),
        (
            numpy.full((4, 4, 4), numpy.inf),
            "the digit 1 in r1c1 is inf; -inf forbids a choice, also when min",
        ),
        (numpy.ones((9, 81)), "have 9 rows of 81 numbers; a 9x9 board takes 9 rows of 9 weights"),
        (numpy.ones((9, 9, 10)), "have 3 dimensions, 9x9x10"),
        (numpy.ones((3, 3, 3, 3)), "have 4 dimensions"),
        (numpy.broadcast_to(1, (10**6, 10**6)), "have 1000000 rows of 1000000 numbers"),
        ([1] * 80, "are one list of 80 numbers"),
        ([], "are one list of 0 numbers"),
        ([[1] * 4] * 3 + [[1] * 5], "row 4 of the weights has 5 entries, but row 1 has 4"),
        (itertools.count(), "at most 625 entries"),
        (dict.fromkeys(range(16), 1), "list of its values"),
        (None, "must be rows of numbers"),
    ],
)
def test_a_faulty_table_is_refused_in_plain_numbers(table, cause):
    with pytest.raises(InputError, match=cause):
        read_weight_table(table)


def test_a_faulty_array_file_is_refused(tmp_path):
    path = tmp_path / "table.npy"

    def assert_refused(cause):
        with pytest.raises(InputError, match=f"table.npy: .*{cause}"):
            read_weight_table(path)

    assert_refused("can't read it")
    numpy.save(path, numpy.ones((4, 4), object))
    assert_refused("no array of numbers")
    numpy.save(path, numpy.ones((4, 4), complex))
    assert_refused("real numbers")
    numpy.save(path, numpy.ones((4, 5)))
    assert_refused("4 rows of 5")
    path.write_bytes(path.read_bytes()[:-8])
    assert_refused("cut off")
