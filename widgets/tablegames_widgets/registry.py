"""The boards: one line a game."""

from . import crawl, dubious, leader, surgeon, towers, ward
from .boards import Board
from .labs.kind import AnyLab

BOARDS: dict[str, Board] = {
    "ward": ward.BOARD,
    "leader": leader.BOARD,
    "surgeon": surgeon.BOARD,
    "dubious": dubious.BOARD,
    "crawl": crawl.BOARD,
    "towers": towers.BOARD,
}

LABS: dict[str, AnyLab] = {lab.name: lab for board in BOARDS.values() for lab in board.labs}
