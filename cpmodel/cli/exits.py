"""Exit statuses."""

from enum import IntEnum


class Exit(IntEnum):
    ANSWERED = 0
    FAULT_FOUND = 1
    BAD_INPUT = 2
    UNFINISHED = 3
    INTERNAL_ERROR = 70
    HUNG_UP = 129
    INTERRUPTED = 130
    PIPE_CLOSED = 141
    TERMINATED = 143


_SEVERITY = [Exit.ANSWERED, Exit.UNFINISHED, Exit.FAULT_FOUND, Exit.BAD_INPUT]


def most_severe(*exits: Exit) -> Exit:
    return max(exits, key=_SEVERITY.index)
