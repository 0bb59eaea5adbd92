"""A seat's legal moves, each with the words for its button."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache

from tablegames.engine import AUDIENCE, FACILITATOR, Move, SeatId, Value
from tablegames.mechanics.manual import Applied

from . import abilities, ceremony, chain, fields, moves
from .abilities import Prices
from .card_text import describe_effect
from .cards import Ability, DubiousCard, When
from .narration import title_of
from .pieces import clockwise, in_play, link_numbered
from .state import BY_HAND, IN_PLAY, IN_THE_OPEN, Duel, Step
from .triggers import is_stopped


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
_BUY = moves.Buy()
_PASS = Option(moves.Pass(), "Pass")
_END_TURN = Option(moves.EndTurn(), "End turn")
_RAISE_CAP = Option(moves.EndTurn(raise_cap=True), "Raise the mana cap and end turn")
_VERBS = {"nothing": "Use", "tap": "Tap", "sacrifice": "Sacrifice"}
_DONE = "Done: carry on"


def spending(duel: Duel, seat: SeatId, prices: Prices) -> tuple[Option, ...]:
    """In a seat's own main phase."""
    return (*_purchases(duel, seat, prices), *_uses(duel, seat, "main"), _END_MAIN)


def options(duel: Duel, seat: SeatId) -> tuple[Option, ...]:
    """At any other time."""
    if seat == FACILITATOR and duel.step in IN_PLAY:
        return tuple(_calls(duel))
    if seat == AUDIENCE and duel.step in IN_THE_OPEN:
        seat = duel.asked[0]
    return tuple(_OPTIONS_AT[duel.step](duel, seat)) if seat in duel.asked else ()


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


def _purchases(duel: Duel, seat: SeatId, prices: Prices) -> list[Option]:
    player, found = duel.players[seat], []
    for card, price in zip(player.hand, prices.cards, strict=True):
        if price <= player.mana and not is_stopped(duel, card):
            for host in fields.open_to(duel, seat, card):
                found.append(_playing(card, price, "" if host == seat else host))
    if prices.vp <= player.mana:
        found.append(Option(_BUY, "Buy 1 VP", None, prices.vp))
    return found


@lru_cache(maxsize=4096)
def _playing(card: DubiousCard, price: int, onto: SeatId) -> Option:
    label = f"Play “{card.title}” onto the field of" if onto else f"Play “{card.title}”"
    return Option(moves.PlayCard(card.id, onto), label, card, price, onto)


def _uses(duel: Duel, seat: SeatId, now: When) -> list[Option]:
    found = []
    for (placed, number, ability), target in abilities.usable(duel, seat, now):
        card = placed.card
        words, player = aimed(duel, ability, target)
        label = f"{_VERBS[ability.pay]} “{card.title}”: {words}"
        found.append(Option(moves.Use(card.id, number, target), label, card, ability.mana, player))
    return found


def _out_of_turn(duel: Duel, seat: SeatId) -> list[Option]:
    return [*_uses(duel, seat, abilities.timing(duel.step, duel.phase)), _PASS]


def _draws(duel: Duel, seat: SeatId) -> Iterator[Option]:
    for card in duel.players[seat].discard:
        yield Option(moves.Draw(card.id), f"Draw “{card.title}”", card)


def _ends_of_turn(duel: Duel, seat: SeatId) -> tuple[Option, ...]:
    return (_END_TURN, _RAISE_CAP) if duel.setup.cap_rise else (_END_TURN,)


def _aims(duel: Duel, seat: SeatId) -> Iterator[Option]:
    link = duel.triggered[-1]
    assert link.ability
    for target in chain.aims(duel):
        words, player = aimed(duel, link.ability, target)
        yield Option(moves.Aim(target), words[0].upper() + words[1:], link.card, player=player)


def _punishments(duel: Duel, seat: SeatId) -> Iterator[Option]:
    for held in ceremony.punishable(duel):
        verb = "Rip up" if held.card.id in duel.starred else "Fill the star of"
        label = f"{verb} “{held.card.title}”, owned by"
        yield Option(moves.Punish(held.card.id), label, held.card, player=held.seat)
    yield Option(moves.Punish(), "Punish nothing")


def _picks(duel: Duel, seat: SeatId) -> Iterator[Option]:
    for card in ceremony.so_far(duel).lots:
        yield Option(moves.Take(card.id), f"Take “{card.title}”", card)


_OPTIONS_AT: Mapping[Step, Callable[[Duel, SeatId], Iterable[Option]]] = {
    Step.CHOOSE: lambda duel, seat: (),
    Step.RESPOND: _out_of_turn,
    Step.WINDOW: _out_of_turn,
    Step.AIM: _aims,
    Step.DRAW: _draws,
    Step.RAISE: _ends_of_turn,
    **dict.fromkeys(BY_HAND, lambda duel, seat: (Option(Applied(), _DONE),)),
    Step.PUNISH: _punishments,
    Step.PICK: _picks,
}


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
