"""The values of the game: geometry, rule sets, boards, objectives and results."""
