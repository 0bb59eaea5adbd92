"""Every clause of Dungeon Crawl, on small hand-built dungeons."""

from random import Random

import pytest
from msgspec.structs import replace

from tablegames.crawl import GAME, HERO, LOCATION, Step, dungeon
from tablegames.crawl.moves import Pass, Place, Rest, Walk, Write
from tablegames.crawl.state import Tile
from tablegames.engine import AUDIENCE, FACILITATOR, Dice, Refusal
from tablegames.engine.values import read_value
from tablegames.mechanics.auction import Bid, ShowOfHands
from tablegames.mechanics.manual import Adjust, Applied
from tests.crawl.positions import (
    ANYONE,
    CAVE,
    EAST,
    JUST_ENOUGH,
    ONE_SHORT,
    SPARES,
    USUAL,
    begun,
    bid,
    cleared,
    facing,
    play,
)


def test_x1_own_cards_are_used_and_topped_up():
    crawl = begun(3, heroes=(ANYONE,), locations=SPARES).state
    assert (len(crawl.heroes), len(crawl.locations)) == (3, 12)
    assert {"anyone", "spare-0", "spare-1"} <= {*crawl.heroes, *crawl.locations}


def test_x1_the_ready_made_sets_fill_the_largest_table_on_budget():
    assert len(HERO.ready_made()) >= 10
    crawl = begun(5, budgets=True, locations_each=6).state
    assert [hero.might + hero.wits + hero.agility for hero in crawl.heroes.values()] == [8] * 5
    assert [card.difficulty - card.gold for card in crawl.locations.values()] == [5] * 30


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ({"heroes": (ANYONE,)}, "total 8, not 7"),
        ({"locations": (CAVE,)}, "must be 4, not 5"),
        ({"locations": (CAVE, CAVE)}, "twice"),
    ],
)
def test_x1_cards_off_budget_or_repeated_are_refused(cards, reason):
    with pytest.raises(Refusal, match=f"{reason}.*X1"):
        begun(budgets=True, **cards)


def test_x1_a_location_written_between_rounds_is_checked_then_auctioned():
    crawl = play(facing(players=2, active="s2", writing=True), Rest())
    with pytest.raises(Refusal, match="X4"):
        play(crawl, Write(replace(CAVE, feature="toll", text="Sing.")))
    crawl = play(crawl, Write(replace(CAVE, title="New")), Pass(), Bid(1), Bid(2))
    assert (crawl.players["s2"].hand[-1].title, crawl.players["s2"].menace) == ("New", 13)
    assert (crawl.round, list(crawl.writers.values())) == (2, ["s1"])


def test_x1_with_a_shuffle_writers_keep_their_cards_and_stop_at_two():
    crawl = facing(players=2, active="s2", writing=True, sharing="shuffle")
    crawl = play(crawl.with_player("s1", written=2), Rest())
    assert crawl.asked == ("s2",)
    assert len(play(crawl, Write(CAVE)).players["s2"].hand) == 3


@pytest.mark.parametrize("sharing", ["auction", "shuffle"])
def test_x1_a_game_in_which_nobody_writes_still_ends(sharing):
    match = begun(3, writing=True, sharing=sharing)
    match.play_out()
    assert any(entry.move == Pass() for entry in match.log)


def test_x2_a_shuffle_is_free_and_keeps_hands_secret():
    match = begun(3, sharing="shuffle")
    assert {(len(p.hand), p.health, p.menace) for p in match.state.players.values()} == {
        (4, 10, 15)
    }
    hidden = match.state.players["s2"].hand[0].title
    assert repr(hidden) in repr(match.view("s2"))
    assert repr(hidden) not in repr(match.view("s1")) + repr(match.view(AUDIENCE))


def test_x3_only_the_highest_bidder_pays_and_then_bids_no_more():
    match = begun(3)
    lot = match.view().lot
    bid(match, 2, 4, 3)
    assert [player.health for player in match.state.players.values()] == [10, 6, 10]
    assert (match.state.players["s2"].hero, match.waiting.seats) == (lot, ("s1", "s3"))


def test_x3_a_tie_is_drawn_among_the_highest():
    match = begun(3)
    match.play(FACILITATOR, ShowOfHands({"s1": 2, "s2": 1, "s3": 2}))
    assert match.waiting.chance
    assert {GAME.chance(match.state, Random(seed)).buyer for seed in range(20)} == {"s1", "s3"}


def test_x4_heal_restores_three_health_up_to_the_most():
    spring = facing(replace(CAVE, feature="heal"))
    for before, after in ((4, 7), (9, 10)):
        crawl = play(spring.with_player("s1", health=before), EAST, JUST_ENOUGH)
        assert crawl.players["s1"].health == after


