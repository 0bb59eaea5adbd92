"""A long page goes to a browser as an edit of the one before, since a class shares one Wi-Fi."""

from itertools import count

LONG_PAGE = 15_000
"""Characters. A lab's page is longer, and is sent several times for each move of a slider."""

Edit = list[str | list[int]]
"""Lines of the new page: each is written out, or is among a `[start, stop]` of the old page's."""


class Edits:
    """One socket's or widget's. `static/edits.js` puts the pages together again."""

    def __init__(self) -> None:
        self._lines: list[str] = []

    def shortened(self, html: str) -> str | Edit:
        old, self._lines = self._lines, html.split("\n") if len(html) > LONG_PAGE else []
        edit = _edit(old, self._lines) if old else []
        return edit if any(isinstance(part, list) for part in edit) else html


def _edit(old: list[str], new: list[str]) -> Edit:
    places = dict(zip(old, count()))
    edit: Edit = []
    run: list[int] = []
    for line in new:
        if run and run[1] < len(old) and old[run[1]] == line:
            run[1] += 1
        elif line in places:
            edit.append(run := [places[line], places[line] + 1])
        else:
            edit.append(line)
            run = []
    return edit
