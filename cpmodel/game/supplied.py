"""The conveniences that the game's values offer, but only higher layers can do. The top level sets them."""

from collections.abc import Callable
from typing import Any

parse_board: Callable[..., Any]
render: Callable[[Any], str]
