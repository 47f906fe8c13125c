"""The fields in the links that we write."""

import json
from urllib.parse import unquote

from cpmodel import Board
from cpmodel.interop.fpuzzles.lz_string import decompress
from cpmodel.interop.fpuzzles.write import write_link


def fields_of(link):
    packed = unquote(link.removeprefix("https://sudokupad.app/fpuzzles"))
    return json.loads(decompress(packed.rstrip("=")))


def fields_under(*rules, size=6):
    """Return the fields in a link to the empty board under these rules."""
    return fields_of(write_link(Board([0] * size**2, rules=rules), "sudokupad", None).url)
