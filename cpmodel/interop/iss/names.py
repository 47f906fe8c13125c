"""The names of ISS's items, each with the name of our rule. The reader and the writer share them."""

# These take the same arguments as our rules do, in the same order.
SAME_ARGUMENTS = {
    "AllDifferent": "different",
    "AntiConsecutive": "non-consecutive",
    "AntiKing": "anti-king",
    "AntiKnight": "anti-knight",
    "Arrow": "arrow",
    "Between": "between",
    "CountingCircles": "counting-circles",
    "DisjointSets": "disjoint",
    "DoubleArrow": "double-arrow",
    "Lockout": "lockout",
    "Lunchbox": "sandwich",
    "Palindrome": "palindrome",
    "RegionSumLine": "region-sum",
    "StrictXV": "negative xv",
    "Sum": "sum",
    "SumLine": "sum-line",
    "Thermo": "thermo",
    "Windoku": "windoku",
    "Zipper": "zipper",
}

# These name a whole row or column. `.XSum~C2~5~6` has the clue 5 above column 2, and the clue 6 below it.
# Either may be empty. A sandwich reads the same from both ends, and its clue comes first: `.Sandwich~5~C2`.
OUTSIDE_CLUES = {
    "Sandwich": "sandwich",
    "XSum": "x-sum",
    "Skyscraper": "skyscraper",
    "NumberedRoom": "numbered-room",
}

# The item `StrictKropki` stands for both of these rules together.
STRICT_KROPKI_RULES = ("negative white-dot", "negative black-dot")
