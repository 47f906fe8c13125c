"""What people call the rules, beside the families' own names."""

# Each name, with the family that says it here. "" is for a variant that no one family states.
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

# Names that are everyday words too, so that one alone shows no rule.
EVERYDAY_WORDS = frozenset(
    [
        "x", "boxes", "region", "area", "zone", "digits", "sum", "different", "index", "where", "equal",
        "greater", "less", "between", "negative",
    ]
)  # fmt: skip
