"""That the benchmark runs, and would notice a wrong answer. Nothing here is timed."""

from dataclasses import replace
from random import Random

import pytest

import cpmodel
from benchmarks import agreement, ladder, solvers
from benchmarks.__main__ import run
from benchmarks.common import Disagreement, Effort, compile_c_search
from benchmarks.random_rules import FAMILIES, random_board
from tests.samples import CONTEST, KNOWN_SCORES


def test_it_writes_its_tables_and_a_plot(tmp_path):
    run(Effort(range(32, 41, 8), 1, 0.2, 0.001, 1, ((12, 100),), (1,)), tmp_path, seed=1)
    text = (tmp_path / "benchmark.md").read_text(encoding="utf-8")
    assert all(row in text for row in ["| 40 |", "one contest board", "12×12", "killer", "`cut_level`"])
    assert (tmp_path / "benchmark.png").read_bytes().startswith(b"\x89PNG")


def test_the_peers_give_the_known_scores(tmp_path):
    program = compile_c_search(tmp_path)
    for board, highest, _ in KNOWN_SCORES:
        assert solvers.highs(board, 60) == (highest or -1,) * 2
        if program and board.size == 9:
            assert solvers.c_search(program, board, 60).score == (highest or -1)


@pytest.mark.parametrize("wrong", [(2000, 2000), (2900, None), (-1, -1)])
def test_a_wrong_peer_is_noticed(wrong):
    with pytest.raises(Disagreement):
        ladder.race({"ours": solvers.ours, "peer": lambda *_: solvers.Reached(*wrong)}, [CONTEST], 60)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_agreement_draws_each_family_and_holds(family):
    random = Random(family)
    boards = (random_board(family, {4: 0, 6: 12}, random) for _ in range(20))
    board = next(own for own in boards if any(rule.split()[0] == family for rule in own.rules))
    for ask in (agreement.best_score, agreement.best_grids, agreement.repair):
        assert ask(board, random)[0].startswith("agreed")


def test_the_agreement_notices_a_wrong_count_or_repair(monkeypatch):
    count, explain, board = cpmodel.count, cpmodel.explain, cpmodel.Board.parse("11..22..........")
    monkeypatch.setattr(cpmodel, "count", lambda *own, **options: replace(count(*own, **options), count=1))
    assert agreement.best_grids(board, Random(1))[0] == "disagreed"
    for spoil in (lambda clues: clues[1:], lambda clues: [*clues, "r1c1=1"]):

        def spoiled(*own, spoil=spoil, **options):
            found = explain(*own, **options)
            return replace(found, repair=spoil(found.repair))

        monkeypatch.setattr(cpmodel, "explain", spoiled)
        assert agreement.repair(board, Random(1))[0] == "disagreed"
