"""The exit statuses, which docs/commands.md explains."""

from enum import IntEnum


class Exit(IntEnum):
    """An exit status. One above 128 is 128 plus the number of a signal, as shells report it."""

    ANSWERED = 0
    FAULT_FOUND = 1
    BAD_INPUT = 2
    UNFINISHED = 3
    INTERNAL_ERROR = 70
    HUNG_UP = 129
    INTERRUPTED = 130
    PIPE_CLOSED = 141
    TERMINATED = 143


_LEAST_SEVERE_FIRST = [Exit.ANSWERED, Exit.UNFINISHED, Exit.FAULT_FOUND, Exit.BAD_INPUT]


def most_severe(*exits: Exit) -> Exit:
    """Return the status that counts where several apply."""
    return max(exits, key=_LEAST_SEVERE_FIRST.index)
