"""The line reader, for boards as people draw or type them, and for any file that is no table and no XML.

A line passes through these modules in turn:

1. `lines` strips it of comments and quotes. It hands JSON, code and setters' strings to their own parsers,
   and has `frames` write dots into a frame's empty cells.
2. `classifier` splits it into cells, and says what kind of line it is, judging by that line alone.
3. `lookahead` holds it until it is needed, since some lines can be told only by those that follow.
4. `gatherer` collects rows into boards. It asks `shapes` for a board's size, `numbering` whether a lone
   number is a count, and `blank_lines` whether a line of blanks is a row.
5. `values` turns a board's rows into numbers, or says which row is wrong.

Two more modules work on the records that come out. `repeats` hurries through boards that are all laid out
alike, and `solutions` leaves out what the file calls a solution.
"""
