"""One strategy against rivals, with a count of how often each of its rows was used."""

from collections.abc import Iterator
from types import FunctionType
from typing import Annotated

from msgspec import Meta

from tablegames.engine import Value, require, seat_ids
from tablegames.simulation.shares import Share
from tablegames.simulation.tournament import MAX_SEED, Standings, Tournament

from . import GAME
from .me import Me
from .ready import READY
from .rows import Row, Rows, follow
from .state import SurgeonSetup
from .strategies import as_bot, numbered, trusted_bot
from .written import MINE

MAX_GAMES = 100_000
COPY = "copy"
"""A rival that plays as the strategy itself does."""
RIVALS = (*READY, COPY)


class Contest(Value):
    rows: Rows = (Row("free"),)
    rivals: Annotated[tuple[str, ...], Meta(min_length=1, max_length=GAME.seats[-1] - 1)] = (
        "roller",
        "gambler",
        "planner",
    )
    games: Annotated[int, Meta(ge=1, le=MAX_GAMES)] = 1000
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 1

    def __post_init__(self) -> None:
        require(set(self.rivals) <= set(RIVALS), "There is no such strategy.")

    @property
    def names(self) -> list[str]:
        return numbered([name.capitalize() for name in (MINE, *self.rivals)])


class Outcome(Value):
    standings: Standings
    used: tuple[int, ...]
    """The choices that each row made, and then those that no row did."""

    @property
    def mine(self) -> Share:
        return self.standings.rates[MINE.capitalize()]


def contesting(
    contest: Contest, so_far: Outcome | None = None, written: FunctionType | None = None
) -> Iterator[Outcome]:
    """The outcome after each further game. A written function takes the rows' place."""
    used = list(so_far.used) if so_far else [0] * (len(contest.rows) + 1)

    def counted(me: Me) -> str:
        place, choice = follow(contest.rows, me)
        used[place] += 1
        return choice

    mine = as_bot(written) if written else trusted_bot(counted)
    copy = mine if written else trusted_bot(lambda me: follow(contest.rows, me)[1])
    bots = [mine, *(copy if name == COPY else as_bot(READY[name]) for name in contest.rivals)]
    players = dict(zip(contest.names, bots, strict=True))
    setup = SurgeonSetup(seat_ids(len(bots)))
    tournament = Tournament(GAME, setup, players, games=contest.games, seed=contest.seed)
    for standings in tournament.running(so_far.standings if so_far else None):
        yield Outcome(standings, tuple(used))
