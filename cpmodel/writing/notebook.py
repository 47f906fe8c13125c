"""Pieces of HTML, with which results show themselves in Jupyter."""

from collections.abc import Iterable, Sequence

from cpmodel.writing.svg import escaped


def section(heading: str, *parts: str) -> str:
    """Return a `heading` of plain text, followed by the `parts`, which are HTML or SVG."""
    return f"<div><p><b>{escaped(heading)}</b></p>{''.join(parts)}</div>"


def table(rows: Sequence[Sequence[object]]) -> str:
    """Return a table of the `rows`, of which the first is the header, or "" if there are no others."""
    if len(rows) < 2:
        return ""
    header = _table_row(rows[0], "th")
    body = "".join(_table_row(row, "td") for row in rows[1:])
    return f"<table>{header}{body}</table>"


def _table_row(values: Sequence[object], tag: str) -> str:
    elements = "".join(f"<{tag}>{escaped(str(value))}</{tag}>" for value in values)
    return f"<tr>{elements}</tr>"


def preformatted(texts: Iterable[str]) -> str:
    """Return the `texts` as the lines of a preformatted block."""
    return "<pre>" + "\n".join(map(escaped, texts)) + "</pre>"
