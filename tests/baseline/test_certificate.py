import json
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, strategies

import baseline
from baseline.reading import parse_line
from cpmodel import Board, InputError, LimitError, certify, solve
from cpmodel.tasks.solve import certificates as certifying
from tests import samples
from tests.samples import CLASH, CONTEST, EMPTY, LP_GAP, UNSOLVABLE, run_process

REAL = certify(solve(LP_GAP))
WORST = solve(LP_GAP, minimize=True)
STORED = samples.ROOT / "tests" / "baseline" / "version-1.jsonl"


@pytest.mark.parametrize(
    "board", [EMPTY, CONTEST, CLASH, UNSOLVABLE, samples.random_board(12, 70, Random(1))]
)
def test_real_certificates_pass(board):
    certificate = json.loads(json.dumps(certify(solve(board))))
    assert baseline.verify(certificate) is None and certificate["board"] == board.line


@given(samples.boards(9, 10, 32), samples.weight_tables(9), strategies.booleans())
def test_any_weighting_and_direction_can_be_proved(board, weights, minimize):
    assert baseline.verify(certify(solve(board, weights=weights, minimize=minimize))) is None


@pytest.mark.parametrize(
    ("lie", "reason"),
    [
        ({"score": REAL["score"] + 1}, "the grid scores"),
        ({"score": WORST.score, "grid": WORST.grid.line}, "do not rule out"),
        ({"score": None, "grid": None}, "do not rule out"),
        ({"score": None}, "only one of"),
        ({"grid": REAL["grid"][::-1]}, "does not complete"),
        ({"board": EMPTY.line}, "do not rule out"),
        ({"weights": [7, *REAL["weights"][1:]]}, "the grid scores"),
        ({"direction": "min"}, "do not rule out"),
        ({"proof": REAL["proof"][:-1]}, "still open"),
        ({"proof": REAL["proof"][1:]}, "do not rule out"),
        ({"proof": REAL["proof"] * 2}, "after the proof's end"),
        ({"proof": [{"branch": [0, 1]}, *REAL["proof"]]}, "not open"),
        ({"proof": []}, "still open"),
    ],
)
def test_a_false_claim_is_refused(lie, reason):
    with pytest.raises(baseline.FalseCertificate, match=reason):
        baseline.verify(REAL | lie)


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"version": True},
        {"box": [2, 3]},
        {"scale": 0},
        {"scale": -1},
        {"score": float(REAL["score"])},
        {"board": 7},
        {"weights": [1]},
        {"direction": ["max"]},
        {"proof": [{"multipliers": [0.5] * 243}]},
        {"proof": [{"multipliers": [0] * 242}]},
        {"proof": [{}] * 16_001},
    ],
)
def test_a_malformed_certificate_is_refused(damage):
    with pytest.raises(ValueError):
        baseline.verify(REAL | damage)


def alter(certificate, random):
    board = Board.parse(certificate["board"])
    choice = random.randrange(6)
    if choice == 0:
        cell = random.randrange(16)
        certificate["board"] = board.line[:cell] + random.choice("...1234") + board.line[cell + 1 :]
    elif choice == 1:
        certificate["weights"][random.randrange(16)] = random.randrange(12)
    elif choice == 2:
        certificate["direction"] = random.choice(["max", "min"])
    elif choice == 3:
        certificate["scale"] = random.choice([1, 9_999, 10**6])
    elif choice == 4:
        multipliers = certificate["proof"][-1]["multipliers"]
        multipliers[random.randrange(48)] += random.randint(-30_000, 30_000)
    # The likeliest lie to slip through is a true grid with its true score.
    grid = random.choice([*samples.small_completions(Board.parse(certificate["board"])), None])
    score = grid and sum(
        weight * digit for weight, digit in zip(certificate["weights"], grid.cells, strict=True)
    )
    certificate.update(grid=grid and grid.line, score=score)


@given(samples.small_boards, samples.randoms)
def test_no_altered_certificate_proves_what_the_search_contradicts(board, random):
    real = certify(solve(board))
    for _ in range(20):
        alter(altered := deepcopy(real), random)
        try:
            baseline.verify(altered)
        except baseline.FalseCertificate:
            continue
        minimize = altered["direction"] == "min"
        truth = baseline.solve(parse_line(altered["board"]), weights=altered["weights"], minimize=minimize)
        assert altered["score"] == truth.score


