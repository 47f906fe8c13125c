"""What a cell may hold: a digit or a blank.

An alphabet gives a cell's value in two steps. `spellings` is a table of the usual spellings, which is quick,
and also tells a row of cells from a line of words. `parse` takes any other spelling, or says what is wrong.
"""

import re
from functools import cache

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import ALL_SIZES, SYMBOLS

BLANKS = frozenset(["0", ".", "_", "*", "$", "?", "x", "X", "-", "", "-1", "null", "None"])

# A number in any notation, such as 5, -5.0 or 5.000e+00. The bounds keep it within the range of a float.
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}(\.[0-9]{0,30})?([eE][-+]?[0-9]{1,2})?")
_LONGEST_QUOTE = 20


def is_number(field: str) -> bool:
    return _NUMBER.fullmatch(field) is not None


def quoted(field: str) -> str:
    """Return the user's text in quotes, cut short to fit in a message."""
    return repr(field if len(field) <= _LONGEST_QUOTE else field[:_LONGEST_QUOTE] + "...")


class BoardAlphabet:
    """The alphabet of boards. If there are `symbols`, they spell the digits in place of 1-9 and A-P."""

    def __init__(self, symbols: str | None = None) -> None:
        if symbols is not None:
            if len(symbols) not in ALL_SIZES or len(set(symbols)) != len(symbols):
                raise InputError("`symbols=` needs one character for each digit, all different")
            if not symbols.isalnum():
                raise InputError(f"`symbols=` takes letters and digits only, not {symbols!r}")
        self.symbols = symbols

    def spellings(self, size: int) -> dict[str, int]:
        """Return the value of each usual spelling of a cell on a board of this size. A blank's is 0."""
        return _digit_spellings(self.symbols, size)

    def parse(self, field: str, size: int) -> int:
        """Return the value of an unusual spelling, or raise a ValueError that says what is wrong with it."""
        if self.symbols:
            raise ValueError(f"{quoted(field)} is neither a blank nor one of the symbols {self.symbols}")
        digit = _whole_number(field, most=size)
        if digit is not None:
            return digit
        if is_number(field):
            hint = "; pencil marks are not read" if _looks_like_pencil_marks(field, size) else ""
            raise ValueError(f"{quoted(field)} is out of range: the digits are 1 to {size}{hint}")
        cause = f"{quoted(field)} is neither a digit from 1 to {size} nor a blank"
        if len(field) == 1 and field.isalpha():
            cause += "; if the digits are letters, list them with `symbols=`"
        raise ValueError(cause)


@cache
def _digit_spellings(symbols: str | None, size: int) -> dict[str, int]:
    blanks = dict.fromkeys(BLANKS, 0)
    numbers = {} if symbols else {str(digit): digit for digit in range(1, size + 1)}
    digits = {symbol: digit for digit, symbol in enumerate(symbols or SYMBOLS[:size], 1)}
    other_case = {symbol.swapcase(): digit for symbol, digit in digits.items()}
    # The later tables win, so the user's symbols may claim a blank's spelling, as hexadecimal claims 0.
    return blanks | numbers | other_case | digits


def _whole_number(field: str, most: int) -> int | None:
    """Return the number if it is whole and from 0 to `most`, and otherwise None.

    Spreadsheets and NumPy also write 5 as 05, 5.0 or 5.000e+00.
    """
    if not is_number(field):
        return None
    number = float(field)
    return int(number) if number.is_integer() and 0 <= number <= most else None


def _looks_like_pencil_marks(field: str, size: int) -> bool:
    """Tell whether a number is several different digits in rising order, such as 1257."""
    is_longer_than_a_digit = len(field) > len(str(size))
    return is_longer_than_a_digit and list(field) == sorted(set(field) - {"0", "-"})
