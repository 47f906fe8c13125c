"""Boards and results into text, pictures and files."""
