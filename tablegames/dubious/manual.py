"""Moves made by hand, for free text and loops (D12, D18), and the facilitator's calls (D14)."""

from msgspec.structs import replace

from tablegames.engine import FACILITATOR, Move, Refusal, SeatId, require
from tablegames.mechanics.manual import Adjust, Applied

from . import ceremony, chain, pieces
from .moves import COUNTERS, MoveCard, Tap, Untap
from .pieces import find, in_play, say, with_player, without
from .state import BY_HAND, Duel, InPlay, Step
from .turn import advance


def apply(duel: Duel, seat: SeatId, move: Move) -> Duel:
    if isinstance(move, Applied):
        return _carry_on(duel, seat)
    if isinstance(move, Adjust):
        changed = _adjust(duel, seat, move)
    elif isinstance(move, MoveCard):
        changed = _move_card(duel, seat, move)
    else:
        assert isinstance(move, Tap | Untap)
        changed = _turn_card(duel, seat, move)
    if duel.step is not Step.MANUAL:
        # A correction is not something that happened in the game, so it triggers nothing.
        changed = replace(changed, triggered=duel.triggered)
    return changed if duel.step in BY_HAND else advance(changed)


def _log(duel: Duel, seat: SeatId, words: str, other: SeatId = "") -> Duel:
    if seat == FACILITATOR:
        return say(duel, "", f"The facilitator {words}", other)
    return say(duel, seat, f"by hand {words}", other)


def _carry_on(duel: Duel, seat: SeatId) -> Duel:
    require(duel.step in BY_HAND, "Nothing is waiting to be done by hand.", "D18")
    require(seat in (*duel.asked, FACILITATOR), "It is not for you to say that this is done.")
    if duel.looping:
        return advance(replace(duel, looping=False))
    link = duel.chain[-1]
    duel = say(duel, link.seat, f"has carried out {chain.title_of(link)}")
    return advance(chain.remove(duel, link))


def _require_player(duel: Duel, seat: SeatId) -> None:
    require(seat in duel.players and not duel.players[seat].out, "That player is not in the game.")


def _adjust(duel: Duel, seat: SeatId, move: Adjust) -> Duel:
    _require_player(duel, move.whose)
    counter = move.counter.lower()
    require(counter in COUNTERS, "Only VP and mana can be changed by hand.", "D18")
    duel = _log(
        duel, seat, f"makes a change of {move.change:+} {COUNTERS[counter]} for", move.whose
    )
    change = pieces.change_vp if counter == "vp" else pieces.change_mana
    return change(duel, move.whose, move.change)


def _turn_card(duel: Duel, seat: SeatId, move: Tap | Untap) -> Duel:
    placed, tap = in_play(duel, move.card), isinstance(move, Tap)
    if placed is None:
        raise Refusal("That card is not on a field.")
    duel = pieces.set_tapped(duel, placed, tap)
    return _log(duel, seat, f"{'taps' if tap else 'untaps'} “{placed.card.title}”")


def _move_card(duel: Duel, seat: SeatId, move: MoveCard) -> Duel:
    on_field = in_play(duel, move.card)
    duel, placed = (duel, on_field) if on_field else _pick_up(duel, seat, move.card)
    moves = f"moves “{placed.card.title}” to the"
    if move.to == "field":
        host = move.onto or placed.owner
        _require_player(duel, host)
        field = (*pieces.lift(duel, placed).field, replace(placed, host=host))
        return _log(replace(duel, field=field), seat, f"{moves} field of", host)
    if move.to == "hand":
        return _log(pieces.to_hand(duel, placed), seat, f"{moves} hand of", placed.owner)
    discard = pieces.destroy if on_field else pieces.to_discard
    return _log(discard(duel, placed), seat, f"{moves} discard pile of", placed.owner)


def _pick_up(duel: Duel, seat: SeatId, card_id: str) -> tuple[Duel, InPlay]:
    """Take a card from any discard pile, or from the mover's own hand."""
    for owner, player in duel.players.items():
        if card := find(player.discard + (player.hand if owner == seat else ()), card_id):
            hand, discard = without(player.hand, card_id), without(player.discard, card_id)
            duel = with_player(duel, replace(player, hand=hand, discard=discard))
            return duel, InPlay(card, owner, owner)
    raise Refusal("That card is not on a field, in a discard pile or in your own hand.")


def strike(duel: Duel, number: int) -> Duel:
    link = chain.link_numbered(duel, str(number))
    if link is None or link.kind != "effect":
        raise Refusal("That effect is not in the chain.")
    duel = _log(duel, FACILITATOR, f"strikes out the effect of {chain.title_of(link)}")
    being_applied = duel.step is Step.MANUAL and link is not duel.chain[-1]
    duel = chain.remove(duel, link)
    return duel if being_applied else advance(duel)


def throw_out(duel: Duel, seat: SeatId) -> Duel:
    _require_player(duel, seat)
    being_applied = duel.step is Step.MANUAL and duel.chain[-1].seat != seat
    duel = replace(
        say(duel, seat, "is thrown out"),
        chain=tuple(link for link in duel.chain if link.seat != seat),
        triggered=tuple(link for link in duel.triggered if link.seat != seat),
    )
    for placed in duel.field:
        if placed.owner == seat:
            duel = pieces.destroy(duel, placed)
        elif placed.host == seat:
            duel = pieces.to_discard(duel, placed)
    duel = with_player(duel, replace(duel.players[seat], hand=(), discard=(), out=True))
    left = pieces.clockwise(duel, seat)
    if len(left) == 1:
        return ceremony.begin(duel, left[0], "last_player")
    if being_applied:
        return pieces.ask(duel, Step.MANUAL, chain.speaker(duel, duel.chain[-1].seat))
    return advance(duel)
