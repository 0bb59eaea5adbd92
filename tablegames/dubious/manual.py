"""Free text, and the manual moves with which the table applies it: D18."""

from msgspec.structs import replace

from tablegames.engine import FACILITATOR, Refusal, SeatId, require
from tablegames.mechanics.manual import Adjust, Applied

from . import narration, pieces
from .moves import COUNTERS, MoveCard, Tap, Untap
from .pieces import find, in_play, require_in_game, with_player, without
from .state import BY_HAND, Duel, InPlay, Step
from .turn import play_on


def apply(duel: Duel, seat: SeatId, move: Adjust | Tap | Untap | MoveCard | Applied) -> Duel:
    """D18: when free text resolves, the table applies it with manual moves, all logged."""
    match move:
        case Applied():
            return play_on(say_done(duel, seat))
        case Adjust():
            changed = adjust(duel, seat, move)
        case MoveCard():
            changed = move_card(duel, seat, move)
        case _:
            changed = turn_card(duel, seat, move)
    if duel.step is not Step.MANUAL:
        # A correction is not something that happened in the game, so it triggers nothing.
        changed = replace(changed, triggered=duel.triggered)
    return changed if duel.step in BY_HAND else play_on(changed)


def adjust(duel: Duel, seat: SeatId, move: Adjust) -> Duel:
    """D18: change a player's VP, or their mana."""
    require_in_game(duel, move.whose)
    counter = move.counter.lower()
    require(counter in COUNTERS, "Only VP and mana can be changed by hand.", "D18")
    change = pieces.change_vp if counter == "vp" else pieces.change_mana
    return change(narration.adjusts(duel, seat, move), move.whose, move.change)


def turn_card(duel: Duel, seat: SeatId, move: Tap | Untap) -> Duel:
    """D18: tap or untap a card."""
    placed, tap = in_play(duel, move.card), isinstance(move, Tap)
    if placed is None:
        raise Refusal("That card is not on a field.")
    return narration.turns_card(pieces.set_tapped(duel, placed, tap), seat, placed.card, tapped=tap)


def move_card(duel: Duel, seat: SeatId, move: MoveCard) -> Duel:
    """D18: move a card to any field, or to its owner's hand or discard pile."""
    on_field = in_play(duel, move.card)
    duel, placed = (duel, on_field) if on_field else _pick_up(duel, seat, move.card)
    whose = placed.owner
    if move.to == "field":
        whose = move.onto or placed.owner
        require_in_game(duel, whose)
        duel = replace(duel, field=(*pieces.lift(duel, placed).field, replace(placed, host=whose)))
    elif move.to == "hand":
        duel = pieces.to_hand(duel, placed)
    else:
        duel = pieces.destroy(duel, placed) if on_field else pieces.to_discard(duel, placed)
    return narration.moves_card(duel, seat, placed.card, move.to, whose)


def say_done(duel: Duel, seat: SeatId) -> Duel:
    """D18: whoever was asked says when the free text, or a stopped loop (D12), is dealt with."""
    require(duel.step in BY_HAND, "Nothing is waiting to be done by hand.", "D18")
    require(seat in (*duel.asked, FACILITATOR), "It is not for you to say that this is done.")
    if duel.looping:
        return replace(duel, looping=False)
    link = duel.chain[-1]
    return pieces.unlink(narration.carried_out(duel, link), link)


def _pick_up(duel: Duel, seat: SeatId, card_id: str) -> tuple[Duel, InPlay]:
    """Take a card from any discard pile, or from the mover's own hand."""
    for owner, player in duel.players.items():
        if card := find(player.discard + (player.hand if owner == seat else ()), card_id):
            hand, discard = without(player.hand, card_id), without(player.discard, card_id)
            duel = with_player(duel, replace(player, hand=hand, discard=discard))
            return duel, InPlay(card, owner, owner)
    raise Refusal("That card is not on a field, in a discard pile or in your own hand.")
