import io
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from cpmodel.cli.main import main
from cpmodel.completion import engines, finding
from cpmodel.search.depth_first import Budget

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
# `pytest --hypothesis-profile thorough` draws many more examples, where a test sets no number of its own.
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=500)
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


@pytest.fixture
def no_search(monkeypatch):
    """The search gives up after one step, and leaves all to CP-SAT."""

    def plan_attempts(*arguments):
        return [Budget(1), engines.plan_attempts(*arguments)[-1]]

    monkeypatch.setattr(finding, "plan_attempts", plan_attempts)
    monkeypatch.setattr(finding, "first_search_budget", lambda *_: Budget(1))


@pytest.fixture(params=["by search", "by CP-SAT"])
def either_engine(request):
    """Runs a test twice."""
    if request.param == "by CP-SAT":
        request.getfixturevalue("no_search")
