"""What Windows does differently, as far as it can be simulated."""

import errno
import io
import os

import pytest
import rich.console

from cpmodel.reading.text import Text
from cpmodel.writing.output import Output
from cpmodel.writing.pretty import wants_colour


@pytest.fixture
def pipe():
    ends = os.pipe()
    yield ends
    for end in ends:
        os.close(end)


def test_a_pipe_that_claims_to_be_seekable_may_still_wait(pipe):
    class Claiming(io.FileIO):
        def seekable(self):
            return True

    assert Text(Claiming(pipe[0], closefd=False), None).may_wait
    with open(__file__, "rb") as file:
        assert not Text(file, None).may_wait


def test_einval_on_a_pipe_is_a_closed_pipe(pipe, monkeypatch):
    def fail(descriptor, data):
        raise OSError(errno.EINVAL, "Invalid argument")

    with pytest.raises(BrokenPipeError), monkeypatch.context() as patch:
        patch.setattr(os, "write", fail)
        Output(pipe[1], "standard output").write(b"1")


@pytest.mark.parametrize("is_old", [False, True])
def test_the_old_console_gets_no_colour_codes(monkeypatch, is_old):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: is_old)
    assert wants_colour(is_terminal=True) != is_old
