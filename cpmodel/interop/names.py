"""What f-puzzles and Interactive Sudoku Solver call our rules, for reading and for writing."""

# In a link of ours, it lists the rules that f-puzzles has no key for. An editor drops it.
OWN_KEY = "cpmodel"

FPUZZLES_SWITCHES = {
    "diagonal+": "diagonal up",
    "diagonal-": "diagonal down",
    "antiknight": "anti-knight",
    "antiking": "anti-king",
    "disjointgroups": "disjoint",
}
FPUZZLES_LINES = {
    "thermometer": "thermo", "slowthermometer": "slow-thermo", "palindrome": "palindrome", "renban": "renban",
    "whispers": "whisper", "betweenline": "between", "lockout": "lockout", "regionsumline": "region-sum",
    "entropicline": "entropic", "modularline": "modular", "zipperline": "zipper", "nabner": "nabner",
    "doublearrow": "double-arrow",
}  # fmt: skip
FPUZZLES_OUTSIDE = {"sandwichsum": "sandwich", "xsum": "x-sum", "skyscraper": "skyscraper"}

ISS_SAME_ARGUMENTS = {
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
ISS_OUTSIDE = {
    "Sandwich": "sandwich",
    "XSum": "x-sum",
    "Skyscraper": "skyscraper",
    "NumberedRoom": "numbered-room",
}
