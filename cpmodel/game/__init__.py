"""The words of the game: shapes, boards, objectives and results. It depends on nothing else."""
