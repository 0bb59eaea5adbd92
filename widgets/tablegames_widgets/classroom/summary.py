"""How every table's game came out, on one screen, for the class to talk about."""

from collections import Counter
from dataclasses import dataclass

from markupsafe import Markup

from tablegames.classroom import Classroom
from tablegames.engine import AUDIENCE
from tablegames.storage.table import Table

from ..boards import Outcome, Scene
from ..registry import BOARDS
from ..web import render

__all__ = ["summary"]

_MOST_CARDS_BY_COLUMNS = (1, 4, 9, 16, 25, 42)
_ROOM_FOR_SEATS = 36


@dataclass(frozen=True)
class _Card:
    game: str
    title: str
    scene: Scene
    outcome: Outcome | None


def summary(classroom: Classroom) -> Markup:
    """It fills a `.stage`, inside `.on-stage`, as a game's `table.html` does."""
    cards = [
        card
        for first in classroom.tables()
        for card in _cards(classroom.register.number_of(first), classroom.games_at(first))
    ]
    outcomes = [card.outcome for card in cards if card.outcome]
    seats = max((len(outcome.parts) for outcome in outcomes), default=0) * len(cards)
    return render(
        "classroom/summary.html",
        name=classroom.register.name,
        cards=cards,
        same_rules=len({card.scene.house for card in cards}) == 1,
        across=1 + sum(len(cards) > most for most in _MOST_CARDS_BY_COLUMNS),
        seats_fit=seats <= _ROOM_FOR_SEATS,
        tally=Counter((c.game, c.outcome.headline) for c in cards if c.outcome).most_common(),
        finished=[card for card in cards if card.outcome],
    )


def _cards(number: int, run: list[Table]) -> list[_Card]:
    """A table that has just begun another game still talks about the one that it finished."""
    table = next((table for table in reversed(run) if table.match.over), run[-1])
    game, scene, title = table.game.name, Scene.at(table, AUDIENCE), f"Table {number}"
    outcomes = BOARDS[game].outcomes(scene) if table.match.over else ()
    cards = [_Card(game, f"{title} · {o.label}" if o.label else title, scene, o) for o in outcomes]
    return cards or [_Card(game, title, scene, None)]
