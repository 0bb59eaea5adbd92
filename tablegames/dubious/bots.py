"""Bots that fill a seat. Neither can read free text: they carry on as if it did nothing."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from random import Random

from tablegames.engine import Move, Refusal

from . import moves
from .budget import Outlay, next_move, to_spend
from .cards import OUT_OF_TURN
from .options import Option
from .outlook import Outlook
from .state import Step
from .view import DubiousView
from .worth import card_worth, effect_worth, market_of

_BUY, _END_MAIN = moves.Buy(), moves.EndMain()
_LEAST_WORTH = 0.04
_LIKELY = {"others_start": 0.9, "others_end": 0.9, "response": 0.7}
"""What mana is worth when it is kept for another's turn, beside mana spent now."""


def random_bot(view: DubiousView, rng: Random) -> Move:
    """Any legal move."""
    if view.collection:
        chosen = rng.sample(view.collection, view.house.deck_size)
        return moves.ChooseDeck(tuple(signed.card.id for signed in chosen))
    if not view.options:
        raise Refusal("The game is not waiting for this player just now.")
    return rng.choice(view.options).move


def sensible_bot(view: DubiousView, rng: Random) -> Move:
    """Gets the most that it can from each turn's mana, and hinders the leader."""
    if view.collection:
        market, cards = market_of(view.house, 2), [signed.card for signed in view.collection]
        best = sorted(cards, key=lambda card: card_worth(card, market), reverse=True)
        return moves.ChooseDeck(tuple(card.id for card in best[: view.house.deck_size]))
    if not view.options:
        return random_bot(view, rng)
    if len(view.options) == 1:
        return view.options[0].move
    outlook = Outlook(view)
    # The jitter breaks ties, which would otherwise always fall on the same seat.
    weighed = [
        ((worth := outlook.worth(option)) + rng.random() / 1e4, worth, option)
        for option in view.options
    ]
    weighed.sort(key=itemgetter(0), reverse=True)
    if view.step is Step.MAIN:
        me, outlays = outlook.me, _within_reach(outlook, weighed)
        outlays += _for_later(outlook, to_spend(outlays, me.mana))
        return next_move(outlays, me.mana, me.tokens, outlook.goal - me.vp) or _END_MAIN
    _, worth, top = weighed[0]
    return moves.Pass() if isinstance(top.move, moves.Use) and worth < _LEAST_WORTH else top.move


def _within_reach(outlook: Outlook, best_first: list[tuple[float, float, Option]]) -> list[Outlay]:
    """Each card and ability that can be paid for now, with its best target."""
    me, listed, outlays = outlook.me, set(), []
    for _, worth, option in best_first:
        move, card = option.move, option.card
        if card is None or (use := (card.id, getattr(move, "ability", None))) in listed:
            continue
        vp, untaps, repeats = outlook.brings(card, move)
        profit = (untaps - option.mana) * outlook.market.mana if untaps > option.mana else 0
        if worth + profit >= _LEAST_WORTH or me.vp + vp >= outlook.goal:
            listed.add(use)
            # As often as could win a game from nothing. The plan is made afresh after every move.
            times = outlook.goal if repeats else 1
            outlays += [Outlay(move, option.mana, worth, vp, untaps)] * times
    return outlays


def _for_later(outlook: Outlook, budget: int) -> list[Outlay]:
    """VP, which can wait; cards that need mana untapped first; abilities for others' turns."""
    view, me = outlook.view, outlook.me
    buy = Outlay(_BUY if view.vp_price <= me.mana else None, view.vp_price, 1, 1)
    outlays = [buy] * min(outlook.goal - me.vp, budget // view.vp_price)
    most = min(budget, me.tokens)
    if most > me.mana:
        for card, price in zip(view.hand, view.prices, strict=True):
            if me.mana < price <= most and card.field != "another":
                outlays.append(Outlay(None, price, outlook.playing(card)))
    for placed in view.field:
        if placed.owner != me.seat:
            continue
        for ability in placed.card.abilities:
            ready = 0 < ability.mana <= most and not (ability.pay == "tap" and placed.tapped)
            if ready and ability.when in OUT_OF_TURN and ability.effect != "gain_mana":
                worth = effect_worth(ability, outlook.market, placed.host == me.seat)
                times = me.tokens // ability.mana if ability.pay == "nothing" else 1
                outlays += [Outlay(None, ability.mana, _LIKELY[ability.when] * worth)] * times
    return outlays


BOTS: Mapping[str, Callable[[DubiousView, Random], Move]] = {
    "random": random_bot,
    "sensible": sensible_bot,
}
