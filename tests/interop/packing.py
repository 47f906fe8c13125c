"""A second writer of lz-string, for any text. Unlike ours, it spells each character in 16 bits."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

BASE64 = ascii_uppercase + ascii_lowercase + digits + "+/"
NEW_16_BIT_CHARACTER = 1
END = 2
FIRST_PIECE = 3


def bits_of(number, width):
    return f"{number:0{width}b}"[::-1]


def pack(text):
    # JavaScript holds a text as units of UTF-16, and an emoji takes two of them.
    text = "".join(map(chr, memoryview(text.encode("utf-16-le")).cast("H")))
    codes = {}
    bits = ""
    previous_piece = ""
    while text:
        width = (FIRST_PIECE + len(codes)).bit_length()
        character = text[0]
        is_new = character not in codes
        if is_new:
            codes[character] = FIRST_PIECE + len(codes)
        if previous_piece:
            codes[previous_piece + character] = FIRST_PIECE + len(codes)
        piece = max(filter(text.startswith, codes), key=len)
        if is_new:
            bits += bits_of(NEW_16_BIT_CHARACTER, width) + bits_of(ord(character), 16)
        else:
            bits += bits_of(codes[piece], width)
        text = text.removeprefix(piece)
        previous_piece = piece
    bits += bits_of(END, (FIRST_PIECE + len(codes)).bit_length())
    return "".join(BASE64[int(sextet, 2)] for sextet in re.findall(".{6}", bits + "00000"))
