"""The checker passes cpmodel's certificates, and refuses false and malformed ones."""

import json
from collections import Counter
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

# The LP of this board has a gap, so its proof has to branch.
CLASSIC = certify(solve(LP_GAP))
LOWEST_RESULT = solve(LP_GAP, minimize=True)
FIRST_CLUE_CELL = next(cell for cell, clue in enumerate(LP_GAP.cells) if clue)
MULTIPLIERS_IN_A_STEP = 27 * 9  # There is one for each house and digit.

UNDER_RULES = certify(solve(Board.empty(4, rules=["diagonal", "thermo r2c2 r2c3", "sum 5 r3c2 r4c3"])))
# These are cells of a 4x4 board.
R2C2 = 5
R2C3 = 6
R3C3 = 10
R3C4 = 11


def assert_passes(certificate):
    assert baseline.verify(certificate) is None


def assert_is_false(certificate, reason):
    with pytest.raises(baseline.FalseCertificate, match=reason):
        baseline.verify(certificate)


def closing_steps(certificate):
    return [step for step in certificate["proof"] if "multipliers" in step]


@pytest.mark.parametrize(
    "board", [EMPTY, CONTEST, CLASH, UNSOLVABLE, samples.random_board(12, 70, Random(1))]
)
def test_real_certificates_pass(board):
    certificate = json.loads(json.dumps(certify(solve(board))))
    assert certificate["board"] == board.line
    assert_passes(certificate)


@given(samples.boards(9, 10, 32), samples.weight_tables(9), strategies.booleans())
def test_any_weighting_and_direction_can_be_proved(board, weights, minimize):
    assert_passes(certify(solve(board, weights=weights, minimize=minimize)))


@pytest.mark.parametrize(
    ("lie", "reason"),
    [
        ({"score": CLASSIC["score"] + 1}, "the grid scores"),
        ({"score": LOWEST_RESULT.score, "grid": LOWEST_RESULT.grid.line}, "do not rule out"),
        ({"score": None, "grid": None}, "do not rule out"),
        ({"score": None}, "only one of"),
        ({"grid": CLASSIC["grid"][::-1]}, "does not complete"),
        ({"board": EMPTY.line}, "do not rule out"),
        ({"weights": [7, *CLASSIC["weights"][1:]]}, "the grid scores"),
        ({"direction": "min"}, "do not rule out"),
        ({"proof": CLASSIC["proof"][:-1]}, "still open"),
        ({"proof": CLASSIC["proof"][1:]}, "do not rule out"),
        ({"proof": CLASSIC["proof"] * 2}, "after the proof's end"),
        ({"proof": [{"branch": [FIRST_CLUE_CELL, LP_GAP.cells[FIRST_CLUE_CELL]]}]}, "not open"),
        ({"proof": [{"branch": [LP_GAP.cells.index(0), 10]}]}, "not open"),
        ({"proof": []}, "still open"),
    ],
)
def test_a_false_claim_is_refused(lie, reason):
    assert_is_false(CLASSIC | lie, reason)


def test_a_bound_that_just_reaches_the_goal_closes_nothing():
    # With no multipliers the bound is 0, which is just what any completion reaches.
    no_multipliers = {"multipliers": [0] * MULTIPLIERS_IN_A_STEP}
    assert_is_false(CLASSIC | {"score": None, "grid": None, "proof": [no_multipliers]}, "do not rule out")


def test_a_score_that_is_just_one_point_short_is_refused():
    # Only r1c1 counts. With no multipliers the bound is its highest digit, which is exact.
    certificate = certify(solve(Board.empty(4)))
    certificate.update(weights=[1] + [0] * 15, scale=1, proof=[{"multipliers": [0] * 48}])
    assert_passes(certificate | {"score": 4, "grid": "4321214334121234"})
    assert_is_false(certificate | {"score": 3, "grid": "3421214343121234"}, "do not rule out")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"version": 2}, "it has no rules"),
        ({"version": True}, "version is unknown"),
        ({"rules": ["diagonal"]}, "version 1 knows nothing"),
        ({"box": [2, 3]}, "the box does not fit"),
        ({"scale": 0}, "the scale must be whole, and from 1"),
        ({"scale": -1}, "the scale must be whole, and from 1"),
        ({"score": float(CLASSIC["score"])}, "the score must be whole"),
        ({"board": 7}, "the board must be a board"),
        ({"weights": [1]}, "the weights must be a list of 81"),
        ({"direction": ["max"]}, "must be max or min"),
        ({"proof": [{"multipliers": [0.5] * MULTIPLIERS_IN_A_STEP}]}, "step 1 must be whole"),
        ({"proof": [{"multipliers": [0] * (MULTIPLIERS_IN_A_STEP - 1)}]}, "step 1 must be a list of 243"),
        ({"proof": [{}]}, "step 1 must hold either"),
        ({"proof": [{}] * 16_001}, "at most 16000 steps"),
    ],
)
def test_a_malformed_certificate_is_refused(damage, cause):
    with pytest.raises(ValueError, match=cause):
        baseline.verify(CLASSIC | damage)


