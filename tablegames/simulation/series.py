"""Numbered games between bots, with no log. Every experiment plays its games here."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Generic

from tablegames.engine import CHANCE, Game, Move, Refusal, SeatId
from tablegames.engine.bots import blamed
from tablegames.engine.game import SetupT, StateT, ViewT
from tablegames.engine.match import MAX_MOVES

Bot = Callable[[ViewT, Random], Move]
Watch = Callable[[SeatId, Move, StateT], object]
"""It is shown each move, and the state that it led to."""
Stream = tuple[str, SeatId]


@dataclass(frozen=True)
class Series(Generic[SetupT, StateT, ViewT]):
    """Game n's luck depends on `luck` and n alone, so stopping and batching change no result.

    The draws, each seat's dice and each seat's whims have a stream each. So a rule that gives
    one player an extra roll leaves everyone else's rolls as they were.
    """

    game: Game[SetupT, StateT, ViewT]
    luck: str
    one_stream: bool = False
    """For the experiments whose seeded results were released that way."""

    def play(
        self,
        number: int,
        setup: SetupT | Callable[[Random], SetupT],
        bots: Mapping[SeatId, Bot[ViewT]] | None = None,
        watch: Watch[StateT] | None = None,
    ) -> StateT:
        """The final state. A set-up may be drawn by lot. A seat with no bot gets the usual one."""
        name = f"{self.luck}/{number}"
        luck = _all_from(Random(name)) if self.one_stream else _Streams(name)
        drawn = setup(luck["set-up", ""]) if callable(setup) else setup
        game = self.game
        usual = dict.fromkeys(drawn.seats, game.playtest_bot)
        return _play(game, drawn, {**usual, **(bots or {})}, luck, watch)


def play_fast(
    game: Game[SetupT, StateT, ViewT],
    setup: SetupT,
    players: Mapping[SeatId, Bot[ViewT]],
    rng: Random,
) -> StateT:
    """One whole game's final state, with all its luck from `rng`."""
    return _play(game, setup, players, _all_from(rng))


class _Streams(dict[Stream, Random]):
    def __init__(self, name: str) -> None:
        self._name = name

    def __missing__(self, key: Stream) -> Random:
        stream = self[key] = Random(f"{self._name}/{key[0]}/{key[1]}")
        return stream


def _all_from(rng: Random) -> Mapping[Stream, Random]:
    return defaultdict(lambda: rng)


def _play(
    game: Game[SetupT, StateT, ViewT],
    setup: SetupT,
    bots: Mapping[SeatId, Bot[ViewT]],
    luck: Mapping[Stream, Random],
    watch: Watch[StateT] | None = None,
) -> StateT:
    """Only `apply` checks the moves."""
    waiting_for, chance, view, apply = game.waiting_for, game.chance, game.view, game.apply
    state = game.start(setup)
    move: Move
    for _ in range(MAX_MOVES):
        waiting = waiting_for(state)
        if waiting.chance:
            seat = CHANCE
            move = chance(state, luck["dice" if waiting.dice else "draws", waiting.roller])
        elif waiting.seats:
            seat = waiting.seats[0]
            move = bots[seat](view(state, seat), luck["whims", seat])
        else:
            return state
        try:
            state = apply(state, seat, move)
        except Refusal as refusal:
            raise blamed(bots.get(seat), move, refusal) from refusal.__cause__
        if watch:
            watch(seat, move, state)
    raise Refusal(f"A game was still going after {MAX_MOVES:,} moves, so it was stopped.")
