"""Reading the strings of Interactive Sudoku Solver."""

import io
from urllib.parse import quote

import pytest
from hypothesis import given, settings, strategies

from cpmodel import Board, InputError, completions, read_boards
from cpmodel.interop.iss.pair_keys import all_pairs, key_of

PRIME_JIGSAW = "0000101111222232333344444"


@pytest.mark.parametrize(
    ("item", "rules"),
    [
        (".Cage~5~R1C2~R1C3", ["cage 5 r1c2 r1c3"]),
        (".Cage~0~R1C2~R2C3", ["different r1c2 r2c3"]),
        (".Diagonal~1.AntiKnight", ["diagonal up", "anti-knight"]),
        (".~R2C2_2_4", ["digits 24 r2c2"]),
        (".X~R1C2~R1C3.Whisper~2~R2C1~R2C2", ["sum 10 r1c2 r1c3", "whisper 2 r2c1 r2c2"]),
        (".LittleKiller~5~R3C1", ["sum 5 r3c1 r4c2"]),
        (".LittleKiller~5~R1C2", ["sum 5 r1c2 r2c1"]),
        (".LittleKiller~5~R2C4", ["sum 5 r2c4 r1c3"]),
        (".LittleKiller~5~R4C3", ["sum 5 r4c3 r3c4"]),
        (".NoBoxes.Jigsaw~0001201122312333", ["regions 0001201122312333"]),
        (".Jigsaw~0000011001100000", ["different r2c2 r2c3 r3c2 r3c3"]),
        (".NoBoxes.Jigsaw~0000011001100000", ["boxes none", "different r2c2 r2c3 r3c2 r3c3"]),
        (
            ".NoBoxes.Jigsaw~0001201122312333.DisjointSets",
            [
                "regions 0001201122312333",
                "different r1c1 r1c3 r3c1 r3c3",
                "different r1c2 r1c4 r3c2 r3c4",
                "different r2c1 r2c3 r4c1 r4c3",
                "different r2c2 r2c4 r4c2 r4c4",
            ],
        ),
        (".V~R1C2~R1C3~R2C3", ["sum 5 r1c2 r1c3", "sum 5 r1c3 r2c3"]),
        (".WhiteDot~R1C2~R2C3~R1C3", ["white-dot r1c2 r1c3", "white-dot r2c3 r1c3"]),
        (".Whisper~2~R2C1~R2C2~R3C1~R2C1", ["whisper 2 r2c1 r2c2 r3c1", "whisper 2 r3c1 r2c1"]),
        (".Sandwich~0~C2.Lunchbox~2~R2C1~R2C2~R3C2", ["sandwich 0 r1c2-r4c2", "sandwich 2 r2c1 r2c2 r3c2"]),
        (
            ".XSum~C2~5~6.Skyscraper~R3~~2",
            ["x-sum 5 r1c2-r4c2", "x-sum 6 r4c2-r1c2", "skyscraper 2 r3c4-r3c1"],
        ),
        (".NumberedRoom~R2~3~", ["numbered-room 3 r2c1-r2c4"]),
        (".Quad~R2C2~3~1.ContainAtLeast~2_2~R1C2~R2C3", ["quad 13 r2c2 r2c3 r3c2 r3c3", "quad 22 r1c2 r2c3"]),
        (".Indexing~C~R2C3.Indexing~R~R2C3", ["index 3 r2c1-r2c4", "index 2 r1c3-r4c3"]),
        (".PillArrow~2~R2C2~R2C1~R3C1~R4C1", ["pill-arrow 2 r2c1 r2c2 r3c1 r4c1"]),
        (".StrictKropki.StrictXV", ["negative white-dot", "negative black-dot", "negative xv"]),
        (".EqualSum~R2C1~R2C2~-~R3C3", ["where r2c1 + r2c2 == r3c3"]),
        (".Sum~7_=_1_11_-1~R2C1~R2C2~R3C3", ["where r2c1 + 11 * r2c2 - r3c3 == 7"]),
        (".SameValues~2~R2C1~R3C3.GreaterThan~R2C2~R2C1", ["equal r2c1 r3c3", "greater r2c2 r2c1"]),
        (
            ".Lockout~2~R2C1~R2C2~R3C3.SumLine~5~R4C1~R4C2",
            ["lockout 2 r2c1 r2c2 r3c3", "sum-line 5 r4c1 r4c2"],
        ),
        (
            ".Modular~3~R2C1~R2C2~R3C2~R3C1~R2C1",
            ["modular 3 r2c1 r2c2 r3c2 r3c1", "modular 3 r3c2 r3c1 r2c1"],
        ),
        (".Modular~2~R2C1~R2C2~R2C1", ["modular 2 r2c1 r2c2", "modular 2 r2c2 r2c1"]),
        (".Modular~1~R2C1~R2C2~R2C1", ["modular 1 r2c1 r2c2"]),
        (".Lockout~0~R2C1~R2C2~R3C3", ["lockout 1 r2c1 r2c2 r3c3"]),
        (".StrictXV.Sum~5~R2C1~R2C2", ["negative xv", "where r2c1 + r2c2 == 5"]),
        (
            ".Pair~vzI~_slow~R2C1~R2C2~R3C3~~R4C1~R4C2~_R1C1~R1C3~R1C4",
            ["slow-thermo r2c1 r2c2 r3c3", "slow-thermo r4c1 r4c2", "slow-thermo r1c3 r1c4"],
        ),
        (".PairX~MGD~~R2C1~R2C2~R3C3", ["nabner r2c1 r2c2 r3c3"]),
        (
            ".Pair~C~_~R2C1~R2C2~R3C3",
            ["where all(10 * a + b in [12] for a, b in [(r2c1, r2c2), (r2c2, r3c3)])"],
        ),
        (
            ".PairX~-_P~_~R2C1~R2C2~R3C3",
            ["where all(10 * a + b not in [11] for a, b in [(r2c1, r2c2), (r2c1, r3c3), (r2c2, r3c3)])"],
        ),
        (".Binary~_-P~~R2C1~R3C3", ["where 10 * r2c1 + r3c3 not in [11]"]),
        (".BinaryX~_-P~~R2C1~R3C3", ["where 10 * r2c1 + r3c3 not in [11]"]),
    ],
)
def test_an_item_gives_the_same_rules_however_it_is_pasted(item, rules):
    text = f".Shape~4x4{item}.~R1C1_1"
    spellings = [
        text,
        text + ".",
        text.replace(".", "\n."),
        text.replace(".~R1C1", "\n.~R1C1"),
        f"https://example.org/?q={text.replace('~', '%7E')}",
    ]
    for spelling in spellings:
        assert Board.parse(spelling) == Board([1] + [0] * 15, rules=rules)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".FullRank~C1~8~.~R1C1_1", "FullRank"),
        (".SumLine~10~R1C1~R1C2~LOOP", "SumLine~10~LOOP"),
        (".SameValues~2~R1C1~R1C2~R5C5~R6C6", "SameValues~2"),
        (".XSum~C1~4~4~4", "one or two clues"),
        (".Cage~5~R1C1~R1Cb", "off the 9x9 board"),
        (".XSum~R10~4~", "not stand at the end of a row"),
        (".Modular~3~R1C1~R1C2~R1C1", "comes back to r1c1 so soon that the cell would be compared with"),
        (".Entropic~R1C1~R1C2~r1c1", "comes back to r1c1"),
        (".Renban~R1C1~R1C2~R2C2~R2C1~R1C1", "comes back to r1c1"),
        (".Quad~R1C1~1.Quad~R1C1~2", "2 Quad clues at R1C1, and ISS would keep only the last"),
        (".XSum~C1~4~.XSum~C1~5~6", "2 XSum clues at the start of C1"),
        (".Shape~6x6.GlobalEntropy", "GlobalEntropy is for 9x9 boards"),
        (".LookAndSay~123~R1C1~R1C2", "pairs of a count and a digit"),
        (".LookAndSay~1323~R1C1~R1C2", "counts a digit twice"),
        (".ContainExact~1_10~R1C1~R1C2", "digits from 1 to 9"),
        (".ContainExact~1~R1C1~R1C2~r1c1", "names r1c1 twice"),
        (".EqualityCage~R1C1~R1C2~R1C3", "even number of cells"),
        (".PairX~C~_~R1C1~R2C2", "the same both ways round"),
        (".Pair~C*~_~R1C1~R2C2", "not the key of a relation"),
        (".Pair~C~_~R1C1~R2C2~~R3C3", "r3c3 alone in a group"),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(text, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        list(read_boards(io.StringIO("\n" + text)))


def test_an_item_that_we_lack_may_be_ignored_as_its_refusal_says():
    text = ".Shape~4x4.FullRank~C1~2~"
    with pytest.raises(InputError, match=r"ignore=\['FullRank'\]"):
        Board.parse(text)
    assert Board.parse(text, ignore="FullRank") == Board.empty(4)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (".Shape~5x5", ["boxes none"]),
        (".Shape~5x5.DisjointSets", ["boxes none"]),
        (
            f".Shape~5x5.Jigsaw~{PRIME_JIGSAW}.RegionSumLine~R1C4~R1C5~R2C5",
            [f"regions {PRIME_JIGSAW}", "region-sum r1c4 r1c5 r2c5"],
        ),
        (".Shape~12x12.XSum~R11~9~.Sandwich~7~C10", ["x-sum 9 r11c1-r11c12", "sandwich 7 r1c10-r12c10"]),
        # Users may have kept these strings from cpmodel, though ISS takes none of them.
        (".Shape~12x12.XSum~Rb~9~.Sandwich~7~Ca", ["x-sum 9 r11c1-r11c12", "sandwich 7 r1c10-r12c10"]),
        (".Shape~6x6.Entropic~R1C1~R1C2~R1C3", ["entropic r1c1 r1c2 r1c3"]),
        (".Shape~6x6.Between~R1C1~R2C2.XSum~R1~0~", ["between r1c1 r2c2", "x-sum 0 r1c1-r1c6"]),
        (".Shape~6x6.Sum~401_=_200_1~R1C1~R2C2", ["where 200 * r1c1 + r2c2 == 401"]),
    ],
)
def test_an_item_whose_meaning_depends_on_the_size(text, rules):
    board = Board.parse(text)
    assert board == Board([0] * board.size**2, rules=rules)


