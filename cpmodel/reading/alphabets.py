"""What a cell may hold: a digit or a blank on a board, or a number in a file of weights."""

import re
from functools import cache

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import ALL_SIZES, SYMBOLS
from cpmodel.game.objective import MAX_WEIGHT

BLANKS = frozenset(["0", ".", "_", "*", "$", "x", "X", "-", "", "-1", "null", "None"])
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}(\.[0-9]{0,30})?([eE][-+]?[0-9]{1,2})?")


def is_number(field: str) -> bool:
    return _NUMBER.fullmatch(field) is not None


def quoted(field: str) -> str:
    return repr(field if len(field) <= 20 else field[:20] + "...")


def _whole(field: str, most: int) -> int | None:
    """Spreadsheets and NumPy also write 5 as 05, 5.0 or 5.000e+00."""
    number = float(field) if is_number(field) else -1.0
    return int(number) if number.is_integer() and 0 <= number <= most else None


@cache
def _spellings(symbols: str | None, size: int) -> dict[str, int]:
    digits = {symbol: digit for digit, symbol in enumerate(symbols or SYMBOLS[:size], 1)}
    other_case = {symbol.swapcase(): digit for symbol, digit in digits.items()}
    numbers = {} if symbols else {str(digit): digit for digit in range(1, size + 1)}
    return dict.fromkeys(BLANKS, 0) | numbers | other_case | digits


class Digits:
    """`symbols` spell the digits in order, in place of 1-9 and A-P."""

    noun = "board"
    has_groups = True  # cells may be run together, as in "905 401 000"

    def __init__(self, symbols: str | None = None) -> None:
        if symbols is not None:
            if len(symbols) not in ALL_SIZES or len(set(symbols)) != len(symbols):
                raise InputError("`symbols=` needs one character for each digit, all different")
            if not symbols.isalnum():
                raise InputError(f"`symbols=` takes letters and digits only, not {symbols!r}")
        self.symbols = symbols

    def known(self, size: int) -> dict[str, int]:
        """The value of each usual spelling of a cell."""
        return _spellings(self.symbols, size)

    def value(self, field: str, size: int) -> int:
        """The value of any other field, or a ValueError that says what is wrong with it."""
        if self.symbols:
            raise ValueError(f"{quoted(field)} is neither a blank nor one of the symbols {self.symbols}")
        if (digit := _whole(field, size)) is not None:
            return digit
        if is_number(field):
            are_marks = len(field) > len(str(size)) and list(field) == sorted(set(field) - {"0", "-"})
            hint = "; pencil marks are not read" if are_marks else ""
            raise ValueError(f"{quoted(field)} is out of range: the digits are 1 to {size}{hint}")
        cause = f"{quoted(field)} is neither a digit from 1 to {size} nor a blank"
        if len(field) == 1 and field.isalpha():
            cause += "; if the digits are letters, list them with `symbols=`"
        raise ValueError(cause)


class WeightNumbers:
    noun = "table of weights"
    symbols: str | None = None
    has_groups = False

    def known(self, size: int) -> dict[str, int]:
        return {digit: int(digit) for digit in "0123456789"}

    def value(self, field: str, size: int) -> int:
        if re.fullmatch(r"[1-9][0-9]{0,2}\.000", field):
            raise ValueError(
                f"{quoted(field)} may be {field[:-4]} or {field[:-4]}000; write it without the point"
            )
        if (weight := _whole(field, MAX_WEIGHT)) is None:
            found = quoted(field) if field else "an empty cell"
            raise ValueError(f"{found} is not a weight: weights are whole numbers from 0 to {MAX_WEIGHT:,}")
        return weight


Alphabet = Digits | WeightNumbers
