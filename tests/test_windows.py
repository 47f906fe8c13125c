"""What Windows does differently, as far as it can be simulated."""

import errno
import io
import os

import pytest
import rich.console

from cpmodel.reading.text import TextBuffer
from cpmodel.writing.output import Output
from cpmodel.writing.pretty import wants_colour


@pytest.fixture
def pipe():
    """Give the descriptors of a pipe's reading end and its writing end."""
    reading_end, writing_end = os.pipe()
    yield reading_end, writing_end
    os.close(reading_end)
    os.close(writing_end)


def test_a_pipe_that_claims_to_be_seekable_may_still_wait(pipe):
    class ClaimsToBeSeekable(io.FileIO):
        def seekable(self):
            return True

    reading_end, _ = pipe
    assert TextBuffer(ClaimsToBeSeekable(reading_end, closefd=False), None).may_wait


def test_a_file_on_disk_never_waits():
    with open(__file__, "rb") as file:
        assert not TextBuffer(file, None).may_wait


def test_einval_on_a_pipe_is_a_closed_pipe(pipe, monkeypatch):
    def fail_as_windows_does(descriptor, data):
        raise OSError(errno.EINVAL, "Invalid argument")

    _, writing_end = pipe
    with pytest.raises(BrokenPipeError), monkeypatch.context() as patch:
        patch.setattr(os, "write", fail_as_windows_does)
        Output(writing_end, "standard output").write(b"1")


@pytest.mark.parametrize(("is_legacy_console", "gets_colour"), [(False, True), (True, False)])
def test_only_the_legacy_console_gets_no_colour_codes(monkeypatch, is_legacy_console, gets_colour):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: is_legacy_console)
    assert wants_colour(is_terminal=True) == gets_colour
