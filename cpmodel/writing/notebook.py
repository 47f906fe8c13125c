"""Results as pieces of HTML, which is how they show themselves in Jupyter."""

from collections.abc import Iterable, Sequence

from cpmodel.writing.svg import escaped


def page(heading: str, *parts: str) -> str:
    """The parts are HTML or SVG."""
    return f"<div><p><b>{escaped(heading)}</b></p>{''.join(parts)}</div>"


def table(rows: Sequence[Sequence[object]]) -> str:
    """The first row is the header. With no other, there is no table."""

    def row(cells: Sequence[object], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escaped(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row(cells, "td") for cells in rows[1:])
    return f"<table>{row(rows[0], 'th')}{body}</table>" if body else ""


def lines(texts: Iterable[str]) -> str:
    return "<pre>" + "\n".join(map(escaped, texts)) + "</pre>"
