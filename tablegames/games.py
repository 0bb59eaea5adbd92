"""The registry: one line a game."""

from . import crawl, dubious, leader, surgeon, towers, ward
from .engine import AnyGame
from .engine.cards import AnyCardKind

GAMES: dict[str, AnyGame] = {
    "ward": ward.GAME,
    "leader": leader.GAME,
    "surgeon": surgeon.GAME,
    "dubious": dubious.GAME,
    "crawl": crawl.GAME,
    "towers": towers.GAME,
}

CARD_KINDS: dict[str, AnyCardKind] = {
    kind.name: kind for game in GAMES.values() for kind in game.cards
}
