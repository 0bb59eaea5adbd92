"""All that a class can do on its devices, other than sit at tables."""

from .boards import Activity
from .cards.activity import ACTIVITY as MAKING_CARDS
from .labs.activity import lab_activity
from .leader.lab import old_handouts
from .lessons.activity import ACTIVITY as LESSON
from .registry import BOARDS, LABS

READY_TO_START = (MAKING_CARDS, *(each for board in BOARDS.values() for each in board.activities))
"""The others need a lab or a lesson to be chosen first."""

ACTIVITIES: dict[str, Activity] = {
    activity.name: activity
    for activity in (*READY_TO_START, lab_activity(LABS, old_handouts.upgrade), LESSON)
}
