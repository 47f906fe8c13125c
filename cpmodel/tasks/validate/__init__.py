"""`validate`: CP-SAT's answers against a second opinion.

`validating` gathers the cases, from files, `folders` of judge cases and random `sampling`. Each gets a trial,
either `against_baseline` or `against_program`, and the trials add up to a `report`. A user's program is found
by `executables`, run by `program`, and kept within its limits by `watching`. When it fails, `hints` guesses
why, and `shrinking` looks for a simpler board.
"""
