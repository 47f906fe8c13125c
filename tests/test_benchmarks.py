"""That the benchmark runs, and would notice a wrong answer. Nothing here is timed."""

import pytest

from benchmarks import ladder, solvers
from tests.samples import KNOWN_SCORES, ROOT, run_process


def test_it_writes_a_table_and_a_plot(tmp_path):
    done = run_process("--quick", "--output", tmp_path, module="benchmarks", cwd=ROOT)
    assert done.returncode == 0, done.stderr
    assert "| 40 |" in (tmp_path / "benchmark.md").read_text(encoding="utf-8")
    assert (tmp_path / "benchmark.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("board", "highest", "_"), KNOWN_SCORES)
def test_highs_gives_the_known_scores(board, highest, _):
    assert solvers.highs(board, 60) == (highest or -1)


def test_a_wrong_peer_is_noticed(monkeypatch):
    monkeypatch.setattr(solvers, "highs", lambda board, time_limit: 2000)
    with pytest.raises(ladder.Disagreement):
        ladder.measure([40], 1, 60, seed=1)
