"""Reasoning without a solver or a search: singles, multipliers, and checks in bulk."""
