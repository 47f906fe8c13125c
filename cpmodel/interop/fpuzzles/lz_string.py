"""The Base64 form of lz-string, in which links hold f-puzzles' JSON.

The method is LZW. The text is cut into *pieces*, and each is written as a code. After each piece, both the
writer and the reader give the next free code to that piece plus the character that follows it. Three codes
are special: two announce a new character, which is then spelt out and gets a code too, and one ends the text.
This is how "abab" is written:

    text     a           b           ab          (end)
    written  0, 97       0, 98       5           2
    learnt   3 = a       4 = b       6 = ba
                         5 = ab

A code has just enough bits for the next free code, and its lowest bit comes first. Each six bits then become
one character of Base64.

The libraries for this format are no longer kept up, and can't bound what a short link expands into.
"""

from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits

MAX_LENGTH = 1_000_000  # of a text that is decompressed

_NEW_8_BIT_CHARACTER = 0
_NEW_16_BIT_CHARACTER = 1
_END = 2
_FIRST_PIECE = 3

_BITS_PER_SYMBOL = 6
_BASE64 = ascii_uppercase + ascii_lowercase + digits + "+/"
_SYMBOL_OF_BITS = {f"{value:06b}": symbol for value, symbol in enumerate(_BASE64)}
_BITS_OF_SYMBOL = {symbol: bits for bits, symbol in _SYMBOL_OF_BITS.items()}
_BITS_OF_SYMBOL["-"] = _BITS_OF_SYMBOL["/"]  # lz-string's form for links writes - in place of /.

_DAMAGED = "the link is cut off or damaged; copy all of it"


def compress(text: str) -> str:
    """Pack a `text` that is ASCII, as JSON can always be."""
    codes: dict[str, int] = {}
    bit_strings = []
    previous_piece = ""
    start = 0
    while start < len(text):
        code_width = (_FIRST_PIECE + len(codes)).bit_length()
        character = text[start]
        is_new = character not in codes
        if is_new:
            codes[character] = _FIRST_PIECE + len(codes)
        if previous_piece:
            codes[previous_piece + character] = _FIRST_PIECE + len(codes)

        end = start + 1
        while end < len(text) and text[start : end + 1] in codes:
            end += 1
        piece = text[start:end]
        if is_new:
            bit_strings += [_to_bits(_NEW_8_BIT_CHARACTER, code_width), _to_bits(ord(character), 8)]
        else:
            bit_strings.append(_to_bits(codes[piece], code_width))
        previous_piece = piece
        start = end
    bit_strings.append(_to_bits(_END, (_FIRST_PIECE + len(codes)).bit_length()))
    return _to_base64("".join(bit_strings))


def _to_bits(number: int, width: int) -> str:
    """Return a number as so many zeros and ones, with its lowest bit first."""
    return f"{number:0{width}b}"[::-1]


def _to_base64(bits: str) -> str:
    """Return the Base64 of some bits, padded as lz-string pads it: with at least one 0, and then with =."""
    bits += "0" * (_BITS_PER_SYMBOL - len(bits) % _BITS_PER_SYMBOL)
    starts = range(0, len(bits), _BITS_PER_SYMBOL)
    symbols = "".join(_SYMBOL_OF_BITS[bits[start : start + _BITS_PER_SYMBOL]] for start in starts)
    return symbols + "=" * (-len(symbols) % 4)


def decompress(packed: str) -> str:
    """Unpack a text. `packed` holds the symbols of Base64 only, without any = at its end.

    Raises:
        ValueError: If it is damaged, or the text would be longer than `MAX_LENGTH`.
    """
    bits = (bit for symbol in packed for bit in _BITS_OF_SYMBOL[symbol])
    piece_of_code = [""] * _FIRST_PIECE
    pieces = []
    previous_piece = ""
    length = 0
    while True:
        next_free_code = len(piece_of_code)
        code = _read_number(bits, next_free_code.bit_length())
        if code == _END:
            break
        if code in (_NEW_8_BIT_CHARACTER, _NEW_16_BIT_CHARACTER):
            piece = chr(_read_number(bits, 8 if code == _NEW_8_BIT_CHARACTER else 16))
            piece_of_code.append(piece)
        elif code < next_free_code:
            piece = piece_of_code[code]
        elif code == next_free_code and previous_piece:
            # The writer has used the very code that we are about to learn. That is the previous piece plus
            # this one's first character, so both start alike.
            piece = previous_piece + previous_piece[0]
        else:
            raise ValueError(_DAMAGED)
        if previous_piece:
            piece_of_code.append(previous_piece + piece[0])
        pieces.append(piece)
        previous_piece = piece
        length += len(piece)
        if length > MAX_LENGTH:
            raise ValueError(f"the link expands past the limit of {MAX_LENGTH:,} characters")
    # JavaScript holds a character such as an emoji as a surrogate pair, which this joins again.
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _read_number(bits: Iterator[str], width: int) -> int:
    lowest_bit_first = "".join(islice(bits, width))
    if len(lowest_bit_first) < width:
        raise ValueError(_DAMAGED)
    return int(lowest_bit_first[::-1], 2)
