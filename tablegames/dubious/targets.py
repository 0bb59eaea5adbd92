"""Whom and what a block can be aimed at (D18)."""

from tablegames.engine import SeatId

from .cards import ON_CARDS, Ability, DubiousCard, Target
from .pieces import clockwise
from .state import Duel, InPlay

NO_CHOICE = ("",)


def players_meant(
    duel: Duel, target: Target, you: SeatId, host: SeatId, chosen: SeatId = ""
) -> tuple[SeatId, ...]:
    if target == "everyone":
        return clockwise(duel, you)
    if target == "opponents":
        return duel.opponents[you]
    seat = you if target == "you" else host if target == "host" else chosen
    return () if duel.players[seat].out else (seat,)


def targets(duel: Duel, seat: SeatId, card: DubiousCard, ability: Ability) -> tuple[str, ...]:
    """What a block can be aimed at just now: `NO_CHOICE` if it needs no aiming."""
    if ability.effect == "cancel":
        theirs = [link for link in duel.chain if link.kind == "effect" and link.seat != seat]
        return tuple([str(link.number) for link in reversed(theirs)])
    if ability.effect in ON_CARDS:
        return tuple([each.card.id for each in duel.field if _suits(each, seat, card, ability)])
    if ability.target == "opponent" and ability.effect != "free_text":
        return duel.opponents[seat]
    return NO_CHOICE


def _suits(placed: InPlay, seat: SeatId, source: DubiousCard, ability: Ability) -> bool:
    itself = placed.card.id == source.id
    tapped = placed.tapped or (itself and ability.pay == "tap")
    pointless = ability.effect == ("tap" if tapped else "untap")
    if pointless or itself != (ability.target == "this_card"):
        return False
    if ability.target == "your_card":
        return placed.owner == seat
    return ability.target != "their_card" or placed.owner != seat
