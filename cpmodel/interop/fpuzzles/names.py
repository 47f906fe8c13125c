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

# Under this key, a cell of the grid lists the only digits that it may hold.
PENCIL_MARKS = "givenPencilMarks"


def german_gap(size: int) -> int:
    """Return the least difference on a German whisper of a board of this `size`. A Dutch one's is 1 less."""
    return (size + 1) // 2


def lockout_gap(size: int) -> int:
    """Return the least difference between the ends of f-puzzles' lockout line on a board of this `size`."""
    return size // 2


def has_our_entropic_classes(size: int) -> bool:
    """Return whether f-puzzles cuts the digits up to this `size` into low, middle and high ones as we do.

    If the thirds can't be equal, it makes the middle one the odd one out, while we make the low one largest.
    """
    return size % 3 == 0
