"""The one way in which a match or a result is drawn. `tablegames.engine.drawn` calls on this."""

from base64 import b64encode
from typing import Any

from tablegames.engine import Match
from tablegames.sheets import write_csv
from tablegames.simulation.results import Result

from ..charts.stills import stilled
from ..web import render
from ..web.cell_output import styled
from ..web.wording import worded, worded_html
from .board import board_of
from .looks import look_of

MAX_DOWNLOAD_BYTES = 200_000
"""A download is part of the notebook's file, so a larger table is left to `to_csv`."""


def html_of(value: object) -> str:
    if isinstance(value, Match):
        return worded_html(styled(board_of(value)), value.game.name)
    assert isinstance(value, Result)
    look = look_of(value)
    game = look.game(value)
    body = stilled(look.body(value), game)
    output = render("notebook/result.html", body=body, csv=_download(value, game))
    return worded_html(styled(output), game)


def figure_of(result: Result) -> Any:
    from ..charts.plotly_figure import as_figure  # plotly takes a while to load.

    look = look_of(result)
    return as_figure(look.chart(result), lambda text: worded(text, look.game(result)))


def _download(result: Result, game: str) -> str:
    rows = ([worded(c, game) if isinstance(c, str) else c for c in row] for row in result.rows())
    data = write_csv(rows)
    return b64encode(data).decode() if len(data) <= MAX_DOWNLOAD_BYTES else ""
