"""Files into boards, on one path.

`sniffing` picks a file's format, and the format splits it into records. `picking` says which field of a
record is its board, and `signs` finds the rules among the others. `puzzles` joins the two.
"""
