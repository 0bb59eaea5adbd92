"""What players pay for: playing a card, using an ability and buying VP (D8, D11, D13)."""

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require

from . import chain, legal, pieces
from .cards import ACTIVATED, abilities_of
from .moves import PlayCard, Use
from .pieces import say, trigger
from .state import Duel, InPlay, Link

_STOPPED = "That card was caught in a loop, so it rests until the next turn."


def _pay(duel: Duel, seat: SeatId, price: int) -> Duel:
    mana = duel.players[seat].mana
    if price > mana:
        raise Refusal(f"That costs {price} mana, and you have {mana}.", "D8")
    return pieces.change_mana(duel, seat, -price)


def buy(duel: Duel, seat: SeatId) -> Duel:
    duel = _pay(duel, seat, legal.vp_price(duel, seat))
    return chain.join(say(duel, seat, "buys a VP"), Link(0, "buy", seat))


def play_card(duel: Duel, seat: SeatId, move: PlayCard) -> Duel:
    player, host = duel.players[seat], move.onto or seat
    card = pieces.find(player.hand, move.card)
    if card is None:
        raise Refusal("That card is not in your hand.")
    require(host in legal.fields_for(duel, seat, card), "That card cannot go on that field.", "D13")
    require(not pieces.is_stopped(duel, card), _STOPPED, "D12")
    duel = pieces.with_player(duel, replace(player, hand=pieces.without(player.hand, card.id)))
    duel = _pay(duel, seat, legal.card_prices(duel, seat, (card,))[0])
    placed = InPlay(card, seat, host)
    duel = replace(duel, field=(*duel.field, placed))
    if host == seat:
        duel = say(duel, seat, f"plays “{card.title}”")
    else:
        duel = say(duel, seat, f"plays “{card.title}” onto the field of", host)
    duel = trigger(duel, "on_play", [placed])
    duel = trigger(duel, "opponent_plays", [each for each in duel.field if each.owner != seat])
    return chain.join(duel, Link(0, "play", seat, card, host=host))


def use(duel: Duel, seat: SeatId, move: Use) -> Duel:
    placed = pieces.in_play(duel, move.card)
    if placed is None or placed.owner != seat:
        raise Refusal("You can use only your own cards, and only on a field.", "D13")
    card, abilities = placed.card, abilities_of(placed.card)
    require(0 <= move.ability < len(abilities), "That card has no such ability.")
    ability = abilities[move.ability]
    require(ability.when in ACTIVATED, "That effect happens by itself.", "D11")
    now = legal.timing(duel.step, duel.phase)
    require(ability.when == now, "That ability cannot be used at this moment.", "D11")
    require(not pieces.is_stopped(duel, card), _STOPPED, "D12")
    require(not (ability.pay == "tap" and placed.tapped), "That card is already tapped.")
    targets = legal.targets(duel, seat, card, ability)
    target = move.target or (targets[0] if len(targets) == 1 else "")
    require(target in targets, "That ability needs a target that it can reach.")
    verb = "sacrifices" if ability.pay == "sacrifice" else "uses"
    duel = say(_pay(duel, seat, ability.mana), seat, f"{verb} “{card.title}”")
    if ability.pay == "tap":
        duel = pieces.set_tapped(duel, placed, True)
    elif ability.pay == "sacrifice":
        duel = pieces.destroy(duel, placed)
    return chain.join(duel, Link(0, "effect", seat, card, ability, placed.host, target))
