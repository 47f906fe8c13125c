"""Rules in our own files: JSON Lines, and files of rules."""

import io
import json

from hypothesis import given, strategies

from cpmodel import Board, read_boards
from tests.ruled import ruled_boards


@given(strategies.lists(ruled_boards(4) | ruled_boards(6) | strategies.just(Board.empty()), min_size=1))
def test_each_json_record_keeps_its_own_size_and_rules(boards):
    text = "".join(json.dumps(board.to_dict()) + "\n" for board in boards)
    assert list(read_boards(io.StringIO(text))) == boards


def test_a_file_of_rules_names_the_line_of_a_fault(cli, folder):
    (folder / "rules.txt").write_bytes(
        b"\xef\xbb\xbf# mine\r\n\r\nDiagonal  # both\r\ncage 3, r1c1, r1c5\r\n"
    )
    too_small = cli("count", "--empty", "--size", 4, "--rules", "rules.txt")
    assert "rules.txt, line 4: the rule" in too_small.err
    large_enough = cli("solve", "--empty", "--size", 6, "--rules", "rules.txt", "--format", "json")
    assert json.loads(large_enough.out)["rules"] == ["diagonal", "cage 3 r1c1 r1c5"]
