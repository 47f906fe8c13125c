"""Target Sudoku: complete a board so that the sum of digit × cell weight is as high as it can be.

`__init__.pyi` lists the public names. Each is loaded on first use, so that a command pays only for the
libraries that it needs.
"""

import lazy_loader

from cpmodel.game import supplied as _supplied

__version__ = "1.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _parse_board(text: str, **options: object) -> object:
    from cpmodel.tasks.arguments import parse_board

    return parse_board(text, **options)


_supplied.parse_board = _parse_board
_supplied.render = lambda value: __getattr__("render")(value)
