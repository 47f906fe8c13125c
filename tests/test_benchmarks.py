"""The benchmarks run, and would notice a wrong answer. Nothing here is timed."""

import json
import shutil
from dataclasses import replace
from random import Random

import pytest

import cpmodel
from benchmarks import agreement, iss, proofs, solvers
from benchmarks.__main__ import run
from benchmarks.effort import Effort
from benchmarks.random_rules import FAMILIES, random_board
from benchmarks.solvers import Answer, Disagreement
from tests.samples import CONTEST, KNOWN_SCORES

SMALLEST_EFFORT = Effort(
    clue_counts=range(32, 41, 8),
    board_count=1,
    time_limit=0.2,
    scale=0.001,
    runs=1,
    large_boards=((12, 100),),
    large_time_limits=(1,),
    open_clues=20,
    values_time_limit=0.05,
)
AMPLE_SECONDS = 60
CLASHING_BOARD = cpmodel.Board.parse("11..22..........")


def proved(score):
    """Return the answer that proves this best score, where None means that there is no completion."""
    return solvers.NO_COMPLETION if score is None else Answer(score, bound=score)


@pytest.mark.slow
def test_it_writes_its_tables_and_a_plot(tmp_path):
    run(SMALLEST_EFFORT, tmp_path, seed=1)
    text = (tmp_path / "benchmark.md").read_text(encoding="utf-8")
    for row in ["| 40 |", "one contest board", "12×12", "killer", "a sandwich", "qqwing", "`cut_level`"]:
        assert row in text
    assert (tmp_path / "benchmark.png").read_bytes().startswith(b"\x89PNG")


def stand_in_for_iss(folder, count):
    """Lay out the three modules that the benchmark loads from ISS, with a solver that always says `count`."""
    modules = {
        "package.json": json.dumps({"type": "module"}),
        iss.SOLVER_FILE: f"export class SimpleSolver {{ countSolutions() {{ return {count}; }} }}",
        "data/collections.js": "",
        "data/example_puzzles.js": """
            export const PUZZLE_INDEX = new Map([["empty", ".Shape~4x4"], ["foreign", ".Unheard~R1C1"]]);
            export const resolvePuzzleConfig = (name) => ({ input: PUZZLE_INDEX.get(name) });""",
    }
    for name, source in modules.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
    return folder


@pytest.mark.skipif(not shutil.which("node"), reason="there is no Node.js")
def test_iss_is_timed_on_the_puzzles_that_we_read_and_must_agree(tmp_path, monkeypatch):
    empty_board = cpmodel.Board.empty(4)  # It has 288 completions.
    monkeypatch.setattr(iss, "random_board", lambda *arguments: empty_board)
    monkeypatch.setattr(iss.listing, "drafts", lambda *arguments: {"classic": [empty_board]})
    effort = SMALLEST_EFFORT._replace(scale=0.002)
    text = iss.table(stand_in_for_iss(tmp_path, count=288), effort, seed=1)
    assert "count 1 of ISS's named puzzles" in text and "on 2 random boards" in text
    with pytest.raises(Disagreement, match="we count 288"):
        iss.table(stand_in_for_iss(tmp_path, count=287), effort, seed=1)


def test_highs_gives_the_known_scores():
    for board, highest, _ in KNOWN_SCORES:
        assert solvers.by_highs(board, AMPLE_SECONDS) == proved(highest)


def test_the_c_search_gives_the_known_scores(tmp_path):
    program = solvers.compile_c_search(tmp_path)
    if program is None:
        pytest.skip("there is no C compiler")
    cases = [(board, highest) for board, highest, _ in KNOWN_SCORES if board.size == 9]
    assert cases
    for board, highest in cases:
        assert solvers.by_c_search(program, board, AMPLE_SECONDS) == proved(highest)


def race_on_contest_board(peer_answer):
    entrants = {"ours": solvers.by_cpmodel, "peer": lambda board, time_limit: peer_answer}
    return proofs.race(entrants, [CONTEST], AMPLE_SECONDS)


def test_a_peer_that_is_only_unfinished_is_no_disagreement():
    times = race_on_contest_board(Answer(score=2000, bound=2900))
    assert times["ours"] < times["peer"] == [float("inf")]


@pytest.mark.parametrize("wrong_answer", [proved(2000), Answer(score=2900, bound=None), proved(None)])
def test_a_wrong_peer_is_noticed(wrong_answer):
    with pytest.raises(Disagreement):
        race_on_contest_board(wrong_answer)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_agreement_draws_each_family_and_holds(family):
    random = Random(family)
    boards = (random_board(family, {4: 0, 6: 12}, random) for _ in range(20))
    board = next(drawn for drawn in boards if any(rule.split()[0] == family for rule in drawn.rules))
    for compare in (agreement.compare_best_score, agreement.compare_best_grids, agreement.compare_repair):
        outcome, detail = compare(board, random)
        assert outcome in (agreement.AGREED_BY_SEARCH, agreement.AGREED_BY_CERTIFICATE), detail


def falsify(monkeypatch, function_name, field, change):
    """Make a function of cpmodel apply a change to one field of its result."""
    function = getattr(cpmodel, function_name)

    def falsified(*arguments, **options):
        result = function(*arguments, **options)
        return replace(result, **{field: change(getattr(result, field))})

    monkeypatch.setattr(cpmodel, function_name, falsified)


@pytest.mark.parametrize("field", ["count", "score"])
def test_the_agreement_notices_a_wrong_count(monkeypatch, field):
    board = cpmodel.Board.parse("12..34..........")
    assert agreement.compare_best_grids(board, Random(1)).outcome == agreement.AGREED_BY_SEARCH
    falsify(monkeypatch, "count", field, lambda number: number + 1)
    assert agreement.compare_best_grids(board, Random(1)).outcome == agreement.DISAGREED


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda clues: clues[1:], id="too few clues"),
        pytest.param(lambda clues: [*clues, "r1c1=1"], id="too many clues"),
    ],
)
def test_the_agreement_notices_a_wrong_repair(monkeypatch, change):
    assert agreement.compare_repair(CLASHING_BOARD, Random(1)).outcome == agreement.AGREED_BY_SEARCH
    falsify(monkeypatch, "explain", "repair", change)
    assert agreement.compare_repair(CLASHING_BOARD, Random(1)).outcome == agreement.DISAGREED
