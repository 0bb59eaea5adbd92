"""What might have happened in one organ on one turn of a finished game.

A game keeps the counts that each turn ended with, and not its meetings. So a replay starts from the
true cells, cards and rules, but has luck of its own.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from tablegames.leader import COLOURS, Location, Rules
from tablegames.leader.body import Row, cells_of, empty_body
from tablegames.leader.house import Numbers
from tablegames.leader.simulator.meetings import film
from tablegames.leader.turn import before_interactions, stimulation

from . import dish
from .report import Report

MOST_TAKES = 1_000_000


@dataclass(frozen=True)
class Replay:
    organs: tuple[Location, ...]
    """Those that existed when the turn's meetings began."""
    organ: Location
    cards: int
    take: int
    """Which of the ways that it might have gone."""
    player: Markup
    reported: tuple[int, int] | None
    """The virus's cells and the antibodies' in the real report, unless the organ was removed."""

    @classmethod
    def chosen(cls, report: Report, rules: Rules, choice: Mapping[str, int | str]) -> "Replay":
        """Of the organ asked for, if it was there. Otherwise, of the liveliest."""
        turns = report.chart.turns[: report.turn]
        orders = turns[-1].virus, turns[-1].doctor
        body = before_interactions(turns[-2].body if turns[:-1] else empty_body(), *orders)
        cards = stimulation(*orders)
        life = {at: sum(row) * report.house.meetings(cards[at]) for at, row in body.items()}
        organ = max(body, key=lambda at: (at == choice.get("organ"), life[at]))
        asked = choice.get("take")
        take = asked if isinstance(asked, int) and 0 < asked <= MOST_TAKES else 1
        # With an id of its own, each replay begins slowly.
        name = f"replay-{report.chart.number}-{report.turn}-{organ}-{take}"
        player = _player(name, body[organ], rules, report.house, cards[organ], take)
        after = turns[-1].body.get(organ)
        reported = (cells_of("virus", after), cells_of("doctor", after)) if after else None
        return cls(tuple(body), organ, cards[organ], take, player, reported)


@lru_cache(maxsize=32)
def _player(name: str, start: Row, rules: Rules, house: Numbers, cards: int, seed: int) -> Markup:
    cells = dict(zip(COLOURS, start, strict=True))
    return dish.player(film(cells, rules, cards, seed, house=house), id=name, autoplay=True)
