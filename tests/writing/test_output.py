"""A file is replaced only when it is complete."""

import os
import stat
import sys
from pathlib import Path

import pytest

from cpmodel import WriteError
from cpmodel.writing.output import open_output

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and devices")


def test_a_failed_write_leaves_the_old_file_and_no_other(folder):
    Path("out.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), open_output("out.txt") as output:
        output.write(b"half")
        raise KeyboardInterrupt
    assert os.listdir() == ["out.txt"]
    assert Path("out.txt").read_text() == "old"


@posix_only
def test_a_link_is_written_through_and_the_mode_is_kept(folder):
    Path("real.txt").touch(0o600)
    os.symlink("real.txt", "link.txt")
    with open_output("link.txt") as output:
        output.write(b"new")
    assert os.path.islink("link.txt")
    assert Path("real.txt").read_text() == "new"
    assert stat.S_IMODE(os.stat("real.txt").st_mode) == 0o600


@posix_only
def test_a_named_pipe_is_written_to_and_not_replaced(folder):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    with open_output("pipe") as output:
        output.write(b"new")
    received = os.read(reader, 100)
    os.close(reader)
    assert received == b"new"
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize("path", ["missing/out.txt", "."])
def test_an_unwritable_path_fails_before_the_work(folder, path):
    with pytest.raises(WriteError, match="can't write"), open_output(path):
        pytest.fail("the work began")
