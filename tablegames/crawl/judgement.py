"""How the sensible bot prices every choice in gold, looking one turn ahead."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from tablegames.engine import Move
from tablegames.mechanics.auction import AuctionView

from .cards import Hero, Location
from .challenge import Stakes, odds
from .moves import Place, Rest, Walk
from .state import Square
from .view import CrawlView

# Chosen by playing variants of this bot against each other.
HEALTH_PER_SKILL = 1.0
SHADE = {2: 0.25, 3: 0.5, 4: 0.75, 5: 0.75}
"""The part of a location's extra worth that it bids: more, the more players there are."""
PLACE_SHADE = 0.3
HEALTH_WORTH = 4.0
SWING = 4.0
"""Roughly how much gold a lead can change by in one round."""


def bid(view: CrawlView, sale: AuctionView, rng: Random) -> int:
    # Rounding at random keeps the mean of a bid, and makes ties rarer.
    return max(0, min(sale.spare, int(_worth(view) + rng.random())))


def place(view: CrawlView, rng: Random) -> Place:
    card = max((held.card for held in view.hand), key=lambda card: _sting(view, card))
    return Place(card.id, *_site(view, card, rng))


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values) if values else 0.0


def _worth(view: CrawlView) -> float:
    """What the lot is worth beyond what could be had by waiting."""
    if isinstance(view.lot, Hero):
        others = [card.total for card in view.to_come if isinstance(card, Hero)]
        return HEALTH_PER_SKILL * (view.lot.total - _mean(others))
    if isinstance(view.lot, Location):
        me = _hero(view, view.seat)
        rivals = tuple([_hero(view, seat) for seat in view.players if seat != view.seat])
        later = [
            _holding(view.stakes, me, rivals, card)
            for card in view.to_come
            if isinstance(card, Location)
        ]
        extra = _holding(view.stakes, me, rivals, view.lot) - _mean(later)
        return SHADE[len(view.players)] * view.menace_per_gold * extra
    return PLACE_SHADE * view.menace_per_gold * max(_sting(view, held.card) for held in view.hand)


def _hero(view: CrawlView, seat: str) -> Hero:
    hero = view.players[seat].hero
    assert hero is not None
    return hero


@lru_cache(maxsize=4096)
def _meeting(stakes: Stakes, hero: Hero, card: Location) -> tuple[float, float]:
    """What the keeper and the hero can each expect, allowing that heroes avoid a bad bet."""
    chance = odds(hero, card, stakes.dice).chance
    prize = chance * card.gold - (1 - chance) * card.damage / 2
    tried = min(1.0, max(0.0, 0.4 + prize / 4))
    cut = chance * stakes.keepers_cut(card, True) + (1 - chance) * stakes.keepers_cut(card, False)
    return tried * cut, tried * prize


@lru_cache(maxsize=256)
def _holding(stakes: Stakes, me: Hero, rivals: tuple[Hero, ...], card: Location) -> float:
    """Its holder sets it before a rival. Otherwise a rival may set it before this hero."""
    mine = [_meeting(stakes, rival, card) for rival in rivals]
    their_cut, my_prize = _meeting(stakes, me, card)
    kept = _mean([cut - prize / len(rivals) for cut, prize in mine])
    return kept - (my_prize - their_cut) / len(rivals)


def _sting(view: CrawlView, card: Location) -> float:
    """What placing a card now gains its keeper, less a share of what it offers the hero."""
    cut, prize = _meeting(view.stakes, _hero(view, view.active), card)
    return prize if view.active == view.seat else cut - prize / len(view.players)


def _site(view: CrawlView, card: Location, rng: Random) -> Square:
    """Near its own hero if that hero would enjoy the card, and otherwise far away."""
    towards = -1 if odds(_hero(view, view.seat), card, view.stakes.dice).chance > 0.5 else 1
    x, y = view.players[view.seat].square
    return max(view.sites, key=lambda s: towards * (abs(s[0] - x) + abs(s[1] - y)) + rng.random())


def walk(view: CrawlView) -> Move:
    me = view.players[view.seat]
    rivals = [p.score for seat, p in view.players.items() if seat != view.seat and not p.out]
    rounds_left = view.unplaced / (len(rivals) + 1)

    def hope(gold: int, change: int) -> float:
        """A rough chance of winning, which makes a leader careful and a straggler bold."""
        health = min(view.most_health, me.health + change)
        if health <= 0:
            return 0.0
        frailty = HEALTH_WORTH * rounds_left * (view.threat + 2) / (health + 2)
        lead = me.score + gold - max(rivals) - frailty + SWING * rounds_left
        return 1 / (1 + math.exp(min(50, -lead / (SWING * (rounds_left + 0.25)))))

    best: tuple[float, Move] = (hope(0, view.rest_change), Rest())
    for route in view.walks:
        if route.card and route.odds:
            chance, heal = route.odds.chance, view.heal * (route.card.feature == "heal")
            value = chance * hope(route.card.gold, heal) + (1 - chance) * hope(0, -route.loss)
            if value > best[0]:
                best = (value, Walk(*route.square))
    return best[1]
