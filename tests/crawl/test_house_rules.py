"""Each house rule of Dungeon Crawl, against a figure worked out by hand."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from tablegames.crawl import GAME, CrawlSetup, Hero, Location, bots, dungeon
from tablegames.crawl.moves import Rest, Walk, Write
from tablegames.crawl.state import Tile
from tablegames.engine import Dice, Refusal, seat_ids
from tablegames.mechanics.auction import Bid
from tablegames.mechanics.manual import Adjust
from tests.crawl.positions import (
    CAVE,
    EAST,
    JUST_ENOUGH,
    ONE_SHORT,
    SPARES,
    begun,
    bid,
    cleared,
    facing,
    play,
)


def gold(crawl):
    return [player.gold for player in crawl.players.values()]


def test_c2_health_and_menace_are_the_purses():
    match = begun(health=20, health_kept=6, menace=7)
    with pytest.raises(Refusal, match="0 to 14 health"):
        match.play("s1", Bid(15))
    bid(match, 14, 0)
    assert [player.health for player in match.state.players.values()] == [6, 20]
    assert match.view().auction.purses == {"s1": 7, "s2": 7}


def test_c2_with_nothing_to_spare_every_card_is_drawn_for():
    crawl = begun(3, health=2, health_kept=5, menace=0).state
    assert crawl.round == 1
    assert {(player.health, len(player.hand)) for player in crawl.players.values()} == {(2, 4)}


@pytest.mark.parametrize(("players", "expected"), [(2, 11), (3, 8), (4, 5), (5, 5)])
def test_c2_first_gold(players, expected):
    crawl = begun(players, sharing="shuffle", first_gold=5, small_table_gold=3).state
    assert gold(crawl) == [expected] + [0] * (players - 1)


@pytest.mark.parametrize(("before", "after"), [(3, 9), (12, 14)])
def test_c5_x4_rests_and_heals_stop_at_the_tables_health(before, after):
    spring = replace(CAVE, feature="heal")
    rested = facing(health=14, rest=6).with_player("s1", health=before)
    healed = facing(spring, health=14, heal=6).with_player("s1", health=before)
    assert GAME.view(rested, "s1").rest_change == after - before
    assert play(rested, Rest()).players["s1"].health == after
    assert play(healed, EAST, JUST_ENOUGH).players["s1"].health == after


def test_x4_free_text_stops_at_the_tables_health():
    crawl = play(facing(replace(CAVE, text="Feast."), health=14), EAST, JUST_ENOUGH)
    with pytest.raises(Refusal, match="stops at 14"):
        play(crawl, Adjust("s1", "health", 4), Adjust("s1", "health", 1))


@pytest.mark.parametrize(("dice", "ways"), [(1, 0), (2, 21), (3, 196), (4, 1281)])
def test_c5_the_odds_shown_are_those_of_the_tables_dice(dice, ways):
    crawl = facing(dice=dice)
    odds, rolling = GAME.view(crawl, "s1").walks[0].odds, play(crawl, EAST)
    rolls = [play(rolling, Dice(faces)) for faces in product(range(1, 7), repeat=dice)]
    assert sum(bool(each.tiles[0].cleared_by) for each in rolls) == odds.ways == ways
    assert odds.chance == ways / len(rolls)
    assert len(GAME.chance(rolling, Random(1)).faces) == GAME.waiting_for(rolling).dice == dice


def test_c5_a_keepers_earnings_and_x4_a_toll():
    gate = replace(CAVE, feature="toll")
    crawl = facing(gate, keepers_share=150, gold_per_damage=2, toll=4).with_player("s1", gold=6)
    assert gold(play(crawl, EAST, JUST_ENOUGH)) == [6 - 4 + 5, 4 + 7, 0]
    assert gold(play(crawl, EAST, ONE_SHORT)) == [6 - 4, 4 + 6, 0]


@pytest.mark.parametrize("stride", [1, 2, 4])
def test_c5_stride(stride):
    crawl = replace(facing(stride=stride), tiles=cleared(*((x, 0) for x in range(1, 6))))
    reach = [route.square[0] for route in GAME.view(crawl, "s1").walks]
    assert reach == list(range(1, stride + 1))
    with pytest.raises(Refusal, match=f"{stride} square"):
        play(crawl, Walk(stride + 1, 0))


@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 5), (11, 9)])
def test_c3_a_map_fills_to_its_size_and_no_further(width, height):
    setup, tiles = CrawlSetup(seat_ids(2), map_width=width, map_height=height), ()
    while sites := dungeon.sites(setup, tiles, (0, 0)):
        tiles += cleared(*sites)
    columns, rows = map(set, zip(*(tile.square for tile in tiles), strict=True))
    assert (len(columns), len(rows), len(tiles)) == (width, height, width * height - 1)
    assert max(columns) + min(columns) in (0, 1)


@pytest.mark.parametrize(("round", "health"), [(2, 10), (3, 7), (5, 1)])
def test_c6_the_dark(round, health):
    crawl = facing(round=round, threat_step=3, dark_from=3, rest=0)
    assert play(crawl, Rest()).players["s1"].health == health


def test_c7_menace_counts_at_the_tables_rate():
    crawl = facing(hand=(), menace_per_gold=2).with_player("s3", menace=9, gold=1)
    assert play(crawl, Rest()).result.scores == {"s1": 7, "s2": 7, "s3": 5}


@pytest.mark.parametrize(("difficulty", "earned"), [(11, 0), (12, 7), (13, 7), (14, 0)])
def test_c8_applause(difficulty, earned):
    crawl = facing(replace(CAVE, difficulty=difficulty), applause=7, fair_from=10, fair_to=11)
    crawl = replace(crawl, writers={"cave": "s3"})
    assert gold(play(crawl, EAST, Dice((6, 6))))[2] == earned


@pytest.mark.parametrize("skills", [0, 11, 15])
def test_x1_ready_made_cards_are_fitted_to_the_budget(skills):
    crawl = begun(5, budgets=True, skill_budget=skills, gold_discount=2, locations_each=6).state
    levels = [(hero.might, hero.wits, hero.agility) for hero in crawl.heroes.values()]
    assert all(sum(each) == skills and 0 <= min(each) <= max(each) <= 5 for each in levels)
    due = {6: 4, 7: 5, 8: 6, 9: 7, 10: 8}
    assert all(card.gold == due.get(card.difficulty, 9) for card in crawl.locations.values())


def test_x1_a_written_location_keeps_to_the_tables_budget_and_limit():
    crawl = facing(players=2, active="s2", writing=True, writes_each=3)
    crawl = replace(crawl, setup=replace(crawl.setup, budgets=True, gold_discount=1))
    crawl = play(crawl.with_player("s1", written=3).with_player("s2", written=2), Rest())
    assert crawl.asked == ("s2",)
    with pytest.raises(Refusal, match="must be 8, not 5"):
        play(crawl, Write(CAVE))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"locations_each": 7}, "need 35, and there are only 32.*C1"),
        ({"map_width": 4, "map_height": 5}, "room for 19 locations.*20.*C3"),
        ({"map_width": 5, "map_height": 5, "writing": True}, "room for 24 locations.*30.*C3"),
        ({"fair_from": 10}, "10, is harder than the hardest, 9.*C8"),
    ],
)
def test_rules_that_cannot_go_together_are_refused(options, reason):
    with pytest.raises(Refusal, match=reason):
        begun(5, **options)


def test_the_players_own_locations_allow_more_each():
    own = (CAVE, *SPARES)
    assert len(begun(5, locations_each=7, locations=own).state.locations) == 35


def test_a_game_that_fills_its_map_ends():
    match = begun(4, map_width=3, map_height=3, locations_each=2, threat_step=0, health=30)
    match.play_out()
    assert (len(match.state.tiles), match.state.result.ending) == (8, "all_placed")


def test_the_bot_dares_a_location_only_when_the_dice_give_it_a_chance():
    def choice(dice):
        crawl = facing(Location("pit", "Pit", difficulty=14, damage=6, gold=4), dice=dice)
        return bots.sensible(replace(GAME.view(crawl, "s1"), unplaced=6), Random(1))

    assert (choice(2), choice(4)) == (Rest(), EAST)


def test_the_bot_places_whichever_location_pays_its_keeper_best():
    hand = (
        Location("rich", "Rich", difficulty=6, damage=1, gold=8),
        Location("cruel", "Cruel", difficulty=10, damage=5, gold=6),
    )

    def choice(**rules):
        crawl = play(facing(hand=hand, active="s3", **rules), Rest(), Bid(1), Bid(0))
        return bots.sensible(GAME.view(crawl, "s2"), Random(1)).card

    assert choice(keepers_share=200, gold_per_damage=0) == "rich"
    assert choice(keepers_share=0, gold_per_damage=5) == "cruel"


@pytest.mark.parametrize(("health", "offer"), [(10, 3), (30, 9)])
def test_the_bot_offers_more_health_for_a_hero_when_there_is_more(health, offer):
    strong, plain = Hero("a", "A", might=5, wits=4), Hero("b", "B")
    view = replace(begun(health=health).view("s1"), lot=strong, to_come=(plain,))
    assert bots.sensible(view, Random(1)) == Bid(offer)


def test_measures_and_scores_of_a_known_game():
    crawl = facing(hand=(), players=4).with_player("s4", out=True, gold=9)
    crawl = replace(crawl, turns=4, tiles=(*crawl.tiles, Tile((0, 1), CAVE, "s3", tries=2)))
    end = play(crawl, EAST, JUST_ENOUGH)
    assert {each.name: each.of(end) for each in (*GAME.measures, *GAME.endings)} == {
        "heroes_out": 1 / 4,
        "challenges": 3 / 4,
        "cleared": 1 / 2,
        "winning_gold": 5 + 3,
        "last_standing": 0,
        "all_placed": 1,
    }
    assert GAME.scores(end) == {"s1": 8, "s2": 5, "s3": 3, "s4": -1}
