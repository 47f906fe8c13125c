"""The `draft` format: one board with its title, its author and its rules, as a text that a setter can edit.

title: Monday
0 0 3 0
0 0 0 0
0 0 0 0
0 1 0 0

thermo r1c1-r1c2-r2c2
"""

from cpmodel.game.board import Board


def draft_text(board: Board) -> str:
    """Return the `board` as a draft, with no final newline."""
    lines = []
    for key in ("title", "author"):
        # After a line break, the rest of a title would be read as a rule or a row.
        text = " ".join(board.credits.get(key, "").split())
        if text:
            lines.append(f"{key}: {text}")
    lines.append(str(board))
    if board.rules:
        lines += ["", *board.rules]
    return "\n".join(lines)
