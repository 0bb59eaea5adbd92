"""Each house rule of Towers, against a figure worked out by hand."""

from random import Random

import pytest
from msgspec.structs import replace

from tablegames.engine import Match, Refusal, seat_ids
from tablegames.mechanics.auction import Bid, Sale
from tablegames.towers import GAME, Room, TowersSetup, bots
from tablegames.towers.moves import Build, Go, Lots, Stop
from tablegames.towers.state import Step
from tests.towers.positions import SPARE, play, position, room, sale


def floors(tower):
    return [each.floor for each in tower.climbers.values()]


def test_t1_x3_stamina_is_the_purse_less_what_must_be_kept():
    tower = sale(stamina=20, stamina_kept=8)
    with pytest.raises(Refusal, match="0 to 12 stamina"):
        play(tower, Bid(13))
    view = GAME.view(play(tower, Bid(12), Bid(0), Bid(0)), "s1")
    assert [piece.stamina for piece in view.pieces.values()] == [8, 20, 20]
    assert view.auction.purses == {"s1": 0, "s2": 12, "s3": 12}


@pytest.mark.parametrize("width", [1, 5])
def test_t1_width(width):
    tower = position(step=Step.BUILD, rules={"width": width}, s1={"hand": SPARE})
    assert [site.column for site in GAME.view(tower, "s1").sites] == list(range(width))
    assert play(tower, Build("a", width - 1), Go(width - 1, 1), 6).active.floor == 1
    with pytest.raises(Refusal, match=f"only {width} room"):
        play(tower, Build("a", width))


@pytest.mark.parametrize(("players", "share", "goal"), [(2, 3, 7), (3, 3, 8), (4, 2, 8)])
def test_t2_t6_shares_and_goals_follow_the_size_of_the_table(players, share, goal):
    match = Match(GAME, TowersSetup(seat_ids(players), "shuffle", rooms_each=2, goal_floor=8), 1)
    match.settle()
    assert [piece.held for piece in match.view().pieces.values()] == [share] * players
    assert match.view().goal == goal


def test_t2_there_must_be_rooms_enough():
    setup = TowersSetup(seat_ids(5), rooms_each=7)
    with pytest.raises(Refusal, match=r"need 35, and there are only 32.*T2"):
        GAME.start(setup)
    match = Match(GAME, replace(setup, rooms=(*SPARE, Room("c", "C"))), 1)
    match.settle()
    assert len(match.state.rooms) == 35


@pytest.mark.parametrize("moves", [1, 4])
def test_t3_moves_in_a_turn(moves):
    tower = position([room()] * 5, rules={"moves_a_turn": moves}, s2={"hand": ()})
    tower = replace(tower, order=("s2", "s1"))
    tower = play(tower, Stop())
    while tower.active.seat == "s1" and tower.round == 1 and tower.step is Step.MOVE:
        tower = play(tower, Go(0, tower.active.floor + 1), 6)
    assert floors(tower) == [moves, 0]


@pytest.mark.parametrize(
    ("rules", "sixths"),
    [
        ({"rivals_add": 0}, [3, 4, 5, 6]),
        ({"rivals_add": 4, "sure_roll": 7}, [0, 0, 1, 2, 3, 4, 5, 6]),
        ({"sure_roll": 4}, [3, 3, 3, 3, 4, 5, 6]),
    ],
)
def test_t4_the_odds_shown_are_those_of_the_die(rules, sixths):
    tower = position([room(4)], builder="s2", rules=rules)
    assert [odds.sixths for odds in GAME.view(tower, "s1").ways[0].odds] == sixths
    for spend, expected in enumerate(sixths[:-1]):
        climbs = [play(tower, Go(0, 1, spend), face) for face in range(1, 7)]
        assert sum(floors(each)[0] for each in climbs) == expected


@pytest.mark.parametrize("grip", [0, 3])
def test_t4_grip(grip):
    tower = position([room(7)], rules={"grip": grip}, s1={"grip": 1})
    assert play(tower, Go(0, 1), 1).climbers["s1"].grip == 1 + grip


@pytest.mark.parametrize(("fall", "lands"), [(2, 1), (5, 0)])
def test_t5_a_shove_drops_a_rival_as_far_as_the_ground(fall, lands):
    tower = position([room()] * 3, rules={"shove_floors": fall}, s1={"floor": 2}, s2={"floor": 3})
    assert floors(play(tower, Go(0, 3, 3), (5, 2))) == [3, lands]


def test_t5_without_shoves_nobody_rolls_for_one():
    tower = position([room()], rules={"shove_floors": 0}, s2={"floor": 1})
    assert GAME.view(tower, "s1").ways[0].rivals == ()
    assert play(tower, Go(0, 1, 3)).step is Step.MOVE


def test_t6_closing_rounds_follow_the_last_room():
    tower = position([room()], rules={"closing_rounds": 3}, s1={"floor": 1}, s2={"hand": SPARE[:1]})
    tower, warned = play(tower, Stop(), Build("a", 1), Stop()), {}
    while tower.step is not Step.OVER:
        warned[tower.round] = GAME.view(tower, "s1").final_round
        tower = play(tower, Stop())
    assert warned == {2: False, 3: False, 4: True}


def test_x1_writes_each():
    tower = position(
        [room()], writing=True, rules={"writes_each": 4}, s1={"writes": 4}, s2={"writes": 3}
    )
    tower = play(tower, Stop(), Build("a", 1), Stop())
    assert (tower.to_write, GAME.view(tower, "s2").writes_left) == (("s2",), 1)


def test_the_first_player_is_whoever_drew_the_first_turn():
    tower = replace(position([room()], step=Step.ORDER, players=3), round=0)
    tower = play(tower, Lots(("s3", "s1", "s2")))
    later = play(replace(tower, step=Step.ORDER), Lots(("s2", "s1", "s3")))
    assert (later.order, GAME.turn_order(later)) == (("s2", "s1", "s3"), ("s3", "s1", "s2"))


def choice(tower):
    return bots.sensible(GAME.view(tower, "s1"), Random(1))


def test_the_bot_crosses_to_an_easy_climb_only_if_it_has_the_moves():
    def first_step(moves):
        columns = [room(), room(7)], [room()], [room(), room(2)]
        rules = {"moves_a_turn": moves}
        return choice(position(*columns, rules=rules, s1={"floor": 1, "stamina": 0}))

    assert (first_step(1), first_step(3)) == (Go(0, 2), Go(1, 1))


def test_the_bot_spends_stamina_more_freely_when_there_is_plenty():
    def spent(stamina):
        tower = position([room(4)], rules={"stamina": stamina, "moves_a_turn": 1})
        return choice(replace(tower, rooms={str(n): room() for n in range(10)})).stamina

    assert (spent(10), spent(30)) == (0, 3)


def test_measures_and_scores_of_a_known_game():
    end = position(s1={"floor": 3, "stamina": 1}, s2={"floor": 3, "stamina": 4})
    end = replace(end, sales=(Sale("a", "s1", 2, {}), Sale("b", "s1", 5, {})))
    assert {each.name: each.of(end) for each in (*GAME.measures, *GAME.endings)} == {
        "winning_floor": 3,
        "level_finishes": 1,
        "stamina_paid": 3.5,
        "stamina_left": 2.5,
        "goal": 0,
        "rooms": 1,
    }
    assert GAME.scores(end) == {"s1": 3, "s2": 3}
