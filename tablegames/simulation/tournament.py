"""Many games between bots, with no log, and how often each of them wins."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Generic

from tablegames.engine import Game, SeatId, Value, seat_ids
from tablegames.engine.game import SetupT, StateT, ViewT
from tablegames.engine.match import check_seat_count

from .limits import MAX_GAMES, MAX_SEED, Seed, check_games_and_seed
from .results import Result, Row, rows_of_wins
from .series import Bot, Series, play_fast
from .shares import Share

__all__ = [
    "MAX_GAMES",
    "MAX_SEED",
    "Bot",
    "Seed",
    "Standings",
    "Tournament",
    "check_games_and_seed",
    "numbered",
    "play_fast",
]


class Standings(Result, Value):
    """A tournament after `played` of its games. A shared win counts for all who share it."""

    wins: dict[str, int]
    played: int
    planned: int
    seed: int

    @property
    def progress(self) -> float:
        return self.played / self.planned

    @property
    def rates(self) -> dict[str, Share]:
        return {name: Share(wins, self.played) for name, wins in self.wins.items()}

    @property
    def fair_share(self) -> float:
        """Everyone's win rate if all were equally good: 1 in n, where a game has one winner."""
        return sum(self.wins.values()) / (self.played * len(self.wins))

    def rows(self) -> list[Row]:
        return rows_of_wins("player", self.rates)


@dataclass(frozen=True)
class Tournament(Generic[SetupT, StateT, ViewT]):
    """Game n depends on the seed and n alone, so stopping and batching change no result."""

    game: Game[SetupT, StateT, ViewT]
    setup: SetupT | Callable[[Mapping[SeatId, str]], SetupT]
    """A function is told who sits where, for a set-up that follows a player from seat to seat."""
    players: Mapping[str, Bot[ViewT]]
    """By name. They all play in every game, in the seats `seat_ids(len(players))`."""
    winners: Callable[[StateT], Collection[SeatId]] | None = None
    """In place of the game's own, to count something else as a win."""
    games: int = 1000
    seed: int = 1

    def __post_init__(self) -> None:
        check_seat_count(self.game, len(self.players))
        check_games_and_seed("A tournament", self.games, self.seed)

    def seating(self, number: int) -> dict[SeatId, str]:
        """In each round everyone has every seat once. Between rounds, neighbours change."""
        names = list(self.players)
        round_, shift = divmod(number, len(names))
        Random(f"{self.seed}/round/{round_}").shuffle(names)
        return dict(zip(seat_ids(len(names)), names[shift:] + names[:shift], strict=True))

    def play(self, number: int) -> list[str]:
        """The names of one game's winners."""
        seating = self.seating(number)
        setup = self.setup(seating) if callable(self.setup) else self.setup
        players = {seat: self.players[name] for seat, name in seating.items()}
        state = Series(self.game, f"{self.seed}/game", one_stream=True).play(number, setup, players)
        return [seating[seat] for seat in (self.winners or self.game.winners)(state)]

    def running(self, so_far: Standings | None = None) -> Iterator[Standings]:
        """The standings after each further game. To stop the tournament, stop asking."""
        wins = dict(so_far.wins) if so_far else dict.fromkeys(self.players, 0)
        for number in range(so_far.played if so_far else 0, self.games):
            for name in self.play(number):
                wins[name] += 1
            yield Standings(dict(wins), number + 1, self.games, self.seed)

    def run(self) -> Standings:
        return max(self.running(), key=lambda standings: standings.played)


def numbered(names: list[str]) -> list[str]:
    """Copies are "Roller (1)" and "Roller (2)"."""
    copies = Counter(names)
    return [
        f"{name} ({names[:place].count(name) + 1})" if copies[name] > 1 else name
        for place, name in enumerate(names)
    ]
