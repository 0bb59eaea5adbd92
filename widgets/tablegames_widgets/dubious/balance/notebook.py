"""Playtests that draw themselves in a notebook, also while their games are being played."""

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle
from markupsafe import Markup

from tablegames.dubious.balance import Playtest, playtesting
from tablegames.dubious.cards import DubiousCard

from ...charts.standings import paced
from ...web import wording
from ...web.cell_output import styled
from ..playtest.screen import draw

STYLES = ("charts/standings.css", "dubious/playtest/result.css")


def draw_in_notebooks() -> None:
    shell = get_ipython()
    if shell and shell.display_formatter:
        shell.display_formatter.formatters["text/html"].for_type(Playtest, _html)


def playtest(card: DubiousCard, *, games: int = 1000, players: int = 2, seed: int = 1) -> Playtest:
    """What the card does to the win rate. Stop the kernel's work (■) to keep the games so far."""
    results = playtesting(card, games=games, players=players, seed=seed)
    so_far, live = next(results), _Live()
    try:
        for so_far in filter(None, paced(results)):
            if so_far.progress < 1:
                live.show(_html(so_far))
    except KeyboardInterrupt:
        pass
    finally:
        live.clear()
    return so_far


class _Live:
    """One output that is drawn over and over. Outside a notebook it does nothing."""

    def __init__(self) -> None:
        self._handle = DisplayHandle()  # type: ignore[no-untyped-call]
        self._shown = False

    def show(self, html: str) -> None:
        if hasattr(get_ipython(), "kernel"):
            send = self._handle.update if self._shown else self._handle.display
            send({"text/html": html}, raw=True)  # type: ignore[no-untyped-call]
            self._shown = True

    def clear(self) -> None:
        if self._shown:
            self.show("")


def _html(result: Playtest) -> str:
    body = wording.worded_html(draw(result, alone=True))
    return styled(Markup(body), *STYLES)
