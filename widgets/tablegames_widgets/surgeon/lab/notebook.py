"""Tournaments and odds that draw themselves in a notebook, as HTML that outlives the kernel."""

from contextlib import suppress
from fractions import Fraction

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from tablegames.engine import Refusal, require, seat_ids
from tablegames.simulation.tournament import Standings
from tablegames.surgeon import GAME, patient_odds
from tablegames.surgeon.strategies import Strategy, tournament_of

from ...charts.bars import Bar, Bars
from ...charts.standings import paced, standings_chart
from ...web import assets, render
from ...web.cell_output import styled
from ...web.wording import worded, worded_html


def tournament(
    *strategies: Strategy, games: int = 1000, seed: int = 1, **options: object
) -> Standings:
    """`tournament(mine, roller, roller, games=2000)`. Options are the set-up's: `dibs=True`.

    The chart sharpens as it runs. Stop the kernel's work (■) to keep the games so far.
    """
    picture = _Picture()
    try:
        running = tournament_of(strategies, games=games, seed=seed, **options).running()
        so_far = next(running)
        with suppress(KeyboardInterrupt):
            for so_far in filter(None, paced(running)):
                picture.show(_drawn(so_far))
    except Refusal as refusal:
        raise _Plainly(str(refusal)) from None
    finally:
        picture.show("")
    return so_far


def odds(*bonuses: int, **house_rules: int) -> Bars:
    """`odds(2, 0, 0)`: the exact chances when three surgeons roll, the first with +2.

    House rules go last: `odds(3, 0, cures_at=5, drug_bonus=3)`.
    """
    most = GAME.seats[-1]
    setup = GAME.set_up(seat_ids(most), house_rules)
    boost = setup.drug_bonus
    require(
        1 <= len(bonuses) <= most and all(bonus in (0, boost) for bonus in bonuses),
        f"Give a bonus of 0 or {boost} for each of 1 to {most} surgeons: odds({boost}, 0, 0).",
    )
    exact = patient_odds([int(bonus) for bonus in bonuses], cures_at=setup.cures_at)
    chances = {
        **{f"Surgeon {n} cures": chance for n, chance in enumerate(exact.cures, 1)},
        "Nobody cures": exact.dies,
        "Surgeon 1 goes to jail": exact.jailed[0] if setup.sentence else Fraction(),
    }
    bars = (
        Bar(worded(what, GAME.name), float(p), f"{p} = {float(p):.1%}")
        for what, p in chances.items()
    )
    return Bars("Exact odds for one patient", tuple(bars), "Found by counting every possible roll.")


def draw_standings_in_notebooks() -> None:
    shell = get_ipython()
    if shell and shell.display_formatter:
        shell.display_formatter.formatters["text/html"].for_type(Standings, _drawn)


def _drawn(standings: Standings) -> str:
    style = (assets.PACKAGE / "charts" / "standings.css").read_text(encoding="utf-8")
    body = render("surgeon/lab/output.html", style=style, chart=standings_chart(standings))
    return worded_html(styled(body), GAME.name)


class _Plainly(Refusal):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [worded(str(self), GAME.name)]


class _Picture:
    """One output of the running cell, drawn again in place. Outside a notebook it is nothing."""

    def __init__(self) -> None:
        self._handle = DisplayHandle()  # type: ignore[no-untyped-call]
        self._draw = self._handle.display

    def show(self, html: str) -> None:
        if hasattr(get_ipython(), "kernel"):
            self._draw({"text/html": html}, raw=True)  # type: ignore[no-untyped-call]
            self._draw = self._handle.update
