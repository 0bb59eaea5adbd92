"""The boards: one line a game."""

from . import leader, ward
from .boards import Activity, Board

BOARDS: dict[str, Board] = {
    "ward": ward.BOARD,
    "leader": leader.BOARD,
}

ACTIVITIES: dict[str, Activity] = {
    activity.name: activity for board in BOARDS.values() for activity in board.activities
}
