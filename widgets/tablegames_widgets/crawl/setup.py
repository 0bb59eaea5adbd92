"""Set-up: which heroes and locations go into the game (X1)."""

from tablegames.crawl import GAME, HERO, LOCATION

from ..auction import CardChoice, Pile

CARDS = CardChoice(
    GAME,
    Pile("heroes", HERO, lambda setup: 1),
    Pile("locations", LOCATION, lambda setup: setup.locations_each),
)
