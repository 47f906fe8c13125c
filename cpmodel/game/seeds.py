"""Random generators from a user's seed."""

from random import Random

from cpmodel.game.errors import whole_number


def seeded_random(seed: int | None) -> Random:
    """Check a user's seed, and return a random generator that starts from it.

    With no seed it starts from the system's entropy, so two calls differ even within one process.
    """
    if seed is None:
        return Random()
    return Random(whole_number("the seed", seed, least=0))
