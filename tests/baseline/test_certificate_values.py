"""Certificates of version 4, built by hand for the empty 4x4 board."""

import json
from copy import deepcopy

import pytest

import baseline
from tests.samples import run_process

GRID = "1234341221434321"
OTHER_GRID = "2134342112434312"
# Each digit stands once in the first row.
FIRST_ROW = [{"terms": [[cell, digit, 1] for cell in range(4)], "equals": 1} for digit in range(1, 5)]


def values_with(*first_rows):
    """Return a table with these values for the first cells, and -0.01 for every other choice."""
    return [*first_rows, *[[-1] * 4] * (16 - len(first_rows))]


def closed_by(*multipliers):
    return {"multipliers": list(multipliers)}


# Both r1c1 and r1c2 would like the digit 1, and the multiplier 20 shows that only one can have it.
BEST = {
    "version": 4,
    "board": "." * 16,
    "rules": [],
    "values": values_with([30, 0, 0, 0], [20, 0, 0, 0]),
    "denominator": 100,
    "direction": "max",
    "score": 0.16,
    "grid": GRID,
    "constraints": FIRST_ROW,
    "diagrams": [],
    "scale": 1,
    "proof": [closed_by(20, 0, 0, 0)],
}
FORBIDDING = BEST | {"values": values_with([None, 0, 0, 0], [20, 0, 0, 0]), "grid": OTHER_GRID, "score": 0.06}
# Two cells of one row can hold only the digit 1.
NO_COMPLETION = BEST | {
    "values": values_with([5, None, None, None], [5, None, None, None]),
    "score": None,
    "grid": None,
    "proof": [closed_by(1, 0, 0, 0)],
}
# The rule leaves r1c1 nothing above 1, and only its diagram shows that.
WITH_DIAGRAM = BEST | {
    "rules": ["where r1c1 * r1c1 * r1c2 * r1c3 == 6"],
    "values": values_with([0, 0, 0, 50]),
    "score": -0.15,
    "diagrams": [[0, 1, 2]],
    "proof": [closed_by(0, 0, 0, 0, 0, 0, 0, 50, *[0] * 8)],
}


@pytest.mark.parametrize(
    "certificate",
    [
        BEST,
        BEST | {"denominator": 1, "score": 16},
        BEST | {"scale": 2, "proof": [closed_by(39, 0, 0, 0)]},  # The bound is 16.5, below 17.
        BEST | {"proof": [{"branch": [0, 1]}, closed_by(20, 0, 0, 0), closed_by(0, 0, 0, 0)]},
        BEST | {"values": values_with([-30, 0, 0, 0], [-20, 0, 0, 0]), "direction": "min", "score": -0.44},
        BEST
        | {"values": values_with([115, 0, 0, 0]), "denominator": 1_000_000, "score": 0.0001}
        | {"proof": [closed_by(0, 0, 0, 0)]},
        FORBIDDING,
        FORBIDDING
        | {"values": values_with([None, 0, 0, 0], [-20, 0, 0, 0]), "direction": "min", "score": -0.34},
        NO_COMPLETION,
        NO_COMPLETION | {"values": values_with([None] * 4), "proof": []},
        NO_COMPLETION | {"board": "2" + "." * 15, "proof": []},
        WITH_DIAGRAM,
    ],
)
def test_a_true_certificate_passes(certificate):
    assert baseline.verify(json.loads(json.dumps(certificate))) is None


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (BEST | {"score": 0.17}, "scores 0.16, not 0.17"),
        (BEST | {"score": 0.16000000000000003}, "scores 0.16, not"),
        (BEST | {"score": 16}, "scores 0.16, not 16"),
        (BEST | {"proof": [closed_by(19, 0, 0, 0)]}, "do not rule out"),  # The bound is 17.
        (BEST | {"grid": OTHER_GRID, "score": 0.06}, "do not rule out"),
        (BEST | {"direction": "min"}, "do not rule out"),
        (BEST | {"score": None, "grid": None}, "do not rule out"),
        (BEST | {"proof": []}, "still open"),
        (FORBIDDING | {"grid": GRID}, "a choice that the values forbid"),
        (FORBIDDING | {"proof": [{"branch": [0, 1]}]}, "not open"),
        (
            NO_COMPLETION | {"values": values_with([5, None, None, None], [5, 5, None, None])},
            "do not rule out",
        ),
        (WITH_DIAGRAM | {"rules": []}, "no rule has just the cells"),
    ],
)
def test_a_false_certificate_is_refused(certificate, reason):
    with pytest.raises(baseline.FalseCertificate, match=reason):
        baseline.verify(certificate)


def test_the_proof_goes_by_the_total_where_a_float_cannot_tell_two_apart():
    values = [[10**15 - 1] * 4 for _ in range(16)]
    values[0][1] += 1
    total = 16 * (10**15 - 1)
    assert total / 10**6 == (total + 1) / 10**6
    claim = BEST | {"values": values, "denominator": 10**6, "score": total / 10**6}
    claim["proof"] = [closed_by(0, 0, 0, 0)]
    assert baseline.verify(claim | {"grid": OTHER_GRID}) is None
    with pytest.raises(baseline.FalseCertificate, match="do not rule out"):
        baseline.verify(claim)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        *[({"denominator": denominator}, "power of ten") for denominator in (0, -10, 20, 100.0, True, 10**7)],
        *[({"values": values_with([value, 0, 0, 0])}, "must be whole") for value in (0.5, True, 10**15 + 1)],
        *[({"values": values}, "16 lists of 4") for values in (None, [1] * 16, values_with([0] * 5))],
        *[({"score": score}, "the score must be") for score in ("0.16", True, float("nan"))],
        ({"denominator": 1, "score": 16.0}, "the score must be whole"),
        ({"weights": [1] * 16}, "version 4 knows nothing"),
        ({"version": 3}, "it has no weights"),
        ({"version": 3, "weights": [-1] * 16}, "the weights must be whole, and from 0"),
        ({"version": 3, "weights": [1] * 16, "score": 40.0}, "the score must be whole"),
    ],
)
def test_a_malformed_certificate_is_refused(fault, cause):
    with pytest.raises(ValueError, match=cause):
        baseline.verify(BEST | fault)


@pytest.mark.parametrize("key", ["values", "denominator", "rules", "constraints", "diagrams"])
def test_no_key_may_be_left_out(key):
    certificate = deepcopy(BEST)
    del certificate[key]
    with pytest.raises(ValueError, match=f"it has no {key}"):
        baseline.verify(certificate)


def test_the_report_says_that_the_claim_rests_on_the_values():
    text = f"{json.dumps(BEST)}\n{json.dumps(NO_COMPLETION)}\n"
    process = run_process("verify-certificate", module="baseline", stdin=text)
    subject = "................ under the rules []"
    assert process.stdout.splitlines() == [
        f"line 1: proved: max 0.16 with the certificate's own values for {subject}",
        f"line 2: proved: no completion of {subject}, with 6 of its choices forbidden",
    ]
