from random import Random

import pytest
from msgspec.structs import replace

from tablegames.engine import AUDIENCE, FACILITATOR, Match, Refusal, seat_ids
from tablegames.engine.values import read_value
from tablegames.mechanics.auction import Bid, Tiebreak
from tablegames.storage.moderation import reword, writings
from tablegames.towers import GAME, ROOM, Room, TowersSetup
from tablegames.towers.moves import Stock, Stop, Write
from tablegames.towers.state import Step
from tests.towers.positions import SPARE, play, position, room, sale


def test_x1_the_ready_made_rooms_are_many_different_and_need_no_reading():
    rooms = ROOM.ready_made()
    assert len({each.title for each in rooms}) == len(rooms) >= 30
    assert all(each.flavour and not each.text for each in rooms)


@pytest.mark.parametrize(("players", "share"), [(2, 5), (3, 5), (4, 4), (5, 4)])
def test_x1_t2_own_rooms_are_topped_up_to_a_share_each(players, share):
    tower = GAME.start(TowersSetup(seat_ids(players), rooms=(room(),)))
    drawn = GAME.chance(tower, Random(1)).rooms
    assert "room" in drawn
    assert len(set(drawn)) == players * share
    with pytest.raises(Refusal, match="X1"):
        play(tower, Stock(tuple(each.id for each in ROOM.ready_made()[: len(drawn)])))


def test_x1_too_many_rooms_are_drawn_from_and_a_double_is_refused():
    rooms = tuple(Room(f"r{n}", "R") for n in range(30))
    drawn = GAME.chance(GAME.start(TowersSetup(seat_ids(2), rooms=rooms)), Random(1)).rooms
    assert len(drawn) == 10
    assert set(drawn) < {each.id for each in rooms}
    with pytest.raises(Refusal, match="twice"):
        GAME.start(TowersSetup(seat_ids(2), rooms=rooms[:1] * 2))


def test_x1_a_room_written_between_rounds_is_auctioned():
    tower = play(position([room()], writing=True, s1={"hand": (room(),)}, s2={"hand": ()}), Stop())
    tower = play(tower, Stop())
    assert GAME.waiting_for(tower).seats == ("s1", "s2")
    tower = play(tower, Write(Room("new", "New")), Stop(), Bid(2))
    assert tower.climbers["s2"].stamina == 8
    assert [each.title for each in tower.climbers["s2"].hand] == ["New"]


def test_x1_with_a_shuffle_a_new_room_goes_to_the_lowest_piece():
    tower = position([room()], step=Step.WRITE, s1={"floor": 1})
    tower = replace(tower, setup=replace(tower.setup, sharing="shuffle"), to_write=("s1",))
    hands = [each.hand for each in play(tower, Write(Room("new", "New"))).climbers.values()]
    assert hands == [(), (*SPARE, Room("new", "New"))]


@pytest.mark.parametrize("sharing", ["auction", "shuffle"])
def test_x1_two_rooms_each_may_be_written_and_the_game_still_ends(sharing):
    match = Match(GAME, TowersSetup(seat_ids(3), sharing=sharing, writing=True), 1)
    match.settle()
    while not match.over:
        seat, writing = match.waiting.seats[0], match.state.step is Step.WRITE
        match.play(seat, Write(room()) if writing else match.bot_move(seat, "sensible"))
        match.settle()
    assert len({record.room.id for record in match.view().records}) == 15 + 6


@pytest.mark.parametrize("field", [{"difficulty": 1}, {"difficulty": 8}, {"amount": 6}])
def test_t2_a_room_out_of_range_is_refused(field):
    with pytest.raises(Refusal, match="allowed is"):
        read_value({"id": "r", "title": "R"} | field, Room, "That room")


def test_x2_a_shuffle_is_free_and_shows_a_room_to_its_holder_alone():
    tower = sale(Room("hidden", "Hidden"), sharing="shuffle")
    assert [(len(each.hand), each.stamina) for each in tower.climbers.values()] == [(5, 10)] * 3
    viewers = ("s1", "s2", "s3", AUDIENCE, FACILITATOR)
    assert [seat for seat in viewers if "hidden" in repr(GAME.view(tower, seat))] == ["s1"]


def test_x3_the_highest_bidder_alone_pays_and_an_overbid_is_refused():
    view = GAME.view(play(sale(room()), Bid(1), Bid(4), Bid(3)), "s2")
    assert [piece.stamina for piece in view.pieces.values()] == [10, 6, 10]
    assert view.hand == (room(),)
    with pytest.raises(Refusal, match="X3"):
        play(sale(), Bid(11))


def test_x3_a_tie_is_drawn_among_the_highest():
    tower = play(sale(room()), Bid(2), Bid(1), Bid(2))
    assert {GAME.chance(tower, Random(seed)).buyer for seed in range(20)} == {"s1", "s3"}


def test_x3_the_boldest_rooms_are_sold_first():
    rooms = (Room("mild", "M", difficulty=5), Room("bold", "B", feature="toll", amount=4), room(7))
    assert sale(*rooms).auction.lots[:3] == ("bold", "room", "mild")


def test_x3_a_writer_cannot_bid_and_is_left_with_an_unwanted_room():
    tower = sale(room(7), writers={"room": "s2"})
    assert GAME.waiting_for(tower).seats == ("s1", "s3")
    assert play(tower, Bid(0), Bid(0)).auction.won("s2") == ("room",)


def test_x3_any_other_unwanted_room_goes_to_the_richest():
    tower = play(sale(), Bid(1), Bid(0), Bid(0), Bid(0), Bid(0), Bid(0))
    with pytest.raises(Refusal, match="X3"):
        play(tower, Tiebreak("s1"))
    assert len(play(tower, Tiebreak("s3")).auction.won("s3")) == 1


def test_x1_the_teacher_can_hide_a_room_written_between_rounds():
    match = Match(GAME, TowersSetup(seat_ids(2), sharing="shuffle", writing=True), 1)
    match.settle()
    while match.state.step is not Step.WRITE:
        seat = match.waiting.seats[0]
        match.play(seat, match.bot_move(seat, "sensible"))
        match.settle()
    match.play(match.waiting.seats[0], Write(Room("new", "Rude name", text="Rude words")))
    match.play_out()
    ending = GAME.result(match.state)
    for writing in list(writings(match)):
        reword(match, writing, "")
    assert "Rude" not in repr((match.log, match.state))
    assert GAME.result(match.state) == ending


@pytest.mark.parametrize("title", ["", "   "])
def test_x1_a_room_needs_a_name(title):
    with pytest.raises(Refusal, match="some words are needed"):
        read_value({"id": "a", "title": title}, Room, "That room")
