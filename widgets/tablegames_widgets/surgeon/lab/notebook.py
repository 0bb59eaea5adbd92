"""Tournaments and odds for a notebook."""

from fractions import Fraction
from itertools import islice

from tablegames.engine import Refusal, require, seat_ids
from tablegames.simulation.tournament import Standings
from tablegames.surgeon import GAME, patient_odds
from tablegames.surgeon.strategies import Strategy, tournament_of

from ...charts.bars import Bars, exact_odds
from ...charts.live import watched
from ...web.wording import worded


def tournament(
    *strategies: Strategy, games: int = 1000, seed: int = 1, **options: object
) -> Standings:
    """`tournament(mine, roller, roller, games=2000)`. Options are the set-up's: `dibs=True`.

    The chart sharpens as it runs. Stop the kernel's work (■) to keep the games so far.
    """
    try:
        return watched(tournament_of(strategies, games=games, seed=seed, **options).running())
    except Refusal as refusal:
        raise _Plainly(str(refusal)) from None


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
    chances = dict(islice(exact.chances.items(), len(bonuses) + 1))
    chances["Surgeon 1 goes to jail"] = exact.jailed[0] if setup.sentence else Fraction()
    shown = {worded(what, GAME.name): chance for what, chance in chances.items()}
    return exact_odds("Exact odds for one patient", shown)


class _Plainly(Refusal):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [worded(str(self), GAME.name)]