def altered(original, random):
    """Return a copy of a 4x4 certificate, with at most one field changed and with a random claim."""
    certificate = deepcopy(original)
    match random.choice(["board", "weights", "direction", "scale", "multipliers", "nothing"]):
        case "board":
            symbols = list(certificate["board"])
            symbols[random.randrange(16)] = random.choice("...1234")
            certificate["board"] = "".join(symbols)
        case "weights":
            certificate["weights"][random.randrange(16)] = random.randrange(12)
        case "direction":
            certificate["direction"] = random.choice(["max", "min"])
        case "scale":
            certificate["scale"] = random.choice([1, 9_999, 10**6])
        case "multipliers":
            multipliers = certificate["proof"][-1]["multipliers"]
            multipliers[random.randrange(len(multipliers))] += random.randint(-30_000, 30_000)

    # The likeliest lie to slip through is a true grid with its true score.
    grid = random.choice([*samples.small_completions(Board.parse(certificate["board"])), None])
    if grid is None:
        return certificate | {"grid": None, "score": None}
    score = sum(weight * digit for weight, digit in zip(certificate["weights"], grid.cells, strict=True))
    return certificate | {"grid": grid.line, "score": score}


def test_no_altered_certificate_proves_what_the_search_contradicts():
    """Alter true certificates, and compare the claim of any that still passes with the search."""
    verdicts = Counter()

    @given(samples.small_boards, samples.randoms)
    def check_alterations(board, random):
        """Judge 20 alterations of this board's certificate, and count the verdicts."""
        original = certify(solve(board))
        for _ in range(20):
            certificate = altered(original, random)
            try:
                baseline.verify(certificate)
            except baseline.FalseCertificate:
                verdicts["refused"] += 1
                continue
            verdicts["passed"] += 1
            searched = baseline.solve(
                parse_line(certificate["board"]),
                weights=certificate["weights"],
                minimize=certificate["direction"] == "min",
            )
            assert certificate["score"] == searched.score

    check_alterations()
    assert verdicts["passed"] > 100
    assert verdicts["refused"] > 100


def test_no_proof_is_made_of_a_wrong_result():
    lowest_as_highest = replace(LOWEST_RESULT, objective=solve(LP_GAP).objective)
    with pytest.raises(certifying.RefutedError):
        certify(lowest_as_highest)


def test_no_proof_is_made_of_an_unproved_result():
    result = solve(Board.empty(25), time_limit=0.001)
    assert not result.status.proved
    with pytest.raises(InputError):
        certify(result)


def test_no_proof_passes_the_limit_on_steps(monkeypatch):
    monkeypatch.setattr(certifying, "MAX_STEPS", 1)
    with pytest.raises(LimitError, match="limit of 1 steps"):
        certify(solve(LP_GAP))


TRUE_LINE = json.dumps(CLASSIC)
FALSE_LINE = json.dumps(CLASSIC | {"direction": "min"})
UNFINISHED_LINE = json.dumps(CLASSIC | {"proof": None})


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        pytest.param(TRUE_LINE, 0, f"proved: max {CLASSIC['score']} with the target weights", id="true"),
        pytest.param(f"{FALSE_LINE}\n{UNFINISHED_LINE}", 1, "line 1: false", id="false and unfinished"),
        pytest.param(UNFINISHED_LINE, 3, "unfinished", id="unfinished"),
        pytest.param(json.dumps(CLASSIC | {"version": 9}), 2, "version", id="unknown version"),
        pytest.param(TRUE_LINE[:-9], 2, "not JSON", id="cut off"),
        pytest.param("[" * 200_000, 2, "nested", id="nested"),
        pytest.param("", 2, "no certificate", id="empty"),
    ],
)
def test_the_checker_s_exit_statuses(text, status, message):
    process = run_process("verify-certificate", module="baseline", stdin=text)
    assert process.returncode == status
    assert message in process.stdout + process.stderr
    assert "Traceback" not in process.stderr


def test_certificates_of_version_1_keep_opening():
    """The file was written by release 1.0.0. Never write it again."""
    stored = samples.ROOT / "tests" / "baseline" / "version-1.jsonl"
    process = run_process("verify-certificate", stored, module="baseline")
    assert process.returncode == 0
    assert process.stdout.count("proved") == 3


def with_constraint(constraint):
    """Return the certificate under rules with one more constraint, whose multipliers are all 0."""
    certificate = deepcopy(UNDER_RULES)
    certificate["constraints"].append(constraint)
    for step in closing_steps(certificate):
        step["multipliers"].append(0)
    return certificate


def test_a_certificate_under_rules_is_version_2_and_names_them():
    assert CLASSIC["version"] == 1
    assert UNDER_RULES["version"] == 2
    assert UNDER_RULES["rules"] == ["diagonal", "thermo r2c2 r2c3", "sum 5 r3c2 r4c3"]


