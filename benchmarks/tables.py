"""The form in which the benchmarks report their figures."""

from collections.abc import Iterable


def markdown_table(header: list[str], rows: Iterable[Iterable[str]]) -> str:
    """Return a table in Markdown, with its first column aligned to the left and the others to the right."""
    alignments = ["---"] + ["--:"] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(line)} |" for line in [header, alignments, *rows])
