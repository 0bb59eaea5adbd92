"""The boards: one line a game."""

from . import crawl, dubious, leader, surgeon, towers, ward
from .boards import Activity, Board
from .cards.activity import ACTIVITY as MAKING_CARDS
from .labs.activity import lab_activity
from .labs.kind import AnyLab
from .leader.lab import old_handouts

BOARDS: dict[str, Board] = {
    "ward": ward.BOARD,
    "leader": leader.BOARD,
    "surgeon": surgeon.BOARD,
    "dubious": dubious.BOARD,
    "crawl": crawl.BOARD,
    "towers": towers.BOARD,
}

LABS: dict[str, AnyLab] = {lab.name: lab for board in BOARDS.values() for lab in board.labs}

HANDING_OUT = lab_activity(LABS, old_handouts.upgrade)

ACTIVITIES: dict[str, Activity] = {
    activity.name: activity for board in BOARDS.values() for activity in board.activities
} | {activity.name: activity for activity in (HANDING_OUT, MAKING_CARDS)}
