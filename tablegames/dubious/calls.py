"""The facilitator's calls: throwing a player out (D14), and settling a dispute (D18)."""

from msgspec.structs import replace

from tablegames.engine import FACILITATOR, Refusal, SeatId

from . import ceremony, manual, narration, pieces
from .moves import Settle
from .state import Duel, Step
from .turn import play_on


def throw_out(duel: Duel, seat: SeatId) -> Duel:
    """D14: the player is out at once, and a last remaining player wins."""
    pieces.require_in_game(duel, seat)
    being_applied = duel.step is Step.MANUAL and duel.chain[-1].seat != seat
    duel = remove_cards(narration.thrown_out(duel, seat), seat)
    duel = pieces.with_player(duel, replace(duel.players[seat], out=True))
    out = [each.seat for each in duel.players.values() if each.out]
    duel = replace(duel, opponents=pieces.opponents_at(duel.setup.seats, out))
    left = duel.opponents[seat]
    if len(left) == 1:
        return ceremony.begin(duel, left[0], "last_player")
    if being_applied:
        return pieces.ask(duel, Step.MANUAL, pieces.speaker(duel, duel.chain[-1].seat))
    return play_on(duel)


def remove_cards(duel: Duel, seat: SeatId) -> Duel:
    """D14: their cards are sacrificed, which can trigger effects, then removed."""
    duel = replace(
        duel,
        chain=tuple(link for link in duel.chain if link.seat != seat),
        triggered=tuple(link for link in duel.triggered if link.seat != seat),
    )
    for placed in duel.field:
        if placed.owner == seat:
            duel = pieces.destroy(duel, placed)
        elif placed.host == seat:
            duel = pieces.to_discard(duel, placed)
    return pieces.with_player(duel, replace(duel.players[seat], hand=(), discard=()))


def settle(duel: Duel, call: Settle) -> Duel:
    """D18: the facilitator settles a dispute with a manual move, at any time in play."""
    return manual.apply(duel, FACILITATOR, call.move)


def strike(duel: Duel, number: int) -> Duel:
    """D18: or by taking an effect out of the chain, such as one that breaks D4."""
    link = pieces.link_numbered(duel, str(number))
    if link is None or link.kind != "effect":
        raise Refusal("That effect is not in the chain.")
    being_applied = duel.step is Step.MANUAL and link is not duel.chain[-1]
    duel = pieces.unlink(narration.struck_out(duel, link), link)
    return duel if being_applied else play_on(duel)
