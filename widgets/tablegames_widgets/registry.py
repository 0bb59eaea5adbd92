"""The boards: one line a game."""

from tablegames.crawl.cards import Location
from tablegames.dubious.blocks import DubiousCard
from tablegames.engine.cards import Card
from tablegames.towers.rooms import Room

from . import crawl, dubious, leader, surgeon, towers, ward
from .auction.card_design import LocationDesign, RoomDesign
from .boards import Activity, Board
from .cards.activity import ACTIVITY as MAKING_CARDS
from .cards.design import Design
from .dubious.card_design import DubiousDesign

BOARDS: dict[str, Board] = {
    "ward": ward.BOARD,
    "leader": leader.BOARD,
    "surgeon": surgeon.BOARD,
    "dubious": dubious.BOARD,
    "crawl": crawl.BOARD,
    "towers": towers.BOARD,
}

ACTIVITIES: dict[str, Activity] = {
    activity.name: activity for board in BOARDS.values() for activity in board.activities
} | {MAKING_CARDS.name: MAKING_CARDS}

CARD_DESIGNS: dict[type[Card], Design] = {
    DubiousCard: DubiousDesign(),
    Location: LocationDesign(),
    Room: RoomDesign(),
}
"""Only for a kind of card that needs more than the plain face and maker."""
