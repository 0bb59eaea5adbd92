"""Playing a card to a field: D13."""

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require

from . import abilities, chain, narration, pieces
from .cards import DubiousCard
from .moves import PlayCard
from .pieces import clockwise
from .state import Duel, InPlay, Link
from .triggers import trigger, trigger_card


def open_to(duel: Duel, seat: SeatId, card: DubiousCard) -> tuple[SeatId, ...]:
    """D13: a card is played to its player's own field, unless it says it can go on another's."""
    if card.field == "own":
        return (seat,)
    return duel.opponents[seat] if card.field == "another" else clockwise(duel, seat)


def play_card(duel: Duel, seat: SeatId, move: PlayCard) -> Duel:
    """D13: pay for a card in your hand, and choose its field."""
    player, host = duel.players[seat], move.onto or seat
    card = pieces.find(player.hand, move.card)
    if card is None:
        raise Refusal("That card is not in your hand.")
    require(host in open_to(duel, seat, card), "That card cannot go on that field.", "D13")
    pieces.require_not_stopped(duel, card)
    duel = pieces.with_player(duel, replace(player, hand=pieces.without(player.hand, card.id)))
    duel = pieces.pay(duel, seat, abilities.prices(duel, seat, (card,)).cards[0])
    return enter(duel, InPlay(card, seat, host))


def enter(duel: Duel, placed: InPlay) -> Duel:
    """D13: it enters untapped, and on any field it is still its owner's."""
    duel = narration.plays(replace(duel, field=(*duel.field, placed)), placed)
    duel = trigger_card(duel, "on_play", placed)
    duel = trigger(duel, "opponent_plays", placed.owner)
    return chain.join(duel, Link(0, "play", placed.owner, placed.card, host=placed.host))
