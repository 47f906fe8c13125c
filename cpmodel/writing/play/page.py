"""`play_page`, which puts the frame, the styles, the scripts and the boards into one file."""

import html
import json
from collections.abc import Sequence
from importlib.resources import files
from string import Template

from cpmodel.writing.handout import Entry, default_title
from cpmodel.writing.play.data import page_data
from cpmodel.writing.svg import escaped

_SCRIPTS = ("constraints.js", "game.js", "view.js", "controls.js")  # Each uses those before it.
_FRAME_STYLE = "width: 100%; height: 800px; border: 0"  # In a narrow notebook, the tools need this much.


class PlayPage(str):
    """The HTML of a page to play in. Jupyter shows the page itself, and not its text."""

    def __repr__(self) -> str:
        return f"<a page to play in: {len(self):,} characters of HTML>"

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and keys apart from the notebook's.
        return f'<iframe title="Sudoku" style="{_FRAME_STYLE}" srcdoc="{html.escape(self)}"></iframe>'


def play_page(entries: Sequence[tuple[int, Entry]], *, title: str | None, author: str | None) -> PlayPage:
    """Return the page for some numbered `entries`, under a `title` and an `author`.

    A page of one board takes that board's own title and author by default.
    """
    if len(entries) == 1:
        [(_, entry)] = entries
        title = title or entry.board.credits.get("title")
        author = author or entry.board.credits.get("author")
    page = Template(_part("page.html")).substitute(
        title=escaped(title or default_title(entry for _, entry in entries)),
        byline=escaped(f"by {author}" if author else ""),
        styles=_part("page.css"),
        # With no "<" in it, no text of a user's can end the element that holds the data.
        data=json.dumps(page_data(entries), separators=(",", ":")).replace("<", "\\u003c"),
        scripts="\n".join(map(_part, _SCRIPTS)),
    )
    return PlayPage(page)


def _part(name: str) -> str:
    return files("cpmodel.writing.play").joinpath(name).read_text(encoding="utf-8")
