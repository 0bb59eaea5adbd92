"""A playtest's steps for a worker process, which finds the game by name and loads only rules."""

from .engine.match import Entry
from .games import GAMES
from .simulation.playtest import Played, Side, match_of, sharpen


def play_on(side: Side, so_far: Played | None) -> Played:
    return sharpen(GAMES[side.game], side, so_far)


def log_of(side: Side, number: int) -> tuple[Entry, ...]:
    return tuple(match_of(GAMES[side.game], side, number).log)
