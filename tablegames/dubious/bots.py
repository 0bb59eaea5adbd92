"""Bots that fill a seat. Neither can read free text: they carry on as if it did nothing."""

from collections.abc import Callable, Iterator, Mapping
from random import Random

from tablegames.engine import Move, Refusal

from . import moves
from .budget import Outlay, next_move
from .cards import OUT_OF_TURN, abilities_of
from .options import Option
from .outlook import Outlook
from .state import Step
from .view import DubiousView
from .worth import card_worth, effect_worth, market_of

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
    weighed = [(outlook.worth(option), option) for option in view.options]
    # The jitter breaks ties, which would otherwise always fall on the same seat.
    weighed.sort(key=lambda each: each[0] + rng.random() / 1e4, reverse=True)
    if view.step is Step.MAIN:
        me, outlays = outlook.me, [*_within_reach(outlook, weighed), *_for_later(outlook)]
        return next_move(outlays, me.mana, me.tokens, outlook.goal - me.vp) or moves.EndMain()
    worth, move = weighed[0][0], weighed[0][1].move
    return moves.Pass() if isinstance(move, moves.Use) and worth < _LEAST_WORTH else move


def _within_reach(outlook: Outlook, best_first: list[tuple[float, Option]]) -> Iterator[Outlay]:
    """Each card and ability that can be paid for now, with its best target."""
    listed = set()
    for worth, option in best_first:
        move, card, times = option.move, option.card, 1
        if card and isinstance(move, moves.PlayCard):
            blocks = [each for each in card.abilities if each.when == "on_play"]
            which, host, target = -1, move.onto or outlook.me.seat, ""
        elif card and isinstance(move, moves.Use):
            blocks = [abilities_of(card)[move.ability]]
            which, host, target = move.ability, outlook.placed(card.id).host, move.target
            # As often as could win a game from nothing. The plan is made afresh after every move.
            times = outlook.goal if blocks[0].pay == "nothing" else 1
        else:
            continue
        vp = sum(outlook.vp_from(each, host, target) for each in blocks)
        untaps = min(sum(outlook.mana_from(each, host) for each in blocks), outlook.me.tokens)
        gainful = worth + max(0, untaps - option.mana) * outlook.market.mana >= _LEAST_WORTH
        if (gainful or outlook.me.vp + vp >= outlook.goal) and (card.id, which) not in listed:
            listed.add((card.id, which))
            yield from [Outlay(move, option.mana, worth, vp, untaps)] * times


def _for_later(outlook: Outlook) -> Iterator[Outlay]:
    """VP, which can wait; cards that need mana untapped first; abilities for others' turns."""
    view, me = outlook.view, outlook.me
    buy = moves.Buy() if view.vp_price <= me.mana else None
    yield from [Outlay(buy, view.vp_price, 1, vp=1)] * (outlook.goal - me.vp)
    for card, price in zip(view.hand, view.prices, strict=True):
        if me.mana < price <= me.tokens and card.field != "another":
            yield Outlay(None, price, outlook.playing(card))
    for placed in view.field:
        for ability in placed.card.abilities if placed.owner == me.seat else ():
            ready = 0 < ability.mana <= me.tokens and not (ability.pay == "tap" and placed.tapped)
            if ability.when in OUT_OF_TURN and ready and ability.effect != "gain_mana":
                worth = effect_worth(ability, outlook.market, placed.host == me.seat)
                times = me.tokens // ability.mana if ability.pay == "nothing" else 1
                yield from [Outlay(None, ability.mana, _LIKELY[ability.when] * worth)] * times


BOTS: Mapping[str, Callable[[DubiousView, Random], Move]] = {
    "random": random_bot,
    "sensible": sensible_bot,
}
