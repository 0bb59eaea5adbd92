"""The boards: one line a game."""

from . import crawl, dubious, leader, surgeon, towers, ward
from .boards import Board
from .labs.kind import AnyLab
from .playtest_lab import playtest_of

BOARDS: dict[str, Board] = {
    "ward": ward.BOARD,
    "leader": leader.BOARD,
    "surgeon": surgeon.BOARD,
    "dubious": dubious.BOARD,
    "crawl": crawl.BOARD,
    "towers": towers.BOARD,
}

OWN_LABS: dict[str, AnyLab] = {lab.name: lab for board in BOARDS.values() for lab in board.labs}
PLAYTESTS: dict[str, AnyLab] = {
    name: playtest_of(board) for name, board in BOARDS.items() if board.game.house_rules
}
"""By game."""
FIRST_PLAYTEST = PLAYTESTS["surgeon"]
"""Its game is the quickest to explain."""
LABS = OWN_LABS | {lab.name: lab for lab in PLAYTESTS.values()}
