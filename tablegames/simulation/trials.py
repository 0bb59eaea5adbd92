"""Experiments with bots, for a game whose cards are dealt or auctioned.

Game n of an experiment depends on its seed and n alone.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from random import Random
from typing import Generic

from msgspec.structs import replace

from tablegames.engine import Game, SeatId, seat_ids
from tablegames.engine.game import SetupT, StateT, ViewT
from tablegames.engine.match import check_seat_count

from .shares import Share
from .tournament import Bot, check_games_and_seed, play_fast

Seats = tuple[SeatId, ...]


@dataclass(frozen=True)
class Trials(Generic[SetupT, StateT, ViewT]):
    """The game's best bot plays every seat, unless told. A shared win counts as a win."""

    game: Game[SetupT, StateT, ViewT]
    winners: Callable[[StateT], Collection[SeatId]]
    holder: Callable[[StateT, str], SeatId]
    """Who got the card with this id."""

    def seats(self, players: int) -> Seats:
        check_seat_count(self.game, players)
        return seat_ids(players)

    def games_of(self, setup: SetupT, games: int, seed: int = 1) -> Iterator[StateT]:
        check_seat_count(self.game, len(setup.seats))
        return (self._play(setup, rng, {}) for rng in _streams(games, seed))

    def holder_wins(self, card: str, setup: SetupT, games: int, seed: int) -> tuple[Share, Share]:
        """How often the card's holder wins when cards are dealt, and when they are auctioned."""
        check_seat_count(self.game, len(setup.seats))
        check_games_and_seed("An experiment", games, seed)
        won = [self.holder_won(card, setup, seed, number) for number in range(games)]
        dealt, auctioned = map(sum, zip(*won, strict=True))
        return Share(dealt, games), Share(auctioned, games)

    def holder_won(self, card: str, setup: SetupT, seed: int, number: int) -> tuple[bool, bool]:
        """One game of `holder_wins`, each way."""

        def won(sharing: str) -> bool:
            end = self._play(replace(setup, sharing=sharing), _stream(seed, number), {})
            return self.holder(end, card) in self.winners(end)

        return won("shuffle"), won("auction")

    def against_sensible(self, bot: Bot[ViewT], players: int, games: int, seed: int = 1) -> Share:
        """How often one bot wins at a table of the best."""
        setup = self.game.setup(self.seats(players))
        return self.odd_one_wins(bot, lambda seats, odd, rng: setup, players, games, seed)

    def odd_one_wins(
        self,
        bot: Bot[ViewT],
        set_up: Callable[[Seats, SeatId, Random], SetupT],
        players: int,
        games: int,
        seed: int,
    ) -> Share:
        """The odd one out plays as `bot`, and takes each seat in turn. `set_up` is told which."""
        seats, wins = self.seats(players), 0
        for number, rng in enumerate(_streams(games, seed)):
            odd = seats[number % players]
            wins += odd in self.winners(self._play(set_up(seats, odd, rng), rng, {odd: bot}))
        return Share(wins, games)

    def _play(self, setup: SetupT, rng: Random, odd: dict[SeatId, Bot[ViewT]]) -> StateT:
        bots = dict.fromkeys(setup.seats, self.game.bots[self.game.best_bot]) | odd
        return play_fast(self.game, setup, bots, rng)


def _streams(games: int, seed: int) -> Iterator[Random]:
    check_games_and_seed("An experiment", games, seed)
    return (_stream(seed, number) for number in range(games))


def _stream(seed: int, number: int) -> Random:
    return Random(f"{seed}/{number}")