def test_no_proof_is_made_of_a_wrong_or_unproved_result(monkeypatch):
    with pytest.raises(certifying.RefutedError):
        certify(replace(WORST, objective=solve(LP_GAP).objective))
    with pytest.raises(InputError):
        certify(solve(Board.empty(25), time_limit=0.001))
    monkeypatch.setattr(certifying, "MAX_STEPS", 1)
    with pytest.raises(LimitError, match="limit of 1 steps"):
        certify(solve(LP_GAP))


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        (json.dumps(REAL), 0, f"proved: max {REAL['score']} with the target weights"),
        (
            json.dumps(REAL | {"direction": "min"}) + "\n" + json.dumps(REAL | {"proof": None}),
            1,
            "line 1: false",
        ),
        (json.dumps(REAL | {"proof": None}), 3, "unfinished"),
        (json.dumps(REAL | {"version": 9}), 2, "version"),
        (json.dumps(REAL)[:-9], 2, "not JSON"),
        ("[" * 200_000, 2, "nested"),
        ("", 2, "no certificate"),
    ],
    ids=range(7),
)
def test_the_checker_s_exit_statuses(text, status, said):
    done = run_process("verify-certificate", module="baseline", stdin=text)
    assert done.returncode == status and said in done.stdout + done.stderr and "Traceback" not in done.stderr


def test_certificates_of_version_1_keep_opening():
    """The file was written by release 1.0.0. Never write it again."""
    done = run_process("verify-certificate", STORED, module="baseline")
    assert (done.returncode, done.stdout.count("proved")) == (0, 3)


RULED = certify(solve(Board.empty(4, rules=["diagonal", "thermo r2c2 r2c3", "sum 5 r3c2 r4c3"])))


def with_constraint(one):
    proof = [
        {"multipliers": [*step["multipliers"], 0]} if "multipliers" in step else step
        for step in RULED["proof"]
    ]
    return RULED | {"constraints": [*RULED["constraints"], one], "proof": proof}


def test_a_certificate_under_rules_is_version_2_and_names_them():
    assert (RULED["version"], RULED["rules"][0], REAL["version"]) == (2, "diagonal", 1)
    assert (
        baseline.verify(with_constraint({"terms": [[5, 2, 1], [6, 1, 1], [6, 2, 1]], "at_most": 1})) is None
    )
    with pytest.raises(ValueError, match="version 1 knows nothing"):
        baseline.verify(REAL | {"rules": ["diagonal"]})


@pytest.mark.parametrize(
    "lie",
    [
        *(RULED | {"rules": RULED["rules"][:gone] + RULED["rules"][gone + 1 :]} for gone in range(3)),
        with_constraint({"terms": [[5, 1, 1], [6, 2, 1]], "at_most": 1}),
        with_constraint({"terms": [[5, 1, 1], [5, 1, 1]], "at_most": 1}),
        with_constraint({"terms": [[5, 1, 2]], "at_most": 1}),
        with_constraint({"terms": [[5, 1, 1]], "at_most": 0}),
        with_constraint({"terms": [[5, 1, 1]], "equals": 1}),
    ],
)
def test_a_constraint_must_follow_from_the_rules(lie):
    with pytest.raises(baseline.FalseCertificate, match="does not follow"):
        baseline.verify(lie)


def test_an_inequality_s_multiplier_may_not_be_negative():
    lie = with_constraint({"terms": [], "at_most": 1})
    lie["proof"] = [{"multipliers": [0] * len(RULED["constraints"]) + [-(10**12)]}]
    with pytest.raises(baseline.FalseCertificate, match="negative"):
        baseline.verify(lie)


def test_a_sum_may_be_stated_with_the_other_sign():
    certificate = certify(solve(Board.empty(4, rules=["sum 3 r2c2 r2c3"])))
    for index, constraint in enumerate(certificate["constraints"]):
        if constraint.get("equals") == 3:
            constraint.update(terms=[[c, d, -k] for c, d, k in constraint["terms"]], equals=-3)
            for step in (step for step in certificate["proof"] if "multipliers" in step):
                step["multipliers"][index] *= -1
    assert any(constraint.get("equals") == -3 for constraint in certificate["constraints"])
    baseline.verify(certificate)


def test_only_a_diagram_makes_version_3():
    for rule, version in [("where r1c1 + r5c5 <= 7", 2), ("greater r1c1 r5c5", 2), ("between r1c1-r4c4", 3)]:
        certificate = certify(solve(EMPTY, rules=rule))
        assert certificate["version"] == version and baseline.verify(certificate) is None


@pytest.mark.parametrize(
    ("lie", "reason"),
    [
        ({"rules": []}, "no rule has just the cells"),
        ({"rules": ["where r2c2 * r2c3 * r3c3 < 64"]}, "do not rule out"),
        ({"diagrams": [[5, 6, 11]]}, "no rule has just the cells"),
    ],
)
def test_a_diagram_must_follow_from_the_rules(lie, reason):
    weights = [9 * (cell in (5, 6, 10)) for cell in range(16)]
    certificate = certify(solve(Board.empty(4, rules="where r2c2 * r2c3 * r3c3 < 7"), weights=weights))
    assert baseline.verify(certificate) is None
    with pytest.raises(baseline.FalseCertificate, match=reason):
        baseline.verify(certificate | lie)


def test_an_inequality_must_have_the_rule_s_limit():
    certificate = certify(solve(Board.empty(4, rules="where r2c2 + r2c3 <= 4")))
    with pytest.raises(baseline.FalseCertificate, match="does not follow"):
        baseline.verify(certificate | {"rules": ["where r2c2 + r2c3 <= 5"]})
