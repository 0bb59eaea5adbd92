"""Experiments with bots, for a game whose cards are dealt or auctioned.

Game n of an experiment depends on its seed and n alone.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Generic

from msgspec.structs import replace

from tablegames.engine import Game, SeatId, seat_ids
from tablegames.engine.game import SetupT, StateT, ViewT
from tablegames.engine.match import check_seat_count

from .holder_wins import HolderWins
from .limits import check_games_and_seed
from .series import Bot, Series
from .shares import Share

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
        return (self._series(seed).play(number, setup) for number in _numbers(games, seed))

    def holder_wins(self, card: str, setup: SetupT, games: int, seed: int) -> HolderWins:
        """How often the card's holder wins when cards are dealt, and when they are auctioned."""
        check_seat_count(self.game, len(setup.seats))
        won = [self.holder_won(card, setup, seed, number) for number in _numbers(games, seed)]
        dealt, auctioned = map(sum, zip(*won, strict=True))
        return HolderWins(Share(dealt, games), Share(auctioned, games))

    def holder_won(self, card: str, setup: SetupT, seed: int, number: int) -> tuple[bool, bool]:
        """One game of `holder_wins`, each way."""

        def won(sharing: str) -> bool:
            end = self._series(seed).play(number, replace(setup, sharing=sharing))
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
        for number in _numbers(games, seed):
            odd = seats[number % players]
            end = self._series(seed).play(number, partial(set_up, seats, odd), {odd: bot})
            wins += odd in self.winners(end)
        return Share(wins, games)

    def _series(self, seed: int) -> Series[SetupT, StateT, ViewT]:
        return Series(self.game, str(seed), one_stream=True)


def _numbers(games: int, seed: int) -> range:
    check_games_and_seed("An experiment", games, seed)
    return range(games)