@pytest.mark.parametrize(("purse", "left", "takings"), [(4, 3, 4), (0, 0, 3)])
def test_x4_a_toll_is_paid_by_those_who_can(purse, left, takings):
    gate = facing(replace(CAVE, feature="toll")).with_player("s1", gold=purse)
    crawl = play(gate, EAST, ONE_SHORT)
    assert (crawl.players["s1"].gold, crawl.players["s2"].gold) == (left, takings)


def test_x4_a_cleared_shortcut_is_one_step_from_the_entrance():
    tiles = cleared((1, 0), (2, 0), (3, 0)) + cleared(
        (4, 0), card=replace(CAVE, feature="shortcut")
    )
    assert dungeon.walks(USUAL, tiles, (0, 0))[4, 0] == ((0, 0), (4, 0))
    assert dungeon.walks(USUAL, tiles, (4, 0))[0, 0] == ((4, 0), (0, 0))


@pytest.mark.parametrize(("feature", "lands"), [("collapse", (0, 0)), ("none", (2, 0))])
def test_x4_a_collapse_sends_a_failure_to_the_entrance(feature, lands):
    tiles = (*cleared((1, 0), (2, 0)), Tile((3, 0), replace(CAVE, feature=feature), "s2"))
    assert play(replace(facing(), tiles=tiles), Walk(3, 0), ONE_SHORT).players["s1"].square == lands


def test_x4_free_text_is_applied_by_hand_within_range():
    crawl = play(facing(replace(CAVE, text="A rival trips.")), EAST, JUST_ENOUGH)
    for wrong in (Adjust("s2", "health", 1), Adjust("s2", "gold", -9), Adjust("s2", "out", 1)):
        with pytest.raises(Refusal, match="X4"):
            play(crawl, wrong)
    crawl = play(crawl, Adjust("s2", "health", -10), Applied())
    assert (crawl.standing, crawl.active) == (("s1", "s3"), "s3")


@pytest.mark.parametrize(
    ("kind", "field", "least", "most"),
    [
        *((HERO, skill, 0, 5) for skill in ("might", "wits", "agility")),
        (LOCATION, "difficulty", 6, 14),
        (LOCATION, "damage", 1, 6),
        (LOCATION, "gold", 0, 9),
    ],
)
def test_c1_numbers_stay_in_range(kind, field, least, most):
    def read(number):
        return read_value({"id": "a", "title": "A", field: number}, kind.card, "That card")

    assert [getattr(read(number), field) for number in (least, most)] == [least, most]
    for number in (least - 1, most + 1):
        with pytest.raises(Refusal, match=field):
            read(number)


def test_c2_heroes_cost_health_leaving_one_and_locations_cost_menace():
    match = begun()
    with pytest.raises(Refusal, match="0 to 9 health"):
        match.play("s1", Bid(10))
    bid(match, 9, 0)
    bid(match, 15, 0)
    player = match.state.players["s1"]
    assert (player.health, player.menace, len(player.hand)) == (1, 0, 1)
    assert match.waiting.seats == ("s2",)


@pytest.mark.parametrize(("players", "gold"), [(2, 2), (3, 1), (4, 0), (5, 0)])
def test_c2_c3_heroes_start_on_the_entrance_the_first_with_some_gold(players, gold):
    everyone = begun(players, sharing="shuffle").state.players.values()
    assert [player.gold for player in everyone] == [gold] + [0] * (players - 1)
    assert {player.square for player in everyone} == {(0, 0)}


@pytest.mark.parametrize("way", [1, -1])
def test_c3_the_map_is_nine_wide_and_seven_high(way):
    blocked = (Tile((4 * way, 2 * way), CAVE, "s2"),)
    assert dungeon.sites(USUAL, blocked, (4 * way, 3 * way)) == ((3 * way, 3 * way),)


def test_c4_opponents_bid_to_place_within_the_heros_reach():
    crawl = play(facing(), Rest())
    assert GAME.waiting_for(crawl).seats == ("s1", "s3")
    crawl = play(crawl, Bid(1), Bid(3))
    assert (crawl.asked, crawl.players["s1"].menace, crawl.players["s3"].menace) == (
        ("s3",),
        15,
        12,
    )
    assert GAME.view(crawl, "s3").sites == ((-1, 0), (0, -1), (0, 1))
    for wrong in (Place("spare-0", 2, 0), Place("spare-0", 1, 0), Place("cave", 0, 1)):
        with pytest.raises(Refusal, match="C4"):
            play(crawl, wrong)
    crawl = play(crawl, Place("spare-0", 0, 1))
    assert (crawl.tiles[-1], crawl.asked) == (Tile((0, 1), SPARES[0], "s3"), ("s2",))


