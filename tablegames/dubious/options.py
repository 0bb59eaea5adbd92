"""A seat's legal moves, each with the words for its button."""

from collections.abc import Iterator

from tablegames.engine import AUDIENCE, FACILITATOR, Move, SeatId, Value
from tablegames.mechanics.manual import Applied

from . import abilities, ceremony, chain, fields, moves
from .card_text import describe_effect
from .cards import Ability, DubiousCard, abilities_of
from .narration import title_of
from .pieces import clockwise, in_play, is_stopped, link_numbered
from .state import BY_HAND, IN_PLAY, IN_THE_OPEN, Duel, Step


class Option(Value):
    """One legal move. It reads as `label`, then the name of `player` if there is one."""

    move: Move
    label: str
    card: DubiousCard | None = None
    """The card that is played, used, drawn, punished or taken."""
    mana: int = 0
    player: SeatId = ""
    """The player aimed at, or the owner of the card or the effect aimed at."""


_END_MAIN = Option(moves.EndMain(), "End main phase")
_PASS = Option(moves.Pass(), "Pass")
_END_TURN = Option(moves.EndTurn(), "End turn")
_RAISE_CAP = Option(moves.EndTurn(raise_cap=True), "Raise the mana cap and end turn")
_DONE = "Done: carry on"


def options(duel: Duel, seat: SeatId) -> tuple[Option, ...]:
    if seat == FACILITATOR and duel.step in IN_PLAY:
        return tuple(_calls(duel))
    if seat == AUDIENCE and duel.step in IN_THE_OPEN:
        seat = duel.asked[0]
    if seat not in duel.asked:
        return ()
    match duel.step:
        case Step.MAIN:
            return (*_purchases(duel, seat), *_uses(duel, seat), _END_MAIN)
        case Step.RAISE:
            return (_END_TURN, _RAISE_CAP) if duel.setup.cap_rise else (_END_TURN,)
        case Step.RESPOND | Step.WINDOW:
            return (*_uses(duel, seat), _PASS)
        case Step.AIM:
            return tuple(_aims(duel))
        case Step.DRAW:
            pile = duel.players[seat].discard
            return tuple(Option(moves.Draw(card.id), f"Draw “{card.title}”", card) for card in pile)
        case Step.MANUAL | Step.LOOP:
            return (Option(Applied(), _DONE),)
        case Step.PUNISH:
            return (*_punishments(duel), Option(moves.Punish(), "Punish nothing"))
        case Step.PICK if duel.ceremony:
            lots = duel.ceremony.lots
            return tuple(Option(moves.Take(card.id), f"Take “{card.title}”", card) for card in lots)
    return ()


def aimed(duel: Duel, ability: Ability, target: str) -> tuple[str, SeatId]:
    """A block's effect with its target, as words and the player whose name ends them."""
    words = describe_effect(ability)
    if not target or (ability.target == "this_card" and ability.effect != "cancel"):
        return words, ""
    if ability.effect == "cancel":
        link = link_numbered(duel, target)
        if link and link.ability:
            effect = describe_effect(link.ability)
            return f"cancel {title_of(link)} ({effect}), used by", link.seat
    elif ability.target == "opponent":
        return f"{words}:", target
    elif placed := in_play(duel, target):
        return f"{ability.effect} “{placed.card.title}”, owned by", placed.owner
    return f"{words} (its target has gone)", ""


def _purchases(duel: Duel, seat: SeatId) -> Iterator[Option]:
    player = duel.players[seat]
    for card, price in zip(
        player.hand, abilities.card_prices(duel, seat, player.hand), strict=True
    ):
        if price > player.mana or is_stopped(duel, card):
            continue
        for host in fields.open_to(duel, seat, card):
            if host == seat:
                yield Option(moves.PlayCard(card.id), f"Play “{card.title}”", card, price)
            else:
                label = f"Play “{card.title}” onto the field of"
                yield Option(moves.PlayCard(card.id, host), label, card, price, host)
    if (price := abilities.vp_price(duel, seat)) <= player.mana:
        yield Option(moves.Buy(), "Buy 1 VP", mana=price)


def _uses(duel: Duel, seat: SeatId) -> Iterator[Option]:
    now = abilities.timing(duel.step, duel.phase)
    for placed, number, target in abilities.usable(duel, seat, now):
        card = placed.card
        ability = abilities_of(card)[number]
        words, player = aimed(duel, ability, target)
        verb = "Use" if ability.pay == "nothing" else ability.pay.capitalize()
        label = f"{verb} “{card.title}”: {words}"
        yield Option(moves.Use(card.id, number, target), label, card, ability.mana, player)


def _aims(duel: Duel) -> Iterator[Option]:
    link = duel.triggered[-1]
    assert link.ability
    for target in chain.aims(duel):
        words, player = aimed(duel, link.ability, target)
        yield Option(moves.Aim(target), words[0].upper() + words[1:], link.card, player=player)


def _punishments(duel: Duel) -> Iterator[Option]:
    for held in ceremony.punishable(duel):
        verb = "Rip up" if held.card.id in duel.starred else "Fill the star of"
        label = f"{verb} “{held.card.title}”, owned by"
        yield Option(moves.Punish(held.card.id), label, held.card, player=held.seat)


def _calls(duel: Duel) -> Iterator[Option]:
    if duel.step in BY_HAND:
        yield Option(moves.Settle(Applied()), _DONE)
    for link in reversed(duel.chain):
        if link.kind == "effect":
            label = f"Strike out the effect of {title_of(link)}"
            yield Option(moves.Strike(link.number), label, link.card)
    for seat in clockwise(duel, duel.setup.seats[0]):
        yield Option(moves.ThrowOut(seat), "Throw out", player=seat)


def by_hand(duel: Duel, seat: SeatId) -> tuple[Option, ...]:
    """Every tap, untap and card move that a seat, or the facilitator, could make by hand."""
    if seat == FACILITATOR:
        allowed = duel.step in IN_PLAY
    else:
        allowed = duel.step in BY_HAND and seat in (AUDIENCE, *clockwise(duel, duel.active))
    if not allowed:
        return ()
    return tuple(
        Option(moves.Settle(move) if seat == FACILITATOR else move, label, card, player=host)
        for card, move, label, host in _handlings(duel, seat)
    )


def _handlings(
    duel: Duel, seat: SeatId
) -> Iterator[tuple[DubiousCard, moves.Tap | moves.Untap | moves.MoveCard, str, SeatId]]:
    places = []
    for placed in duel.field:
        card = placed.card
        places.append((card, "field", placed.host))
        if placed.tapped:
            yield card, moves.Untap(card.id), "Untap", ""
        else:
            yield card, moves.Tap(card.id), "Tap", ""
    for owner, player in duel.players.items():
        places += [(card, "discard", "") for card in player.discard]
        places += [(card, "hand", "") for card in player.hand if owner == seat]
    for card, zone, lies_with in places:
        if zone != "hand":
            yield card, moves.MoveCard(card.id, "hand"), "To its owner's hand", ""
        if zone != "discard":
            yield card, moves.MoveCard(card.id, "discard"), "To its owner's discard pile", ""
        for host in clockwise(duel, duel.setup.seats[0]):
            if host != lies_with:
                yield card, moves.MoveCard(card.id, "field", host), "To the field of", host
