"""Whether a move still makes sense, given the point in the log at which its page was drawn."""

from tablegames.engine import Note, SeatId, require
from tablegames.engine.match import AnyMatch

from .conditions import Conditions

STALE = "The table has moved on since this page was drawn. Look again, then make your move."


def point(match: AnyMatch, rewinds: int) -> str:
    """Notes do not count, so that neither one nor its undo outdates a page."""
    return f"{rewinds}.{match.progress}"


def check_late_move(
    match: AnyMatch, rewinds: int, conditions: Conditions, seat: SeatId, at: str
) -> None:
    """Its page may have missed other seats' moves and undos, within one `Waiting.together`."""
    numbers = at.split(".")
    require(len(at) < 20 and len(numbers) == 2 and all(map(str.isdecimal, numbers)), STALE)
    rewinds_seen, seen = map(int, numbers)
    together = match.waiting.together
    if rewinds_seen != rewinds:
        stretch, since = conditions.second_thoughts or ("", rewinds)
        require(stretch == together and since <= rewinds_seen < rewinds, STALE)
        seen = min(seen, match.progress)
    require(seen <= match.progress, STALE)
    position = match.position_of(seen)
    missed = [e for e in match.log[position : match.position] if not isinstance(e.move, Note)]
    require(all(entry.seat != seat for entry in missed), "That move has been made already.")
    require(together and together == match.waiting_at(position).together, STALE)
