"""The keys of f-puzzles, each with the name of our rule. The reader and the writer share them."""

# In a link of ours, this key lists the rules that f-puzzles has no key for. An editor drops it.
OUR_KEY = "cpmodel"

# The value of such a key is true or false.
SWITCHES = {
    "diagonal+": "diagonal up",
    "diagonal-": "diagonal down",
    "antiknight": "anti-knight",
    "antiking": "anti-king",
    "disjointgroups": "disjoint",
}

# An item is like {"lines": [["R1C1", "R1C2"]]}.
LINES = {
    "thermometer": "thermo",
    "slowthermometer": "slow-thermo",
    "palindrome": "palindrome",
    "renban": "renban",
    "whispers": "whisper",
    "betweenline": "between",
    "lockout": "lockout",
    "regionsumline": "region-sum",
    "entropicline": "entropic",
    "modularline": "modular",
    "zipperline": "zipper",
    "nabner": "nabner",
    "doublearrow": "double-arrow",
}

# An item is like {"cell": "R0C2", "value": "5"}.
OUTSIDE_CLUES = {"sandwichsum": "sandwich", "xsum": "x-sum", "skyscraper": "skyscraper"}
