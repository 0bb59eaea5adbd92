"""A bot that prices every choice in gold, looking one turn ahead."""

from collections.abc import Sequence
from random import Random

from tablegames.engine import Move
from tablegames.engine.auction import Bid
from tablegames.engine.manual import Applied

from .cards import HEAL, Hero, Location
from .challenge import keepers_cut, odds
from .moves import Pass, Place, Rest, Walk
from .state import MENACE_PER_GOLD, Square, Step
from .view import CrawlView, PlayerView

# Chosen by playing variants of this bot against each other.
HEALTH_PER_SKILL = 0.6
SHADE = 0.5
"""The part of a location's extra worth that it bids."""
PLACE_SHADE = 0.25
HEALTH_WORTH = 2.0
DEATH = 14.0


def sensible(view: CrawlView, rng: Random) -> Move:
    if view.auction:
        # Rounding at random keeps the mean of a bid, and makes ties rarer.
        return Bid(max(0, min(view.auction.spare, int(_bid(view) + rng.random()))))
    if view.step is Step.PLACE:
        card = max((held.card for held in view.hand), key=lambda card: _sting(view, card))
        return Place(card.id, *_site(view, card, rng))
    if view.step is Step.WALK:
        return _walk(view)
    return Applied() if view.step is Step.MANUAL else Pass()


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values) if values else 0.0


def _bid(view: CrawlView) -> float:
    """What the lot is worth beyond what could be had by waiting."""
    if isinstance(view.lot, Hero):
        others = [card.total for card in view.to_come if isinstance(card, Hero)]
        return HEALTH_PER_SKILL * (view.lot.total - _mean(others))
    if isinstance(view.lot, Location):
        rivals = [p for seat, p in view.players.items() if seat != view.seat and not p.out]
        later = [_income(rivals, card) for card in view.to_come if isinstance(card, Location)]
        return SHADE * MENACE_PER_GOLD * (_income(rivals, view.lot) - _mean(later))
    return PLACE_SHADE * MENACE_PER_GOLD * max(_sting(view, held.card) for held in view.hand)


def _chance(player: PlayerView, card: Location) -> float:
    assert player.hero is not None
    return odds(player.hero, card).chance


def _takings(chance: float, card: Location) -> float:
    """What the keeper can expect, allowing that heroes avoid a bad bet."""
    temptation = chance * card.gold - (1 - chance) * card.damage / 2
    tried = min(1.0, max(0.0, 0.4 + temptation / 4))
    return tried * (chance * keepers_cut(card, True) + (1 - chance) * keepers_cut(card, False))


def _income(rivals: Sequence[PlayerView], card: Location) -> float:
    return _mean([_takings(_chance(rival, card), card) for rival in rivals])


def _sting(view: CrawlView, card: Location) -> float:
    """What placing a card now gains its keeper, less a share of what it offers the hero."""
    chance = _chance(view.players[view.active], card)
    if view.active == view.seat:
        return chance * card.gold
    return _takings(chance, card) - chance * card.gold / len(view.players)


def _site(view: CrawlView, card: Location, rng: Random) -> Square:
    """Near its own hero if that hero would enjoy the card, and otherwise far away."""
    me = view.players[view.seat]
    towards = -1 if _chance(me, card) > 0.5 else 1
    x, y = me.square
    return max(view.sites, key=lambda s: towards * (abs(s[0] - x) + abs(s[1] - y)) + rng.random())


def _walk(view: CrawlView) -> Move:
    me = view.players[view.seat]
    rivals = [p.score for seat, p in view.players.items() if seat != view.seat and not p.out]
    turns_left = view.unplaced / (len(rivals) + 1)
    # A hero who is behind with little time left has little to lose.
    nerve = 1.0 if turns_left >= 1 or me.score > max(rivals) else 0.1

    def worth(change: int) -> float:
        health = min(view.most_health, me.health + change)
        return nerve * (-DEATH if health <= 0 else -HEALTH_WORTH * turns_left * 2 / (health + 1))

    best: tuple[float, Move] = (worth(view.rest_change), Rest())
    for route in view.walks:
        if route.card and route.odds:
            chance, heal = route.odds.chance, HEAL * (route.card.feature == "heal")
            value = chance * (route.card.gold + worth(heal)) + (1 - chance) * worth(-route.loss)
            if value > best[0]:
                best = (value, Walk(*route.square))
    return best[1]
