"""What a safety pause does to projectors, and what the facilitator can do during one."""

from tablegames.storage.conditions import Conditions
from tablegames.storage.moderation import HIDDEN, Writing, writings
from tablegames.storage.table import Table

from .. import site


def has_the_room(conditions: Conditions) -> bool:
    """Whether the room's projector is this table's, as opposed to that of several tables."""
    if not conditions.classroom:
        return True
    register = site.classrooms().open(conditions.classroom).register
    return len(register.tables) <= 1 and not register.activity


def paused_elsewhere(shown: Table, opened_at: float) -> bool:
    """Whether a projector was left behind on this table by a room that has now paused another.

    A move here, or opening the projector afresh, shows that it is wanted.
    """
    return any(map(has_the_room, site.tables().paused_since(max(opened_at, shown.moved_at))))


def story_so_far(table: Table) -> list[tuple[Table, Writing]]:
    """The newest first, and back through earlier games, whose words may have been carried on."""
    run = site.tables().run_up_to(table)
    lines = [(game, line) for game in run for line in writings(game.match) if line.text != HIDDEN]
    return lines[::-1]
