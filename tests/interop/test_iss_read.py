"""Reading the strings of Interactive Sudoku Solver."""

import io

import pytest

from cpmodel import Board, InputError, read_boards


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


def test_lines_are_several_puzzles_if_they_overlap():
    first = ".Cage~3~R1C1~R1C2.~R5C5_1"
    second = ".Cage~4~R1C1~R1C2.~R5C5_2"
    assert list(read_boards(io.StringIO(f"{first}\n{second}\n"))) == [Board.parse(first), Board.parse(second)]


def test_puzzles_of_several_lines_need_an_empty_line_between_them():
    with pytest.raises(InputError, match="an empty line between"):
        list(read_boards(io.StringIO(".Shape~4x4\n.~R1C1_1\n" * 2)))