def test_at_most_one_of_some_choices_that_clash_follows_from_the_rules():
    """The thermometer forbids a 2 in r2c2 beside a 1 or a 2 in r2c3."""
    assert_passes(with_constraint({"terms": [[R2C2, 2, 1], [R2C3, 1, 1], [R2C3, 2, 1]], "at_most": 1}))


@pytest.mark.parametrize("dropped_rule", UNDER_RULES["rules"])
def test_the_constraints_of_a_rule_that_is_not_stated_are_refused(dropped_rule):
    other_rules = [rule for rule in UNDER_RULES["rules"] if rule != dropped_rule]
    assert_is_false(UNDER_RULES | {"rules": other_rules}, "does not follow")


@pytest.mark.parametrize(
    "constraint",
    [
        pytest.param({"terms": [[R2C2, 1, 1], [R2C3, 2, 1]], "at_most": 1}, id="choices that don't clash"),
        pytest.param({"terms": [[R2C2, 1, 1], [R2C2, 1, 1]], "at_most": 1}, id="one choice twice"),
        pytest.param({"terms": [[R2C2, 1, 2]], "at_most": 1}, id="a coefficient of 2"),
        pytest.param({"terms": [[R2C2, 1, 1]], "at_most": 0}, id="a limit of 0"),
        pytest.param({"terms": [[R2C2, 1, 1]], "equals": 1}, id="an equality"),
        pytest.param({"terms": [[-1, 1, 1]], "at_most": 1}, id="no such cell"),
        pytest.param({"terms": [[R2C2, 5, 1]], "at_most": 1}, id="no such digit"),
    ],
)
def test_a_constraint_must_follow_from_the_rules(constraint):
    assert_is_false(with_constraint(constraint), "does not follow")


def test_an_inequality_s_multiplier_may_not_be_negative():
    certificate = with_constraint({"terms": [], "at_most": 1})
    certificate["proof"] = [{"multipliers": [0] * len(UNDER_RULES["constraints"]) + [-(10**12)]}]
    assert_is_false(certificate, "negative")


def negated(terms):
    return [[cell, digit, -coefficient] for cell, digit, coefficient in terms]


def test_a_sum_may_be_stated_with_the_other_sign():
    certificate = certify(solve(Board.empty(4, rules=["sum 3 r2c2 r2c3"])))
    constraints = certificate["constraints"]
    [index] = [index for index, constraint in enumerate(constraints) if constraint.get("equals") == 3]
    constraints[index] = {"terms": negated(constraints[index]["terms"]), "equals": -3}
    for step in closing_steps(certificate):
        step["multipliers"][index] *= -1
    assert_passes(certificate)


@pytest.mark.parametrize(("comparison", "limit", "looser_limit"), [("<=", 4, 5), (">=", 6, 5)])
def test_an_inequality_must_have_the_rule_s_limit_and_sign(comparison, limit, looser_limit):
    certificate = certify(solve(Board.empty(4, rules=f"where r2c2 + r2c3 {comparison} {limit}")))
    assert_passes(certificate)
    looser_rule = f"where r2c2 + r2c3 {comparison} {looser_limit}"
    assert_is_false(certificate | {"rules": [looser_rule]}, "does not follow")
    opposite_rule = f"where {limit} {comparison} r2c2 + r2c3"
    assert_is_false(certificate | {"rules": [opposite_rule]}, "does not follow")


@pytest.mark.parametrize(
    ("rule", "version"), [("where r1c1 + r5c5 <= 7", 2), ("greater r1c1 r5c5", 2), ("between r1c1-r4c4", 3)]
)
def test_only_a_diagram_makes_version_3(rule, version):
    certificate = certify(solve(EMPTY, rules=rule))
    assert certificate["version"] == version
    assert_passes(certificate)


@pytest.mark.parametrize(
    ("lie", "reason"),
    [
        ({"rules": []}, "no rule has just the cells"),
        ({"rules": ["where r2c2 * r2c3 * r3c3 < 64"]}, "do not rule out"),
        ({"diagrams": [[R2C2, R2C3, R3C4]]}, "no rule has just the cells"),
    ],
)
def test_a_diagram_must_follow_from_the_rules(lie, reason):
    weights = [9 if cell in (R2C2, R2C3, R3C3) else 0 for cell in range(16)]
    certificate = certify(solve(Board.empty(4, rules="where r2c2 * r2c3 * r3c3 < 7"), weights=weights))
    assert_passes(certificate)
    assert_is_false(certificate | lie, reason)


def test_a_heavy_cell_does_not_pay_for_breaking_its_houses():
    grid = solve(EMPTY, weights="flat", rules="where r1c1 == 1").grid
    board = Board([0, *grid.cells[1:]])
    assert_passes(certify(solve(board, weights=[1000] + [0] * 80)))
