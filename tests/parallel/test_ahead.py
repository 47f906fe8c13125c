import pytest

from cpmodel.parallel.ahead import run_ahead
from cpmodel.parallel.cancel import on_threads


@pytest.mark.parametrize("threads", [1, 3])
def test_each_item_sees_the_same_answers_on_any_number_of_threads(threads):
    answers = []

    def items():
        """Yield, as each item, the number of answers that the caller has by then."""
        for _ in range(8):
            yield len(answers)

    def gather():
        with run_ahead(str, items()) as answered:
            for _, answer in answered:
                answers.append(answer)

    on_threads(threads, gather)
    assert answers == ["0", "0", "0", "0", "1", "2", "3", "4"]
