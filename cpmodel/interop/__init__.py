"""The formats of other programs, with the reading and the writing of each side by side."""
