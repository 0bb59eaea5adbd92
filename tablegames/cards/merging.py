"""One card out of two copies that have led separate lives, as on a laptop and on Binder."""

import hashlib

from msgspec.structs import replace

from tablegames.engine import require

from .records import AnyHolding, Event, Happening

_CHANGES_HANDS: tuple[Happening, ...] = ("dealt", "won", "given")


def joined(here: AnyHolding, other: AnyHolding) -> tuple[AnyHolding, AnyHolding | None]:
    """The card that keeps the id and, if two games have each signed it, the second one's copy.

    The copy's id is the same in every library, so no later import makes another.
    """
    require(here.kind == other.kind, f"“{other.card.title}” is another kind of card here.")
    ours, theirs = _signing(here), _signing(other)
    if not ours or not theirs or _game_of(ours) == _game_of(theirs):
        return _merged(here, other), None
    first, second, signing = (here, other, theirs) if ours.at <= theirs.at else (other, here, ours)
    copy_id = hashlib.sha256(f"{second.id}/{_game_of(signing)}".encode()).hexdigest()[:16]
    return first, replace(second, card=replace(second.card, id=copy_id))


def _signing(copy: AnyHolding) -> Event | None:
    return next((event for event in copy.history if event.what == "signed"), None)


def _game_of(event: Event) -> str:
    return event.playing or str(event.at)


def _merged(here: AnyHolding, other: AnyHolding) -> AnyHolding:
    """Both histories, and each part of the card from the copy in which that part changed last."""

    def last_to_be(*happenings: Happening) -> AnyHolding:
        return max(here, other, key=lambda copy: _last(copy, happenings))

    # A signed card cannot be edited, so it outranks a prototype.
    signed = [copy for copy in (here, other) if not copy.prototype]
    face = signed[0] if len(signed) == 1 else last_to_be("made", "edited", "signed")
    # Deleting an owner adds no event, so on a tie the copy that still has one prevails.
    held = max(here, other, key=lambda copy: (_last(copy, _CHANGES_HANDS), bool(copy.owner)))
    known = set(here.history)
    news = [event for event in other.history if event not in known]
    history = sorted((*here.history, *news), key=lambda event: event.at) if news else here.history
    return replace(
        face,
        history=tuple(history),
        owner=held.owner,
        vetoed=last_to_be("vetoed", "allowed").vetoed,
        star=here.star or other.star,
        ripped=here.ripped or other.ripped,
    )


def _last(copy: AnyHolding, happenings: tuple[Happening, ...]) -> float:
    return max((event.at for event in copy.history if event.what in happenings), default=-1)
