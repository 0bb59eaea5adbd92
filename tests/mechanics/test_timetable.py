import pytest

from tablegames.engine import Move, Refusal
from tablegames.mechanics.timetable import Timetable, When, table_is_at


class Knock(Move): ...


class Enter(Move): ...


class Peep(Move): ...


class Wave(Move): ...


DOOR = Timetable(
    When(Knock, {"shut", "locked"}, "K1", "Nobody knocks at an open door."),
    When((Enter, Peep), {"open"}, "K2"),
    meanwhile=table_is_at({"open": "An open door", "shut": "A shut door"}),
)


def answer(move, step, **how):
    try:
        DOOR.check(move, step, **how)
    except Refusal as refusal:
        return str(refusal)
    return "allowed"


@pytest.mark.parametrize(
    ("move", "step", "expected"),
    [
        (Knock(), "shut", "allowed"),
        (Knock(), "locked", "allowed"),
        (Knock(), "open", "Nobody knocks at an open door. (rule K1)"),
        (Enter(), "open", "allowed"),
        (Peep(), "shut", "That cannot be done now. The table is at: A shut door. (rule K2)"),
        (Enter(), "locked", "That cannot be done now. (rule K2)"),
        (Wave(), "locked", "allowed"),
    ],
)
def test_a_move_waits_for_its_step_and_is_told_why(move, step, expected):
    assert answer(move, step) == expected


def test_out_of_turn_only_unlisted_moves_are_allowed():
    assert answer(Knock(), "shut", their_go=False).endswith("(rule K1)")
    assert answer(Wave(), "shut", their_go=False) == "allowed"
