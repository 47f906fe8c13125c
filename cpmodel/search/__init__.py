"""Depth-first search for completions: in Python for short work, and compiled for long."""
