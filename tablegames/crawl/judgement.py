"""How the sensible bot prices every choice in gold, looking one turn ahead."""

import math
from functools import lru_cache
from operator import attrgetter
from random import Random

from tablegames.engine import Move
from tablegames.engine.cards import Card
from tablegames.mechanics.auction import AuctionView

from .cards import Hero, Location
from .challenge import Stakes, odds
from .moves import Place, Rest, Walk
from .state import Square
from .view import CrawlView

# Chosen by playing variants of this bot against each other.
SKILLS_FOR_ALL_HEALTH = 10
"""A hero with one more point of skill is worth a tenth of full health."""
SHADE = {2: 0.25, 3: 0.5, 4: 0.75, 5: 0.75}
"""The part of a location's extra worth that it bids: more, the more players there are."""
PLACE_SHADE = 0.3
HEALTH_WORTH = 4.0
SWING = 4.0
"""Roughly how much gold a lead can change by in one round."""

_HERO = attrgetter("hero")


def bid(view: CrawlView, sale: AuctionView, rng: Random) -> int:
    # Rounding at random keeps the mean of a bid, and makes ties rarer.
    amount = int(_worth(view) + rng.random())
    return 0 if amount < 0 else amount if amount < sale.spare else sale.spare


def place(view: CrawlView, rng: Random) -> Place:
    stings = _stings(view)
    card = view.hand[stings.index(max(stings))].card
    return Place(card.id, *_site(view, card, rng))


def _worth(view: CrawlView) -> float:
    """What the lot is worth beyond what could be had by waiting."""
    lot, later = view.lot, view.to_come
    if lot is None:
        return PLACE_SHADE * view.menace_per_gold * max(_stings(view))
    if isinstance(lot, Hero):
        others = [card.total for card in later if isinstance(card, Hero)]
        edge = lot.total - (sum(others) / len(others) if others else 0)
        return view.most_health / SKILLS_FOR_ALL_HEALTH * edge
    heroes = map(_HERO, view.players.values())
    holding = _holdings(view.stakes, view.players[view.seat].hero, *heroes)
    extra = holding[lot] - (sum(map(holding.__getitem__, later)) / len(later) if later else 0)
    return SHADE[len(view.players)] * view.menace_per_gold * extra


@lru_cache(maxsize=4096)
def _meeting(stakes: Stakes, hero: Hero, card: Location) -> tuple[float, float]:
    """What the keeper and the hero can each expect, allowing that heroes avoid a bad bet."""
    chance = odds(hero, card, stakes.dice).chance
    prize = chance * card.gold - (1 - chance) * card.damage / 2
    tried = min(1.0, max(0.0, 0.4 + prize / 4))
    cut = chance * stakes.keepers_cut(card, True) + (1 - chance) * stakes.keepers_cut(card, False)
    return tried * cut, tried * prize


class _Holdings(dict[Card, float]):
    """What each location is worth to one hero's player, worked out when it is first asked."""

    def __init__(self, stakes: Stakes, me: Hero, *heroes: Hero) -> None:
        self.stakes, self.me = stakes, me
        self.rivals = [hero for hero in heroes if hero != me]

    def __missing__(self, card: Location) -> float:
        """Its holder sets it before a rival. Otherwise a rival may set it before this hero."""
        stakes, rivals, kept = self.stakes, len(self.rivals), 0.0
        for rival in self.rivals:
            cut, prize = _meeting(stakes, rival, card)
            kept += cut - prize / rivals
        their_cut, my_prize = _meeting(stakes, self.me, card)
        worth = self[card] = kept / rivals - (my_prize - their_cut) / rivals
        return worth


_holdings = lru_cache(maxsize=32)(_Holdings)


def _stings(view: CrawlView) -> list[float]:
    """What placing each card now gains its keeper, less a share of what it offers the hero."""
    stakes, hero, players = view.stakes, view.players[view.active].hero, len(view.players)
    own, stings = view.active == view.seat, []
    for held in view.hand:
        cut, prize = _meeting(stakes, hero, held.card)
        stings.append(prize if own else cut - prize / players)
    return stings


def _site(view: CrawlView, card: Location, rng: Random) -> Square:
    """Near its own hero if that hero would enjoy the card, and otherwise far away."""
    me = view.players[view.seat]
    assert me.hero is not None
    towards = -1 if odds(me.hero, card, view.stakes.dice).chance > 0.5 else 1
    x, y = me.square
    appeal = [towards * (abs(i - x) + abs(j - y)) + rng.random() for i, j in view.sites]
    return view.sites[appeal.index(max(appeal))]


def walk(view: CrawlView) -> Move:
    me, most = view.players[view.seat], view.most_health
    rivals = [p.score for seat, p in view.players.items() if seat != view.seat and not p.out]
    rounds_left, ahead = view.unplaced / (len(rivals) + 1), me.score - max(rivals)
    danger = HEALTH_WORTH * rounds_left * (view.threat + 2)
    time_left, spread = SWING * rounds_left, SWING * (rounds_left + 0.25)

    def hope(gold: int, change: int) -> float:
        """A rough chance of winning, which makes a leader careful and a straggler bold."""
        health = me.health + change
        if health <= 0:
            return 0.0
        frailty = danger / ((health if health < most else most) + 2)
        behind = -(ahead + gold - frailty + time_left) / spread
        return 1 / (1 + math.exp(behind if behind < 50 else 50))

    best, goal = hope(0, view.rest_change), None
    for route in view.walks:
        if route.card and route.odds:
            chance, heal = route.odds.chance, view.heal * (route.card.feature == "heal")
            value = chance * hope(route.card.gold, heal) + (1 - chance) * hope(0, -route.loss)
            if value > best:
                best, goal = value, route.square
    return Walk(*goal) if goal else Rest()
