"""Boards and results as text, pictures and files.

- For programs: `records` has the plain formats, `table` has CSV, and `bulk` writes many grids at once.
- For a setter: `draft` writes a board with its title and its rules.
- For a terminal: `pretty` draws boards, inside the borders of `frames`, and `chart` draws a bar chart.
- For a browser: `svg` draws a board from the parts in the other `svg_` modules, and `notebook` has the
  pieces that Jupyter shows.
- For players: `booklet` lays out pages to print, and `play/` is a page to play in. `handout` words both.
- `output` is where the text goes: standard output or a file.
"""
