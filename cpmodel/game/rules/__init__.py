"""The families of rules, and the parser of their text.

Start with `rule`, which says what a family provides. `families` lists them all, and `parsing` turns lines
of text into them. Related families share a file.
"""
