"""Who sits where. A seat's id is for the rules; its name is a label that can repeat and change."""

import unicodedata
from collections.abc import Iterable
from typing import Annotated

import msgspec

from tablegames.engine import AnyGame, SeatId, Value, require, seat_ids

MAX_NAME = 40
Name = Annotated[str, msgspec.Meta(max_length=MAX_NAME)]

_JOINERS = "\u200c\u200d"  # Within a word they are spelling: in Persian, Sinhala and emoji.
_BLANKS = dict.fromkeys(
    (0x115F, 0x1160, 0x3164, 0xFFA0, 0x2800, 0xFFFC, 0x13441, 0x13442, 0x1D159), " "
)
"""Letters and signs that draw nothing: Hangul's fillers, braille's blank, and the like."""


class Seat(Value):
    id: SeatId
    name: Name
    bot: str = ""
    """The level of the bot that plays this seat, if one does."""


Players = dict[SeatId, tuple[str, ...]]
"""The ids of the pupils in each seat."""


class Seating(Value):
    seats: tuple[Seat, ...]
    players: Players | None = None


def printable_name(name: str) -> str:
    """A name as typed, on one line and without invisible characters."""
    kept = "".join(m for m in name if m.isprintable() or m.isspace() or m in _JOINERS)
    words = (word.strip(_JOINERS) for word in kept.translate(_BLANKS).split())
    return " ".join(filter(_can_be_seen, words))


def _can_be_seen(word: str) -> bool:
    """Accents and joiners need something to stand on."""
    return any(unicodedata.category(mark)[0] not in "MC" for mark in word)


def tidy_name(name: str) -> str:
    """A printable name, refused if it is too long, or if nothing that was typed can be seen."""
    tidied = printable_name(name)
    require(tidied or not name.strip(), "A name needs a letter, digit or sign that can be seen.")
    require(len(tidied) <= MAX_NAME, f"A name can be at most {MAX_NAME} characters long.")
    return tidied


def shortened(name: str) -> str:
    """As many of a name's whole words as fit."""
    if len(name) <= MAX_NAME:
        return name
    return printable_name(name[: MAX_NAME + 1].rsplit(" ", 1)[0][:MAX_NAME])


def seats_named(names: Iterable[str]) -> tuple[Seat, ...]:
    """One seat for each name. A blank name becomes "Player 3"."""
    tidied = map(tidy_name, map(printable_name, names))
    labels = [name or f"Player {number}" for number, name in enumerate(tidied, 1)]
    return tuple(map(Seat, seat_ids(len(labels)), labels))


def unnamed(ids: tuple[SeatId, ...]) -> tuple[Seat, ...]:
    return tuple(Seat(seat, f"Player {number}") for number, seat in enumerate(ids, 1))


def check_seats(game: AnyGame, ids: tuple[SeatId, ...], seats: tuple[Seat, ...]) -> None:
    require(tuple(seat.id for seat in seats) == ids, "The seats are not those of the set-up.")
    for seat in seats:
        require(
            not seat.bot or seat.bot in game.bots,
            f"{game.title} has no bot called “{seat.bot[:40]}”. It has: {', '.join(game.bots)}.",
        )


def bots_in(seats: tuple[Seat, ...]) -> dict[SeatId, str]:
    return {seat.id: seat.bot for seat in seats if seat.bot}
