"""Save files: a set-up and its moves, as versioned JSON."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from .game import AnyGame
from .match import MAX_MOVES, AnyMatch, Match
from .refusal import Refusal, require
from .seats import Seat, check_seats
from .values import SeatId, Value, read_value

FORMAT = "tablegames-save"
VERSION = 1
MAX_BYTES = 20_000_000


@dataclass(frozen=True)
class Save:
    match: AnyMatch
    seats: tuple[Seat, ...]
    real_dice: bool = False


class _Entry(Value):
    seat: SeatId
    move: Any
    automatic: bool = False


class _File(Value):
    format: str
    version: int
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
    file = _File(
        FORMAT, VERSION, match.game.name, match.seed, save.seats, match.setup, moves, save.real_dice
    )
    return msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n"


def read_save(data: bytes, games: Mapping[str, AnyGame]) -> Save:
    """Replay a save, move by move, under the rules."""
    file = read_value(read_versioned(data, FORMAT, VERSION, "save"), _File, "This save")
    require(file.game in games, f"This save is of “{file.game[:40]}”, a game that is not here.")
    require(len(file.moves) <= MAX_MOVES, f"A save can hold at most {MAX_MOVES:,} moves.")
    game = games[file.game]
    match = Match(game, game.read_setup(file.setup), file.seed)
    check_seats(game, match.setup.seats, file.seats)
    for number, entry in enumerate(file.moves, 1):
        try:
            match.play(entry.seat, game.read_move(entry.move), automatic=entry.automatic)
        except Refusal as refusal:
            raise Refusal(f"This save is damaged at move {number}. {refusal}") from None
    return Save(match, file.seats, file.real_dice)


def read_versioned(
    data: bytes, file_format: str, newest: int, what: str, most_bytes: int = MAX_BYTES
) -> dict[str, Any]:
    """The JSON object in one of our files, once its format and version are known to be right."""
    require(len(data) <= most_bytes, f"A {what} can be at most {most_bytes // 10**6} MB.")
    require(data.strip(), f"This file is empty, so it is not a {what}.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    try:
        file = json.loads(text)
    except (ValueError, RecursionError) as error:
        require(file_format in text[:200], f"This file is not a tablegames {what}.")
        line = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"This {what} is cut short or damaged{line}.") from None
    if not isinstance(file, dict) or file.get("format") != file_format:
        raise Refusal(f"This file is not a tablegames {what}.")
    version = read_value(file.get("version"), int, f"This {what}'s version")
    require(version >= 1, f"This {what} is damaged: there is no version {version}.")
    require(
        version <= newest,
        f"This {what} is from a newer tablegames (format {version}; this one reads up to "
        f"{newest}). Update tablegames to open it.",
    )
    return file
