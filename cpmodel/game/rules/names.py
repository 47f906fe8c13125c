"""What people call the rules and the variants, beside the families' own names.

The reader uses these names to notice a rule in a file, and the parser to suggest a family for a wrong name.
"""

_FAMILIES_THAT_NAME_A_VARIANT = [
    "regions", "diagonal", "windoku", "disjoint", "anti-knight", "anti-king", "non-consecutive", "cage",
    "arrow", "pill-arrow", "double-arrow", "zipper", "region-sum", "sum-line", "thermo", "slow-thermo",
    "whisper", "renban", "nabner", "palindrome", "lockout", "modular", "entropic", "white-dot", "black-dot",
    "sandwich", "x-sum", "skyscraper", "numbered-room", "quad", "counting-circles",
]  # fmt: skip

# The names under which puzzles are published. Each has the families that such a puzzle must use, or none
# where no family of ours is sure to state it.
VARIANTS: dict[str, tuple[str, ...]] = {
    **{family: (family,) for family in _FAMILIES_THAT_NAME_A_VARIANT},
    **dict.fromkeys(["killer", "sumdoku"], ("cage",)),
    **dict.fromkeys(["jigsaw", "irregular", "squiggly", "nonomino"], ("regions",)),
    **dict.fromkeys(["sudoku-x", "x-sudoku"], ("diagonal",)),
    **dict.fromkeys(["hyper", "nrc"], ("windoku",)),
    **dict.fromkeys(["odd-even", "even-odd"], ("digits",)),
    **dict.fromkeys(["little-killer", "xv"], ("sum",)),
    **dict.fromkeys(["extra-region", "argyle", "asterisk", "girandola", "center-dot"], ("different",)),
    **dict.fromkeys(["indexer", "indexing", "row-indexer", "column-indexer"], ("index",)),
    **dict.fromkeys(["kropki", "consecutive"], ("white-dot",)),
    **dict.fromkeys(["fortress", "greater-than", "inequality", "inequalities", "futoshiki"], ("greater",)),
    "thermometer": ("thermo",),
    "slow-thermometer": ("slow-thermo",),
    "lunchbox": ("sandwich",),
    "quadruple": ("quad",),
    "clone": ("equal",),
    "between-line": ("between",),
    "modular-line": ("modular",),
    "latin-square": ("boxes",),
    "miracle": ("anti-knight", "anti-king", "non-consecutive"),
    **dict.fromkeys(["kenken", "calcudoku", "knight", "anti-queen", "samurai", "toroidal"], ()),
}

# This maps each other name for one family to our own.
OTHER_NAMES = {
    **{name: families[0] for name, families in VARIANTS.items() if len(families) == 1},
    **dict.fromkeys(["areas", "zones"], "regions"),
    **dict.fromkeys(["odd", "even", "parity"], "digits"),
}
