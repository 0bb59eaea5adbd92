"""What each block does when its turn in the chain comes: D18."""

from msgspec.structs import replace

from tablegames.engine import SeatId

from . import narration, pieces
from .cards import ON_CARDS, Ability
from .pieces import change_vp, in_play
from .state import Duel, Link
from .targets import players_meant


def resolve(duel: Duel, link: Link) -> Duel:
    """Carry out a link that has just left the chain."""
    ability = link.ability
    if ability is None:
        return finish_buying(duel, link) if link.kind == "buy" else finish_playing(duel, link)
    if ability.effect == "cancel":
        return cancel(duel, link)
    if ability.effect in ON_CARDS:
        return affect_card(duel, link, ability)
    for seat in players_meant(duel, ability.target, link.seat, link.host, link.target):
        duel = _affect_player(duel, link.seat, ability, seat)
    return duel


def finish_buying(duel: Duel, link: Link) -> Duel:
    buyer = duel.players[link.seat]
    duel = pieces.with_player(duel, replace(buyer, bought=buyer.bought + 1))
    return change_vp(duel, link.seat, 1)


def finish_playing(duel: Duel, link: Link) -> Duel:
    """D13: a card stays on the field, unless it says otherwise."""
    placed = in_play(duel, link.card.id) if link.card and link.card.lasts == "once" else None
    return pieces.to_discard(duel, placed) if placed else duel


def cancel(duel: Duel, link: Link) -> Duel:
    """A cancelled effect leaves the chain, and never happens."""
    cancelled = pieces.link_numbered(duel, link.target)
    if cancelled is None:
        return narration.no_target(duel, link)
    return narration.cancels(pieces.unlink(duel, cancelled), link.seat, cancelled)


def affect_card(duel: Duel, link: Link, ability: Ability) -> Duel:
    """Tap, untap, destroy or return a card, if it is still on a field."""
    placed = in_play(duel, link.target)
    if placed is None:
        return narration.no_target(duel, link)
    duel = narration.affects_card(duel, link.seat, ability, placed.card)
    if ability.effect == "destroy":
        return pieces.destroy(duel, placed)
    if ability.effect == "return":
        return pieces.to_hand(duel, placed)
    return pieces.set_tapped(duel, placed, ability.effect == "tap")


def gain_mana(duel: Duel, seat: SeatId, amount: int) -> Duel:
    """To gain mana is to untap tokens, so the cap holds."""
    player = duel.players[seat]
    mana = min(amount, player.tokens - player.mana)
    return narration.untaps_mana(pieces.change_mana(duel, seat, mana), seat, mana) if mana else duel


def lose_vp(duel: Duel, seat: SeatId, amount: int) -> Duel:
    if not duel.players[seat].vp:
        return narration.no_vp_to_lose(duel, seat)
    return change_vp(duel, seat, -amount)


def steal_vp(duel: Duel, thief: SeatId, victim: SeatId, amount: int) -> Duel:
    """The thief gains only what the victim had to lose."""
    stolen = min(amount, duel.players[victim].vp)
    return change_vp(lose_vp(duel, victim, amount), thief, stolen)


def _affect_player(duel: Duel, you: SeatId, ability: Ability, seat: SeatId) -> Duel:
    match ability.effect:
        case "gain_vp":
            return change_vp(duel, seat, ability.amount)
        case "gain_mana":
            return gain_mana(duel, seat, ability.amount)
        case "steal_vp":
            return steal_vp(duel, you, seat, ability.amount)
    return lose_vp(duel, seat, ability.amount)
