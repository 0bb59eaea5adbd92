"""A race's options, its rooms, and every number in its rule book."""

from typing import Annotated

from msgspec import Meta, field

from tablegames.engine import SeatId, Setup, house_rule
from tablegames.mechanics.auction import Sharing
from tablegames.mechanics.writing import WRITES_EACH, WRITES_RULE, option

from .cards import Room

STAMINA = 10
WIDTH = 3
MAX_ROOMS = 200


class TowersSetup(Setup):
    sharing: Sharing = "auction"
    writing: Annotated[bool, option("rooms")] = False
    rooms: Annotated[tuple[Room, ...], Meta(max_length=MAX_ROOMS)] = ()
    writers: dict[str, SeatId] = field(default_factory=dict)
    """Who wrote each room, by its id, where that is somebody at this table (X3)."""

    stamina: Annotated[
        int,
        house_rule(
            "Stamina",
            "T1",
            0,
            30,
            "What you start with, for bids and for climbs.",
            beyond_bots="With more to spare, people would bid more. Bots use it only to climb.",
        ),
    ] = STAMINA
    goal_floor: Annotated[
        int, house_rule("Goal floor", "T6", 2, 10, "It is one lower in a game of two.")
    ] = 6
    rivals_add: Annotated[
        int,
        house_rule(
            "Harder for rivals by",
            "T4",
            0,
            6,
            "Added to a room that somebody else built.",
            beyond_bots="People would bid more or less to own a room. Bots bid the same.",
        ),
    ] = 3
    moves_a_turn: Annotated[
        int, house_rule("Moves in a turn", "T3", 1, 4, "A failed climb still ends the turn.")
    ] = 2
    rooms_each: Annotated[
        int, house_rule("Rooms each", "T2", 1, 8, "It is one more in a game of two or three.")
    ] = 4
    width: Annotated[
        int, house_rule("Tower width", "T1", 1, 5, "In rooms. A narrow tower grows faster.")
    ] = WIDTH
    grip: Annotated[
        int,
        house_rule(
            "Grip from a failure",
            "T4",
            0,
            5,
            "It adds to your climbs until one succeeds.",
            beyond_bots="People might fail on purpose, to gain grip. Bots never plan to.",
        ),
    ] = 1
    sure_roll: Annotated[
        int, house_rule("Roll that always climbs", "T4", 2, 7, "Or any higher. At 7, none does.")
    ] = 6
    shove_floors: Annotated[
        int,
        house_rule(
            "Floors lost to a shove",
            "T5",
            0,
            5,
            "At 0, there is no shoving.",
            beyond_bots="People would seek shoves, and dodge them. Bots shove only by accident.",
        ),
    ] = 1
    closing_rounds: Annotated[
        int, house_rule("Rounds after the last room", "T6", 1, 6, "Then the highest piece wins.")
    ] = 1
    stamina_kept: Annotated[
        int, house_rule("Stamina you cannot bid", "X3", 0, 30, "The rest can go on rooms.")
    ] = 0
    writes_each: Annotated[int, WRITES_RULE] = WRITES_EACH

    @property
    def goal(self) -> int:
        """T6: two players race to a lower floor."""
        return self.goal_floor - (len(self.seats) == 2)

    @property
    def share(self) -> int:
        """T2: a small table has more rooms each."""
        return self.rooms_each + (len(self.seats) < 4)