def test_c4_round_a_walled_in_hero_any_square_beside_the_map_will_do():
    walls = tuple(Tile(square, CAVE, "s2") for square in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    ring = {(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x) + abs(y) == 2}
    assert set(dungeon.sites(USUAL, walls, (0, 0))) == ring


@pytest.mark.parametrize("holder", ["s2", "s3"])
def test_c4_the_only_holder_places_without_bidding_even_on_their_own_turn(holder):
    crawl = play(facing(hand=()).with_player(holder, hand=SPARES), Rest())
    assert (crawl.active, crawl.step, crawl.asked) == ("s2", Step.PLACE, (holder,))


def test_c5_a_walk_is_three_squares_and_stops_at_an_uncleared_location():
    tiles = (*cleared((1, 0), (2, 0), (3, 0), (4, 0), (0, 2)), Tile((0, 1), CAVE, "s2"))
    crawl = replace(facing(), tiles=tiles)
    routes = {route.square: route.odds for route in GAME.view(crawl, "s1").walks}
    assert set(routes) == {(1, 0), (2, 0), (3, 0), (0, 1)}
    assert (routes[0, 1].need, routes[0, 1].ways, routes[1, 0]) == (7, 21, None)
    with pytest.raises(Refusal, match="C5"):
        play(crawl, Walk(0, 2))


@pytest.mark.parametrize(
    ("dice", "keeper", "hero", "cut"),
    [
        (JUST_ENOUGH, "s2", (5, 10, (1, 0)), 2),
        (ONE_SHORT, "s2", (0, 7, (0, 0)), 3),
        (ONE_SHORT, "s1", (0, 7, (0, 0)), 0),
    ],
)
def test_c5_a_challenge_pays_or_hurts_and_a_rival_keeper_earns(dice, keeper, hero, cut):
    crawl = play(facing(keeper=keeper), EAST)
    assert GAME.waiting_for(crawl).dice == 2
    first, second, _ = play(crawl, dice).players.values()
    assert ((first.gold, first.health, first.square), second.gold) == (hero, cut)


@pytest.mark.parametrize(("before", "after"), [(5, 7), (9, 10)])
def test_c5_resting_restores_two_health(before, after):
    assert play(facing().with_player("s1", health=before), Rest()).players["s1"].health == after


@pytest.mark.parametrize(
    ("round", "moves", "health"),
    [(2, [Rest()], 8), (3, [Rest()], 6), (3, [EAST, ONE_SHORT], 3), (3, [EAST, JUST_ENOUGH], 10)],
)
def test_c6_the_dark_rises_and_spares_only_a_hero_who_clears(round, moves, health):
    assert play(facing(round=round), *moves).players["s1"].health == health


def test_c6_a_player_who_is_out_has_no_turns_but_still_bids():
    crawl = play(facing().with_player("s1", health=3), EAST, ONE_SHORT)
    assert (crawl.standing, GAME.waiting_for(crawl).seats) == (("s2", "s3"), ("s1", "s3"))
    assert play(facing(active="s3").with_player("s1", out=True), Rest()).active == "s2"


def test_c7_the_last_player_standing_wins_however_poor():
    crawl = play(facing(players=2).with_player("s1", health=1, gold=50), EAST, ONE_SHORT)
    assert (crawl.result.ending, crawl.result.winners) == ("last_standing", ("s2",))


@pytest.mark.parametrize(
    ("third", "winners"),
    [
        ({"gold": 1, "health": 1}, ("s3",)),
        ({"gold": 1, "menace": 11, "health": 9}, ("s1", "s2")),
        ({"gold": 1, "menace": 8}, ("s1", "s2", "s3")),
        ({"gold": 50, "out": True}, ("s1", "s2")),
    ],
)
def test_c7_otherwise_gold_with_menace_wins_then_health(third, winners):
    outcome = play(facing(hand=()).with_player("s3", **third), Rest()).result
    assert (outcome.ending, outcome.winners) == ("all_placed", winners)


@pytest.mark.parametrize(("difficulty", "gold"), [(6, 0), (7, 2), (11, 2), (12, 0)])
def test_c8_a_fair_fight_earns_its_writer_applause(difficulty, gold):
    crawl = replace(facing(replace(CAVE, difficulty=difficulty)), writers={"cave": "s3"})
    assert play(crawl, EAST, Dice((6, 6))).players["s3"].gold == gold
    assert play(crawl, EAST, Dice((1, 1))).players["s3"].gold == 0


def test_the_cards_deeds_account_for_all_the_gold():
    match = begun(4)
    match.play_out()
    deeds, crawl = match.view().deeds, match.state
    tolls = sum(tile.tries for tile in crawl.tiles if tile.card.feature == "toll")
    extra = sum(deed.gold for deed in deeds) - sum(p.gold for p in crawl.players.values())
    assert len(deeds) == 20
    assert 0 <= extra <= tolls
