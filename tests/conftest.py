import io
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from cpmodel.cli.main import main
from cpmodel.search import depth_first

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(folder, capfd, monkeypatch):
    """Runs the command line in this process."""

    def run(*words, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main([str(word) for word in words])
        return Run(status, *capfd.readouterr())

    return run


@pytest.fixture(params=["by search", "by CP-SAT"])
def either_engine(request, monkeypatch):
    """Runs a test twice. The second time, the search gives up after one step."""
    if request.param == "by CP-SAT":
        monkeypatch.setattr(depth_first, "patience_for", lambda ruleset: depth_first.Patience(1, 0))
