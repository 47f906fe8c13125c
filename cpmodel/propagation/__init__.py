"""Reasoning without a solver or a search: singles, implied sums, support, bounds, and checks in bulk."""
