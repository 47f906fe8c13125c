"""The keys of `Pair` and `PairX`, which spell out a relation between the digits of two cells.

A key has a bit for each pair of digits, in the order (1, 1), (1, 2) and so on. Each character holds six of
these bits, lowest first, and is taken from the URL-safe alphabet of Base64. Zeros at the end are left out.
"""

from collections.abc import Container
from itertools import product
from string import ascii_lowercase, ascii_uppercase, digits

DigitPair = tuple[int, int]

_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "-_"
_BITS_PER_CHARACTER = 6
_LONGEST_KEY = 43  # This holds the 256 bits of ISS's largest board.


def all_pairs(size: int) -> list[DigitPair]:
    """Return every pair of digits up to `size`, in the order of a key's bits."""
    return list(product(range(1, size + 1), range(1, size + 1)))


def key_of(allowed_pairs: Container[DigitPair], size: int) -> str:
    """Return the key of the relation that has these `allowed_pairs` of the digits up to `size`."""
    bits = [pair in allowed_pairs for pair in all_pairs(size)]
    key = ""
    for start in range(0, len(bits), _BITS_PER_CHARACTER):
        bits_of_character = bits[start : start + _BITS_PER_CHARACTER]
        key += _ALPHABET[sum(bit << place for place, bit in enumerate(bits_of_character))]
    return key.rstrip(_ALPHABET[0])


def pairs_allowed_by(key: str, size: int) -> set[DigitPair]:
    """Return the pairs of digits up to `size` that a `key` allows, or raise ValueError if it is no key."""
    if len(key) > _LONGEST_KEY or not set(key) <= set(_ALPHABET):
        raise ValueError(f"{key[:20]!r} is not the key of a relation between two digits")
    bits = [
        (_ALPHABET.index(character) >> place) & 1 for character in key for place in range(_BITS_PER_CHARACTER)
    ]
    return {pair for pair, bit in zip(all_pairs(size), bits, strict=False) if bit}
