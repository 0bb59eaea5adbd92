"""Who sits where. A seat's id is for the rules; its name is a label that can repeat and change."""

from collections.abc import Iterable
from typing import Annotated

import msgspec

from tablegames.engine import AnyGame, SeatId, Value, require, seat_ids

MAX_NAME = 40
Name = Annotated[str, msgspec.Meta(max_length=MAX_NAME)]

_JOINERS = "\u200c\u200d"  # Within a word they are spelling: in Persian, Sinhala and emoji.


class Seat(Value):
    id: SeatId
    name: Name
    bot: str = ""
    """The level of the bot that plays this seat, if one does."""


def printable_name(name: str) -> str:
    """A name as typed, on one line and without invisible characters."""
    kept = "".join(m for m in name if m.isprintable() or m.isspace() or m in _JOINERS)
    return " ".join(filter(None, (word.strip(_JOINERS) for word in kept.split())))


def tidy_name(name: str) -> str:
    """A printable name, refused if it is too long."""
    name = printable_name(name)
    require(len(name) <= MAX_NAME, f"A name can be at most {MAX_NAME} characters long.")
    return name


def shortened(name: str) -> str:
    """As many of a name's whole words as fit."""
    if len(name) <= MAX_NAME:
        return name
    return printable_name(name[: MAX_NAME + 1].rsplit(" ", 1)[0][:MAX_NAME])


def seats_named(names: Iterable[str]) -> tuple[Seat, ...]:
    """One seat for each name. A blank name becomes "Player 3"."""
    labels = [tidy_name(name) or f"Player {number}" for number, name in enumerate(names, 1)]
    return tuple(map(Seat, seat_ids(len(labels)), labels))


def check_seats(game: AnyGame, ids: tuple[SeatId, ...], seats: tuple[Seat, ...]) -> None:
    require(tuple(seat.id for seat in seats) == ids, "The seats are not those of the set-up.")
    for seat in seats:
        require(
            not seat.bot or seat.bot in game.bots,
            f"{game.title} has no bot called “{seat.bot[:40]}”. It has: {', '.join(game.bots)}.",
        )


def bots_in(seats: tuple[Seat, ...]) -> dict[SeatId, str]:
    return {seat.id: seat.bot for seat in seats if seat.bot}
