"""The Base64 form of lz-string, in which links hold f-puzzles' JSON.

It is LZW: each code names an earlier piece of text, and adds a new piece, one character longer. The libraries
for it are no longer kept up, and can't bound what a short link expands into.
"""

from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits

MAX_LENGTH = 1_000_000
_SEXTETS = {symbol: f"{n:06b}" for n, symbol in enumerate(ascii_uppercase + ascii_lowercase + digits + "+/")}
_SYMBOLS = {bits: symbol for symbol, bits in _SEXTETS.items()}
_SEXTETS["-"] = _SEXTETS["/"]  # as its form for links has it
_BYTE, _WIDE, _END = range(3)  # the codes that name no piece
_DAMAGED = "the link is cut off or damaged; copy all of it"


def compress(text: str) -> str:
    """The text is ASCII, as JSON can be."""
    codes: dict[str, int] = {}
    bits = []
    unsent = set()  # characters that have a code, but have not been spelt out
    piece = ""
    known = _END  # the highest code that whoever reads the next one can expect

    def put(number: int, width: int) -> None:
        bits.append(f"{number:0{width}b}"[::-1])

    for character in [*text, None]:
        if character and character not in codes:
            codes[character] = len(codes) + _END + 1
            unsent.add(character)
        if character and piece + character in codes:
            piece += character
            continue
        width = known.bit_length()
        if piece in unsent:
            unsent.remove(piece)
            put(_BYTE, width)
            put(ord(piece), 8)
            known += 1
        else:
            put(codes[piece], width)
        known += 1
        if character:
            codes[piece + character] = len(codes) + _END + 1
            piece = character
    put(_END, known.bit_length())
    stream = "".join(bits)
    encoded = "".join(_SYMBOLS[stream[at : at + 6].ljust(6, "0")] for at in range(0, len(stream) + 1, 6))
    return encoded + "=" * (-len(encoded) % 4)


def decompress(encoded: str) -> str:
    bits = (bit for symbol in encoded for bit in _SEXTETS[symbol])

    def number(width: int) -> int:
        if len(own := "".join(islice(bits, width))) < width:
            raise ValueError(_DAMAGED)
        return int(own[::-1], 2)

    pieces = [""] * (_END + 1)  # by their codes
    text = []
    previous = ""
    length = 0
    while (code := number(len(pieces).bit_length())) != _END:
        if code in (_BYTE, _WIDE):
            pieces.append(chr(number(8 if code == _BYTE else 16)))
            code = len(pieces) - 1
        if code > len(pieces) or (code == len(pieces) and not previous):
            raise ValueError(_DAMAGED)
        piece = pieces[code] if code < len(pieces) else previous + previous[0]
        if previous:
            pieces.append(previous + piece[0])
        text.append(piece)
        previous = piece
        length += len(piece)
        if length > MAX_LENGTH:
            raise ValueError(f"the link expands past the limit of {MAX_LENGTH:,} characters")
    return "".join(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # JavaScript's pairs