@given(allowed=strategies.sets(strategies.sampled_from(all_pairs(4))))
@settings(max_examples=15)
def test_a_pair_allows_just_the_digits_of_its_key(allowed):
    board = Board.parse(f".Shape~4x4.Pair~{key_of(allowed, 4)}~_~R1C1~R2C3")
    assert {(grid.cells[0], grid.cells[6]) for grid in completions(board)} == allowed


def test_spare_dots_are_no_items():
    assert Board.parse("...Shape~6x6..AntiKing") == Board.parse(".Shape~6x6.AntiKing")


def test_a_string_may_start_with_a_name_that_has_only_letters_of_a_board():
    assert Board.parse(".GlobalMod.~R1C1_1") == Board.parse(".~R1C1_1.GlobalMod")


def test_the_name_of_a_pair_may_hold_any_character():
    text = ".Shape~4x4.Pair~vzI~_it's%201%2E5%7E~R1C1~R2C2"
    for spelling in [text, f"'{text}'", f"https://example.org/?q={quote(text)}"]:
        assert Board.parse(spelling).rules == ("slow-thermo r1c1 r2c2",)


def test_a_key_that_looks_like_a_cell_is_still_a_key():
    [rule] = Board.parse(".Shape~6x6.Pair~RaCb~_~R1C1~R2C3").rules
    assert rule == "where 10 * r1c1 + r2c3 in [11, 15, 22, 24, 25, 32, 41, 42, 44, 45]"


def test_an_item_that_stands_for_very_many_rules_is_refused():
    with pytest.raises(InputError, match="more rules than the limit"):
        Board.parse(".PairX~B~_" + "~R1C1~R2C2" * 2000)


@pytest.mark.parametrize(
    ("item", "description"),
    [(".Unheard~3", "Unheard~3"), (".Unheard~3~R1C1~R1C2~LOOP", "Unheard~3~LOOP"), (".Unheard", "Unheard")],
)
def test_an_unknown_item_is_named_with_each_of_its_outer_arguments_once(item, description):
    with pytest.raises(InputError, match=f"it has {description}, a rule"):
        Board.parse(".Shape~4x4" + item)
