"""What the chronicle says. Nothing here changes how a game goes."""

from tablegames.engine import SeatId
from tablegames.mechanics.auction import Sale
from tablegames.mechanics.chronicle import say
from tablegames.mechanics.manual import Adjust

from .state import Built, Climb, Tower


def takes(tower: Tower, sale: Sale) -> Tower:
    """A shuffle keeps hands secret, and so goes untold."""
    if tower.setup.sharing == "shuffle":
        return tower
    words = f"takes {tower.rooms[sale.lot].title} for {sale.cost('stamina')}"
    return say(tower, sale.buyer, words, chosen_by=tuple(sale.bids))


def writes(tower: Tower, seat: SeatId) -> Tower:
    return say(tower, seat, "writes a room")


def builds(tower: Tower, built: Built, rest: int, forced: bool) -> Tower:
    words = f"builds {built.room.title} on floor {built.floor}"
    tower = say(tower, built.builder, words, chosen_by=() if forced else (built.builder,))
    return say(tower, built.builder, f"rests and gains {rest} stamina") if rest else tower


def goes(tower: Tower, built: Built | None) -> Tower:
    words = f"goes into {built.room.title}" if built else "goes down to the ground"
    return say(tower, tower.active.seat, words, chosen_by=(tower.active.seat,))


def climb(tower: Tower, climb: Climb) -> Tower:
    outcome = "climbs into" if climb.made else "fails to reach"
    words = f"{_effort(climb)}{outcome} {climb.built.room.title}"
    tower = say(tower, climb.seat, words, chosen_by=(climb.seat,), dice=tower.dice)
    if climb.toll:
        return say(tower, climb.seat, f"pays a toll of {climb.toll} to", climb.built.builder)
    if climb.fall:
        floors = "floor" if climb.fall == 1 else "floors"
        return say(tower, climb.seat, f"falls {climb.fall} {floors}")
    return tower


def shoves(tower: Tower, rival: SeatId, mine: int, theirs: int, falls: bool) -> Tower:
    outcome = "shoves down" if falls else "cannot budge"
    words = f"rolls {mine} against {theirs} and {outcome}"
    return say(tower, tower.active.seat, words, rival, dice=(mine, theirs))


def adjusts(tower: Tower, seat: SeatId, move: Adjust) -> Tower:
    return say(tower, seat, f"changes {move.counter} by {move.change:+} for", move.whose)


def _effort(climb: Climb) -> str:
    spends = [f"spends {climb.stamina} stamina"] if climb.stamina else []
    rolls = [f"rolls {climb.face}"] if climb.face else []
    return f"{', '.join(spends + rolls)} and " if spends or rolls else ""
