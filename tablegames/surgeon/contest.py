"""One strategy against rivals, a few games at a time, with a count of each row's uses."""

from typing import Annotated, Literal

from msgspec import Meta

from tablegames.engine import Value, require, seat_ids
from tablegames.simulation.shares import Share
from tablegames.simulation.steps import a_short_while
from tablegames.simulation.tournament import Bot, Seed, Standings, Tournament, numbered

from . import GAME
from .me import Me
from .ready import READY
from .rows import Row, Rows, follow
from .state import SurgeonSetup
from .strategies import as_bot, read_function, trusted_bot
from .view import SurgeonView
from .written import MAX_CHARACTERS, MINE

MAX_GAMES = 100_000
MAX_RIVALS = GAME.seats[-1] - 1
COPY = "copy"
"""A rival that plays as the strategy itself does."""
RIVALS = (*READY, COPY)


class Contest(Value, kw_only=True):
    rivals: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_RIVALS)] = (
        "roller",
        "gambler",
        "planner",
    )
    games: Annotated[int, Meta(ge=1, le=MAX_GAMES)] = 1000
    seed: Seed = 1
    version: Literal[1] = 1

    def __post_init__(self) -> None:
        require(set(self.rivals) <= set(RIVALS), "There is no such strategy.")

    @property
    def names(self) -> list[str]:
        return numbered([name.capitalize() for name in (MINE, *self.rivals)])


class RowsContest(Contest):
    rows: Rows = (Row("boost"),)


class PythonContest(Contest):
    text: Annotated[str, Meta(max_length=MAX_CHARACTERS)]


class Outcome(Value):
    standings: Standings
    used: tuple[int, ...] = ()
    """The choices that each row made, and then those that no row did."""

    @property
    def progress(self) -> float:
        return self.standings.progress

    @property
    def mine(self) -> Share:
        return self.standings.rates[MINE.capitalize()]


def play_rows(contest: RowsContest, so_far: Outcome | None) -> Outcome:
    used = list(so_far.used) if so_far else [0] * (len(contest.rows) + 1)

    def counted(me: Me) -> str:
        place, choice = follow(contest.rows, me)
        used[place] += 1
        return choice

    mine, copy = trusted_bot(counted), trusted_bot(lambda me: follow(contest.rows, me)[1])
    standings = so_far.standings if so_far else None
    for _ in a_short_while(standings.played if standings else 0, contest.games):
        standings = _one_more_game(contest, mine, copy, standings)
    assert standings is not None
    return Outcome(standings, tuple(used))


def play_python(contest: PythonContest, so_far: Outcome | None) -> Outcome:
    """The text is read afresh for each game, so what it remembers cannot depend on the steps."""
    standings = so_far.standings if so_far else None
    for _ in a_short_while(standings.played if standings else 0, contest.games):
        mine = as_bot(read_function(contest.text))
        standings = _one_more_game(contest, mine, mine, standings)
    assert standings is not None
    return Outcome(standings)


def _one_more_game(
    contest: Contest, mine: Bot[SurgeonView], copy: Bot[SurgeonView], so_far: Standings | None
) -> Standings:
    bots = [mine, *(copy if name == COPY else as_bot(READY[name]) for name in contest.rivals)]
    players = dict(zip(contest.names, bots, strict=True))
    setup = SurgeonSetup(seat_ids(len(bots)))
    tournament = Tournament(GAME, setup, players, games=contest.games, seed=contest.seed)
    return next(tournament.running(so_far))
