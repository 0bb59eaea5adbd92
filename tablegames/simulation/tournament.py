"""Many games between bots, with no log, and how often each of them wins."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Annotated, Generic

from msgspec import Meta

from tablegames.engine import CHANCE, Game, Move, Refusal, SeatId, Value, require, seat_ids
from tablegames.engine.game import SetupT, StateT, ViewT
from tablegames.engine.match import MAX_MOVES, check_seat_count

from .shares import Share

__all__ = [
    "MAX_GAMES",
    "MAX_SEED",
    "Bot",
    "Standings",
    "Tournament",
    "check_games_and_seed",
    "play_fast",
]

MAX_GAMES = 1_000_000
MAX_SEED = 10**15
Seed = Annotated[int, Meta(ge=0, le=MAX_SEED)]

Bot = Callable[[ViewT, Random], Move]


def check_games_and_seed(what: str, games: int, seed: int, most: int = MAX_GAMES) -> None:
    require(
        type(games) is int and 1 <= games <= most,
        f"{what} is a whole number of games from 1 to {most:,}.",
    )
    require(
        type(seed) is int and 0 <= seed <= MAX_SEED,
        f"A seed is a whole number from 0 to {MAX_SEED:,}.",
    )


def play_fast(
    game: Game[SetupT, StateT, ViewT],
    setup: SetupT,
    players: Mapping[SeatId, Bot[ViewT]],
    rng: Random,
) -> StateT:
    """One whole game's final state. There is no log, and only `apply` checks the moves."""
    state = game.start(setup)
    for _ in range(MAX_MOVES):
        waiting = game.waiting_for(state)
        if waiting.chance:
            state = game.apply(state, CHANCE, game.chance(state, rng))
        elif waiting.seats:
            seat = waiting.seats[0]
            state = game.apply(state, seat, players[seat](game.view(state, seat), rng))
        else:
            return state
    raise Refusal(f"A game was still going after {MAX_MOVES:,} moves, so it was stopped.")


class Standings(Value):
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
        state = play_fast(self.game, setup, players, Random(f"{self.seed}/game/{number}"))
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
