import pytest
from hypothesis import given

import baseline
from cpmodel import solve
from cpmodel.engine import search
from tests.samples import boards


@pytest.mark.parametrize("stunted", [[], ["NO_PRESOLVE"], ["NO_PRESOLVE", "LP_GUIDED"]])
@given(board=boards(least=26, most=34))
def test_whichever_try_finishes_gives_the_best_score(stunted, board):
    with pytest.MonkeyPatch.context() as patch:
        for name in stunted:
            patch.setattr(search, name, {**getattr(search, name), "stop_after_first_solution": True})
        result = solve(board)
    assert result.status.proved and result.score == baseline.solve(board.cells).score
