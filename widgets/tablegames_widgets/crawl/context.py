"""What the templates need beyond the view."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from tablegames.crawl import CrawlView, Location
from tablegames.crawl.cards import features
from tablegames.crawl.moves import COUNTERS
from tablegames.engine.cards import Card
from tablegames.mechanics.auction import Sale

from ..auction import tokens
from ..auction.news import just_sold, news
from ..boards import Scene
from ..cards.controls import controls_of
from ..cards.illustration import illustration
from ..web.templates import own
from .card_design import face_by
from .choices import Choices
from .outcomes import ENDINGS
from .plan import plan_of


class Prices(NamedTuple):
    """The arguments of the auction's price list, for the cards bought with one currency."""

    sales: list[Sale]
    did: dict[str, tuple[int, str]]


def context(scene: Scene) -> Mapping[str, object]:
    view: CrawlView = scene.view
    known = [view.lot, *(sale.card for sale in view.purchases), *(deed.card for deed in view.deeds)]
    sales, currency = _sales(view)
    house = scene.house
    marked = features(house.ruled("heal"), house.ruled("toll"))
    return {
        "plan": plan_of(view),
        "my_go": scene.seat in scene.waiting.seats,
        "tokens": tokens(scene.names),
        "most_menace": max(
            1, house["menace"], *(player.menace for player in view.players.values())
        ),
        "cards": {card.id: card for card in known if card},
        "choices": Choices(scene),
        "news": news(view.chronicle, scene.bots),
        "with_own_titles": _with_own_titles,
        "sold": just_sold(sales, scene.bots),
        "sold_for": currency,
        "in_play": _in_play(view),
        "counters": {
            seat: {counter: getattr(player, counter) for counter in COUNTERS}
            for seat, player in view.players.items()
            if not player.out
        },
        "hero_prices": _prices(view, locations=False),
        "location_prices": _prices(view, locations=True),
        "illustration": illustration,
        "card_controls": controls_of(Location),
        "card_face": partial(face_by, features(house["heal"], house["toll"])),
        "features": {name: Markup(words) for name, words in marked.items()},
        "ENDINGS": ENDINGS,
    }


def _sales(view: CrawlView) -> tuple[Sequence[Sale], str]:
    """With their currency. The last hero goes just as the first location comes up."""
    if view.auction is None:
        return (), ""
    if view.auction.sales or view.round:
        return view.auction.sales, view.auction.currency
    return [Sale(p.card.id, p.buyer, p.price, p.bids) for p in view.purchases], "health"


def _in_play(view: CrawlView) -> tuple[Card, ...]:
    """The cards whose free text applies to the challenge just rolled (X4)."""
    hero = view.players[view.attempt.seat].hero if view.attempt else None
    return (view.attempt.card, hero) if view.attempt and hero else ()


def _with_own_titles(words: str) -> Markup:
    parts = re.split(r"(“.*”)", words)
    return Markup().join(own(part) if index % 2 else part for index, part in enumerate(parts))


def _prices(view: CrawlView, *, locations: bool) -> Prices:
    deeds = [deed for deed in view.deeds if isinstance(deed.card, Location) == locations]
    return Prices(
        [Sale(deed.card.id, deed.buyer, deed.price, {}) for deed in deeds],
        {deed.card.id: (deed.gold, deed.words) for deed in deeds},
    )
