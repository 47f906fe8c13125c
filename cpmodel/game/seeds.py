"""Random generators from a user's seed."""

from random import Random

from cpmodel.game.errors import whole_number


def seeded(seed: int | None) -> Random:
    """With no seed, the system's entropy: two calls differ, within one process too."""
    return Random(None if seed is None else whole_number("the seed", seed, least=0))
