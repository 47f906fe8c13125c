"""`Work`: the limit on the effort of turning a board's conditions into primitives.

Effort is counted in steps and not in seconds, so that every machine refuses the same rules. A step takes
about as long as trying one arc of a diagram, and the limit comes to a second or two.
"""

MAX_WORK = 2_000_000  # This limit is on all the `where` rules of a board together.

SPLIT_IT = "split it with `and` or `all` into parts that each have fewer cells"


class Work:
    """The steps that one expression has taken, together with those that it is known to need."""

    def __init__(self) -> None:
        self.steps = 0

    def add(self, steps: int, advice: str = SPLIT_IT) -> None:
        """Count some more steps, and raise ValueError with the advice if they pass the limit."""
        self.steps += steps
        check_steps(self.steps, advice)


def check_steps(steps: int, advice: str = SPLIT_IT) -> None:
    """Raise ValueError with the advice if so many steps pass the limit."""
    if steps > MAX_WORK:
        raise ValueError(f"it needs more than the limit of {MAX_WORK:,} steps of work; {advice}")
