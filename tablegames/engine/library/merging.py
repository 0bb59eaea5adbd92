"""One card out of two copies that have led separate lives, as on a laptop and on Binder."""

from msgspec.structs import replace

from ..refusal import require
from .records import AnyHolding, Happening


def merged(here: AnyHolding, other: AnyHolding) -> AnyHolding:
    """Both histories, and each part of the card from the copy in which that part changed last."""
    require(here.kind == other.kind, f"“{other.card.title}” is another kind of card here.")

    def last_to_be(*happenings: Happening) -> AnyHolding:
        return max(here, other, key=lambda copy: _last(copy, happenings))

    # A signed card cannot be edited, so it outranks a prototype.
    signed = [copy for copy in (here, other) if not copy.prototype]
    face = signed[0] if len(signed) == 1 else last_to_be("made", "edited", "signed")
    known = set(here.history)
    news = [event for event in other.history if event not in known]
    history = sorted((*here.history, *news), key=lambda event: event.at) if news else here.history
    return replace(
        face,
        history=tuple(history),
        owner=last_to_be("dealt", "won").owner,
        vetoed=last_to_be("vetoed", "allowed").vetoed,
        star=here.star or other.star,
        ripped=here.ripped or other.ripped,
    )


def _last(copy: AnyHolding, happenings: tuple[Happening, ...]) -> float:
    return max((event.at for event in copy.history if event.what in happenings), default=-1)
