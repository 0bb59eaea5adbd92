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

_KINDS: tuple[AnyCardKind, ...] = (dubious.KIND, crawl.HERO, crawl.LOCATION, towers.KIND)
CARD_KINDS: dict[str, AnyCardKind] = {kind.name: kind for kind in _KINDS}
