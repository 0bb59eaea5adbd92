import pytest

from tablegames.engine import Refusal
from tablegames.mechanics.manual import Adjust, Applied
from tablegames.towers import GAME
from tablegames.towers.moves import Build, Go, Lots, Stop
from tablegames.towers.state import Step, put
from tests.towers.positions import SPARE, play, position, room


def floors(tower):
    return [each.floor for each in tower.climbers.values()]


def stamina(tower):
    return [each.stamina for each in tower.climbers.values()]


def test_t1_pieces_start_on_the_ground_of_a_tower_three_wide():
    tower = position(step=Step.BUILD, s1={"hand": SPARE})
    assert (floors(tower), stamina(tower)) == ([0, 0], [10, 10])
    assert [site.column for site in GAME.view(tower, "s1").sites] == [0, 1, 2]
    for column in (-1, 3):
        with pytest.raises(Refusal, match="T1"):
            play(tower, Build("a", column))


def test_t3_the_highest_goes_first_and_lots_part_the_level():
    tower = position([room()], step=Step.ORDER, players=3, s2={"floor": 1})
    assert play(tower, Lots(("s3", "s1", "s2"))).order == ("s2", "s3", "s1")


def test_t3_a_turn_must_begin_with_a_legal_build():
    tower = position([room()], [room()] * 5, step=Step.BUILD, s1={"hand": SPARE})
    assert play(tower, Build("b", 0)).at(0, 2).room.title == "B"
    for move in (Stop(), Go(0, 1), Build("missing", 0), Build("a", 1)):
        with pytest.raises(Refusal, match="T3"):
            play(tower, move)


def test_t3_a_turn_has_two_moves():
    tower = play(position([room()] * 3), Go(0, 1), 6, Go(0, 2), 6)
    assert GAME.waiting_for(tower).seats == ("s2",)


def test_t4_only_neighbouring_rooms_can_be_reached():
    tower = position([room()] * 3, [room()] * 2, [room()], s1={"floor": 1})
    ways = {(way.direction, way.column, way.floor) for way in GAME.view(tower, "s1").ways}
    assert ways == {("up", 0, 2), ("right", 1, 1), ("down", 0, 0)}
    for move in (Go(1, 2), Go(2, 1), Go(0, 3), Go(0, 2, 11), Go(1, 1, 1)):
        with pytest.raises(Refusal, match="T4"):
            play(tower, move)


@pytest.mark.parametrize(
    ("builder", "fields", "sixths"),
    [
        ("s1", {}, [3, 4, 5, 6]),
        ("s2", {}, [1, 1, 2, 3, 4, 5, 6]),
        ("s1", {"feature": "shortcut", "amount": 2}, [5, 6]),
        ("s2", {"feature": "shortcut", "amount": 2}, [1, 1, 2, 3, 4, 5, 6]),
    ],
)
def test_t4_x4_the_odds_shown_are_those_of_the_die(builder, fields, sixths):
    tower = position([room(4, **fields)], builder=builder)
    assert [odds.sixths for odds in GAME.view(tower, "s1").ways[0].odds] == sixths
    for spend, expected in enumerate(sixths[:-1]):
        climbs = [play(tower, Go(0, 1, spend), face) for face in range(1, 7)]
        assert sum(floors(each)[0] for each in climbs) == expected
        assert {stamina(each)[0] for each in climbs} == {10 - spend}
    assert floors(play(tower, Go(0, 1, len(sixths) - 1))) == [1, 0]


def test_t4_a_failure_ends_the_turn_and_gives_grip_until_a_success():
    failed = play(position([room(4)]), Go(0, 1), 3)
    assert (failed.climbers["s1"].grip, failed.active.seat) == (1, "s2")
    climbed = play(position([room(4)], s1={"grip": 1}), Go(0, 1), 3)
    assert (climbed.active.floor, climbed.active.grip) == (1, 0)


