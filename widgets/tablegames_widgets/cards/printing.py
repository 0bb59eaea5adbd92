"""Cards on paper, at their true size."""

import base64
from collections.abc import Sequence

from tablegames.engine import require
from tablegames.engine.cards import Card

from .. import site
from ..web import Download, printable, render
from .exhibits import Exhibit
from .face import card_face

MAX_PRINTED = 400


def print_cards(exhibits: Sequence[Exhibit]) -> Download:
    """A page that stands alone: each sheet of fronts, and then its backs."""
    require(exhibits, "There are no cards here to print.")
    sides = [(card_face(each.card, _embedded(each.card)), each.back) for each in exhibits]
    return Download("cards.html", printable("Cards", render("cards/print.html", sides=sides)))


def _embedded(card: Card) -> str:
    webp = site.library().picture(card.picture)
    return f"data:image/webp;base64,{base64.b64encode(webp).decode()}" if webp else ""
