"""Save files: a set-up and its moves, as versioned JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tablegames.engine import CHANCE, FACILITATOR, AnyGame, Match, Refusal, SeatId, Value, require
from tablegames.engine.match import MAX_MOVES, AnyMatch
from tablegames.sheets.text_files import quoted

from .seats import Seat, check_seats
from .versioned import File, Format, write_file

MAX_BYTES = 20_000_000
FORMAT = Format("tablegames-save", 2, "save", MAX_BYTES)
"""Version 2 allows more moves. Every move of version 1 keeps its meaning, so none is rewritten."""


@dataclass(frozen=True)
class Save:
    match: AnyMatch
    seats: tuple[Seat, ...]
    real_dice: bool = False


class _Entry(Value):
    seat: SeatId
    move: Any
    automatic: bool = False


class _File(File):
    game: str
    seed: int
    seats: tuple[Seat, ...]
    setup: Any
    moves: tuple[_Entry, ...]
    real_dice: bool = False


def write_save(save: Save) -> bytes:
    """The moves played so far. It holds every secret, so it is for the facilitator."""
    match = save.match
    moves = tuple(_Entry(e.seat, e.move, e.automatic) for e in match.log[: match.position])
    game = (match.game.name, match.seed, save.seats, match.setup)
    return write_file(_File(FORMAT.name, FORMAT.version, *game, moves, save.real_dice))


def read_save(data: bytes, games: Mapping[str, AnyGame]) -> Save:
    """Replay a save, move by move, under the rules."""
    file = FORMAT.read(data, _File)
    require(file.game in games, f"This save is of {quoted(file.game)}, a game that is not here.")
    require(len(file.moves) <= MAX_MOVES, f"A save can hold at most {MAX_MOVES:,} moves.")
    game = games[file.game]
    match = Match(game, game.read_setup(file.setup), file.seed)
    check_seats(game, match.setup.seats, file.seats)
    movers = {*match.setup.seats, CHANCE, FACILITATOR}
    for number, entry in enumerate(file.moves, 1):
        try:
            require(entry.seat in movers, f"There is no seat called {quoted(entry.seat)}.")
            match.play(entry.seat, game.read_move(entry.move), automatic=entry.automatic)
        except Refusal as refusal:
            raise Refusal(f"This save is damaged at move {number}. {refusal}") from None
    return Save(match, file.seats, file.real_dice)
