"""Hurry through a file whose boards are all laid out alike.

The line reader is slow, and a large file seldom needs it. Once it has read a board in a plain layout, that
board's text becomes a template, and the boards that follow in exactly that layout are taken as one block. The
line reader takes over again at the first one that differs.
"""

from collections.abc import Iterator

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SIZE_OF_AREA
from cpmodel.game.ruleset import ruleset_of
from cpmodel.reading.blocks import Block, Template
from cpmodel.reading.drawn.gatherer import Gatherer
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Record
from cpmodel.reading.text import TextBuffer


def records_and_blocks(text: TextBuffer, options: ReadOptions) -> Iterator[Record | Block]:
    """Yield the line reader's records, with blocks of boards in their place wherever that is possible."""
    gatherer = Gatherer(text, options)
    template = None
    for record in gatherer:
        yield record
        is_title = record.title and not record.fields
        if is_title:
            continue
        board_text = gatherer.take_recent_text()
        # A template includes what stands between two boards, which the first board doesn't show.
        if gatherer.board_count < 2 or gatherer.has_read_ahead:
            continue
        template = _template_of(record, board_text, options) or template
        if template and (block := template.take(text)):
            gatherer.board_count += block.board_count
            yield block


def _template_of(record: Record, board_text: str, options: ReadOptions) -> Template | None:
    """Return the template of a sound, drawn board in a plain layout, or None for any other record."""
    numbers = record.fields.get("board")
    if not isinstance(numbers, tuple):
        return None
    try:
        ruleset = ruleset_of(SIZE_OF_AREA[len(numbers)], options.rules)
    except InputError:
        return None  # The user's rules don't fit this size, and the board has already been refused for that.
    template = Template(ruleset, options.alphabet, board_text)
    return template if template.is_plain else None
