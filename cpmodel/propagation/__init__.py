"""Reasoning without a solver: singles, and a short search for a completion."""
