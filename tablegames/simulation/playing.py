"""One game between bots, with no log. Every experiment plays its games here."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from random import Random

from tablegames.engine import CHANCE, Game, Move, Refusal, SeatId
from tablegames.engine.bots import blamed
from tablegames.engine.game import SetupT, StateT, ViewT
from tablegames.engine.match import MAX_MOVES

Bot = Callable[[ViewT, Random], Move]


class Luck(dict[tuple[str, SeatId], Random]):
    """A stream of chance for the draws, for each seat's dice and for each seat's whims.

    So a rule that gives one player an extra roll leaves everyone else's rolls as they were.
    """

    def __init__(self, name: str) -> None:
        self._name = name

    def __missing__(self, key: tuple[str, SeatId]) -> Random:
        stream = self[key] = Random(f"{self._name}/{key[0]}/{key[1]}")
        return stream


def play(
    game: Game[SetupT, StateT, ViewT],
    setup: SetupT,
    players: Mapping[SeatId, Bot[ViewT]],
    luck: Mapping[tuple[str, SeatId], Random],
    watch: Callable[[SeatId, Move, StateT], object] | None = None,
) -> StateT:
    """The final state. Only `apply` checks the moves. `watch` sees each, and where it led."""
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
            move = players[seat](view(state, seat), luck["whims", seat])
        else:
            return state
        try:
            state = apply(state, seat, move)
        except Refusal as refusal:
            raise blamed(players.get(seat), move, refusal) from None
        if watch:
            watch(seat, move, state)
    raise Refusal(f"A game was still going after {MAX_MOVES:,} moves, so it was stopped.")


def play_fast(
    game: Game[SetupT, StateT, ViewT],
    setup: SetupT,
    players: Mapping[SeatId, Bot[ViewT]],
    rng: Random,
) -> StateT:
    """`play`, with all the luck from one stream."""
    return play(game, setup, players, defaultdict(lambda: rng))
