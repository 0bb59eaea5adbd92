"""Which blocks on the field belong to each moment, and setting off those that trigger: D8."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from tablegames.engine import SeatId

from .cards import PASSIVE, Ability, DubiousCard, When, abilities_of
from .state import Duel, InPlay, Link

Block = tuple[InPlay, int, Ability]
"""A card on a field, and one of its abilities with that ability's number."""

_SET_OFF: Mapping[When, Callable[[InPlay, SeatId], bool]] = {
    "your_start": lambda placed, seat: placed.owner == seat,
    "your_end": lambda placed, seat: placed.owner == seat,
    "you_lose": lambda placed, seat: placed.owner == seat,
    "host_start": lambda placed, seat: placed.host == seat,
    "opponent_plays": lambda placed, seat: placed.owner != seat,
    "opponent_gains": lambda placed, seat: placed.owner != seat,
}


@lru_cache(maxsize=256)
def blocks_on(field: tuple[InPlay, ...]) -> Mapping[When, Sequence[Block]]:
    """By timing, with both kinds of passive as one. A field is read far oftener than it changes."""
    blocks: dict[When, list[Block]] = {}
    for placed in field:
        for when, number, ability in _timed(placed.card):
            blocks.setdefault(when, []).append((placed, number, ability))
    return blocks


@lru_cache(maxsize=4096)
def _timed(card: DubiousCard) -> Sequence[tuple[When, int, Ability]]:
    return [
        ("passive" if ability.when in PASSIVE else ability.when, number, ability)
        for number, ability in enumerate(abilities_of(card))
    ]


def is_stopped(duel: Duel, card: DubiousCard) -> bool:
    """A card that was caught in a loop does nothing more that turn (D12)."""
    return duel.uses.get(card.id, 0) > duel.setup.loop_limit


def trigger(duel: Duel, when: When, seat: SeatId) -> Duel:
    """Something has happened to a player. A tapped card takes no notice (D10)."""
    for placed, _, ability in blocks_on(duel.field).get(when, ()):
        if not placed.tapped and _SET_OFF[when](placed, seat):
            duel = _queue(duel, placed, ability)
    return duel


def trigger_card(duel: Duel, when: When, placed: InPlay) -> Duel:
    """Something has happened to a card, tapped or not."""
    for timing, _, ability in _timed(placed.card):
        if timing == when:
            duel = _queue(duel, placed, ability)
    return duel


def _queue(duel: Duel, placed: InPlay, ability: Ability) -> Duel:
    """D8: effects that trigger together go clockwise from the active player."""
    if is_stopped(duel, placed.card):
        return duel
    link = Link(0, "effect", placed.owner, placed.card, ability, placed.host)
    if not duel.triggered:
        return replace(duel, triggered=(link,))
    seats = duel.setup.seats
    active = seats.index(duel.active)
    queue = sorted(
        (*duel.triggered, link), key=lambda link: (seats.index(link.seat) - active) % len(seats)
    )
    return replace(duel, triggered=tuple(queue))
