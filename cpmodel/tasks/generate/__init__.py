"""Many distinct grids: CP-SAT finds a few base grids, and their symmetries give the rest."""
