"""Target Sudoku: complete a board so that the sum of digit × cell weight is as high as it can be.

`__init__.pyi` lists the public names. Each is loaded on first use, so that a command pays only for the
libraries that it needs.
"""

import lazy_loader

__version__ = "1.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
