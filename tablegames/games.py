"""The registry: one line a game."""

from . import leader, ward
from .dubious import blocks as dubious_blocks
from .engine import AnyGame
from .engine.cards import AnyCardKind

GAMES: dict[str, AnyGame] = {
    "ward": ward.GAME,
    "leader": leader.GAME,
}

_KINDS: tuple[AnyCardKind, ...] = (dubious_blocks.KIND,)
CARD_KINDS: dict[str, AnyCardKind] = {kind.name: kind for kind in _KINDS}