def test_t5_a_shove_drops_each_rival_who_rolls_lower():
    tower = play(position([room()], players=3, s2={"floor": 1}, s3={"floor": 1}), Go(0, 1, 3))
    assert GAME.waiting_for(tower).dice == 3
    assert floors(play(tower, (4, 3, 4))) == [1, 0, 1]


def test_x4_a_rest_pays_its_builder():
    tower = position(step=Step.BUILD, s1={"hand": (room(feature="rest", amount=3),)})
    assert stamina(play(tower, Build("room", 1))) == [13, 10]


@pytest.mark.parametrize(
    ("builder", "purse", "after"), [("s2", 10, [7, 13]), ("s2", 1, [0, 11]), ("s1", 10, [10, 10])]
)
def test_x4_a_toll_takes_what_a_rival_can_pay(builder, purse, after):
    tower = position([room(feature="toll", amount=3)], builder=builder, s1={"stamina": purse})
    assert stamina(play(tower, Go(0, 1), 6)) == after


@pytest.mark.parametrize(("builder", "amount", "floor"), [("s2", 1, 1), ("s2", 5, 0), ("s1", 1, 2)])
def test_x4_a_collapse_drops_a_rival_who_fails(builder, amount, floor):
    rooms = [room(feature="collapse", amount=amount)] * 3
    assert floors(play(position(rooms, builder=builder, s1={"floor": 2}), Go(0, 3), 1))[0] == floor


def test_x4_free_text_pauses_for_manual_moves_within_range():
    tower = play(position([room(text="Sing, or lose 2 stamina.")]), Go(0, 1), 6)
    for move in (Adjust("s1", "floor", 1), Adjust("s1", "stamina", -11), Adjust("s1", "hand", 1)):
        with pytest.raises(Refusal, match="X4"):
            play(tower, move)
    tower = play(tower, Adjust("s1", "stamina", -2), Applied())
    assert (stamina(tower), tower.step) == ([8, 10], Step.MOVE)


def test_t6_reaching_the_goal_ends_the_game_with_the_round():
    tower = play(position([room()] * 5, s1={"floor": 4}), Go(0, 5), 6, Stop())
    assert GAME.waiting_for(tower).seats == ("s2",)
    outcome = GAME.view(play(tower, Build("a", 1), Stop()), "s1").result
    assert (outcome.winners, outcome.ending) == (("s1",), "goal")


def test_t6_one_more_round_follows_the_last_room():
    tower = position([room()], s1={"floor": 1}, s2={"hand": SPARE[:1]})
    tower = play(tower, Stop(), Build("a", 1), Stop(), Stop())
    assert (tower.round, GAME.view(tower, "s1").final_round) == (2, True)
    assert GAME.view(play(tower, Stop()), "s1").result.ending == "rooms"


@pytest.mark.parametrize(
    ("second", "winner", "reason"),
    [
        ({"floor": 2, "stamina": 0, "arrived": 9}, "s2", "height"),
        ({"floor": 1, "stamina": 6, "arrived": 9}, "s2", "stamina"),
        ({"floor": 1, "stamina": 5, "arrived": 9}, "s1", "arrival"),
    ],
)
def test_t6_height_then_stamina_then_arrival_wins(second, winner, reason):
    outcome = GAME.result(position(s1={"floor": 1, "stamina": 5, "arrived": 3}, s2=second))
    assert (outcome.winners, outcome.decided_by) == ((winner,), reason)


def test_x4_free_text_lifts_a_grounded_piece_into_the_readers_column():
    tower = play(position([], [room(text="Haul a friend up.")]), Go(1, 1), 6)
    lifted = play(tower, Adjust("s2", "floor", 1)).climbers["s2"]
    assert (lifted.column, lifted.floor) == (1, 1)


def test_t6_a_step_sideways_does_not_lose_first_place_on_a_floor():
    tower = position([room()], [room()], [room()], s1={"floor": 1})
    tower = put(tower, "s2", 2, 1)
    assert GAME.result(play(tower, Go(1, 1))).winners == ("s1",)
