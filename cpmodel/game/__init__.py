"""The words of the game: shapes, boards, objectives and results."""
