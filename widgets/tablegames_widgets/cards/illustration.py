"""Which picture a card shows: its maker's, a ready-made card's own, or else a creature."""

from functools import cache

from markupsafe import Markup
from msgspec.structs import replace

from tablegames.engine.cards import Card
from tablegames.games import GAMES

from .. import site
from ..web import art


def illustration(card: Card, picture_url: str | None = None) -> Markup:
    """A `picture_url` stands in for its maker's picture, and an empty one leaves that out."""
    if picture_url is None:
        picture_url = site.url(f"pictures/{card.picture}") if card.picture else ""
    if picture_url:
        return Markup('<span class="card-picture"><img src="{}" alt=""></span>').format(picture_url)
    return Markup('<img class="card-art" src="{}" alt="">').format(art_url(card))


def art_url(card: Card) -> str:
    drawn = _ready_made().get(_any_copy(card))
    return art.url(*drawn) if drawn else art.creature_url(card.title)


@cache
def _ready_made() -> dict[Card, tuple[str, str]]:
    return {
        _any_copy(card): (name, card.id)
        for name, game in GAMES.items()
        for kind in game.cards
        for card in kind.ready_made()
        if art.drawing(name, card.id)
    }


def _any_copy(card: Card) -> Card:
    """Copies are dealt under new ids. Every word and number must match, so a title is no pass."""
    return replace(card, id="copy")
