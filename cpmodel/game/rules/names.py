"""What people call the rules, beside the families' own names.

The reader uses these names to notice a rule in a file, and the parser to suggest a family for a wrong name.
"""

# This maps each name to our own for that rule, or to "" for a variant that no single family states.
OTHER_NAMES = {
    **dict.fromkeys(["killer", "sumdoku"], "cage"),
    **dict.fromkeys(["jigsaw", "irregular", "squiggly", "nonomino", "areas", "zones"], "regions"),
    **dict.fromkeys(["x", "sudoku-x", "x-sudoku"], "diagonal"),
    **dict.fromkeys(["hyper", "nrc"], "windoku"),
    **dict.fromkeys(["odd", "even", "parity"], "digits"),
    **dict.fromkeys(["little-killer", "xv"], "sum"),
    **dict.fromkeys(["extra-region", "argyle", "asterisk", "girandola", "center-dot"], "different"),
    "thermometer": "thermo",
    "slow-thermometer": "slow-thermo",
    "lunchbox": "sandwich",
    "quadruple": "quad",
    "clone": "equal",
    "between-line": "between",
    "modular-line": "modular",
    **dict.fromkeys(["indexer", "indexing", "row-indexer", "column-indexer"], "index"),
    "kropki": "white-dot",
    "consecutive": "white-dot",
    "latin-square": "boxes",
    **dict.fromkeys(
        [
            "fortress", "greater-than", "inequality", "inequalities", "futoshiki", "kenken", "calcudoku",
            "knight", "anti-queen", "miracle", "samurai", "toroidal",
        ],
        "",
    ),
}  # fmt: skip

# These names are everyday words too, so one of them alone is no sign of a rule.
EVERYDAY_WORDS = frozenset(
    [
        "x", "boxes", "region", "area", "zone", "digits", "sum", "different", "index", "where", "equal",
        "greater", "less", "between", "negative",
    ]
)  # fmt: skip
