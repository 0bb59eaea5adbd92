"""Dungeon Crawl's board, drawn without a browser."""

import json
import re
from html import unescape

from markupsafe import Markup

from tablegames.crawl import GAME, Hero, Location
from tablegames.crawl.moves import Place, Walk
from tablegames.engine import AUDIENCE, Match
from tablegames_widgets.boards import Scene
from tablegames_widgets.crawl import BOARD
from tablegames_widgets.crawl.choices import Choices
from tablegames_widgets.crawl.plan import plan_of
from tests.browser.driving import lay_table


def table_for(names=("Ada", "Ben", "Cy"), **options):
    return lay_table("crawl", names, **options)


def play_until(table, reached):
    """Each seat makes the first move that its own screen offers, short of writing a card."""
    table.refresh()
    while not reached(table.match.view()):
        seat = table.match.waiting.seats[0]
        move = next(
            move for move in offered(table, seat) if move["type"] not in ("write", "adjust")
        )
        table.play(seat, GAME.read_move(move), table.at)


def drawn(table, part, seat=AUDIENCE):
    return BOARD.draw(part, Scene.at(table, seat))


def offered(table, seat, part="seat"):
    found = re.findall(r'data-action="play" data-fields="([^"]*)"', drawn(table, part, seat))
    return [json.loads(unescape(fields)) for fields in found]


def squares(moves):
    return {(move["x"], move["y"]) for move in moves if "x" in move}


def test_the_first_location_may_go_on_any_side_of_the_entrance():
    table = table_for(sharing="shuffle")
    play_until(table, lambda view: view.step == "place")
    (placer,) = table.match.waiting.seats
    assert squares(offered(table, placer)) == {(0, -1), (-1, 0), (1, 0), (0, 1)}
    assert offered(table, "s1") == []


def test_a_placed_location_has_a_door_and_is_lit_with_its_odds_and_no_hand_over():
    table = table_for(sharing="shuffle")
    play_until(table, lambda view: view.step == "place")
    (placer,) = table.match.waiting.seats
    card = table.match.view(placer).hand[0].card
    table.play(placer, Place(card.id, -1, 0), table.at)

    view = table.match.view()
    room, entrance = plan_of(view).cells
    assert (room.column, room.doors, room.bearing) == (1, ("east",), "1 west")
    assert (entrance.column, entrance.heroes) == (2, ("s1", "s2", "s3"))
    need = card.difficulty - getattr(view.players["s1"].hero, card.skill)
    ways = sum(a + b >= need for a in range(1, 7) for b in range(1, 7))
    assert f"{ways / 36:.0%} chance" in drawn(table, "public")
    assert squares(offered(table, AUDIENCE, "public")) == {(-1, 0)}
    shown = re.findall(r"art/crawl/([\w-]+)\.svg", drawn(table, "table"))
    assert shown == [card.id, *(player.hero.id for player in view.players.values())]


def test_a_dealt_hand_is_drawn_for_its_holder_alone():
    table = table_for(sharing="shuffle")
    title = table.match.view("s2").hand[0].card.title
    assert title in unescape(drawn(table, "seat", "s2"))
    for part, seat in (("table", AUDIENCE), ("public", AUDIENCE), ("phone", "s3"), ("seat", "s3")):
        assert title not in unescape(drawn(table, part, seat))


def test_free_text_is_shown_as_text_with_the_manual_moves():
    cards = [Location(f"own-{n}", f"Moat {n}", text="<b>Swap gold") for n in range(6)]
    table = table_for(locations=cards, locations_each=2)
    play_until(table, lambda view: view.step == "manual")
    assert "&lt;b&gt;Swap gold" in drawn(table, "table")
    assert {move["type"] for move in offered(table, AUDIENCE, "public")} == {"adjust", "applied"}


def test_the_end_names_the_winners_and_prices_every_card():
    table = table_for()
    rehearsal = Match(GAME, table.match.setup, table.match.seed)
    rehearsal.play_out("random")
    for entry in rehearsal.log:
        if not entry.automatic:
            table.play(entry.seat, entry.move, table.at)

    view = table.match.view()
    (outcome,) = BOARD.outcomes(Scene.at(table, AUDIENCE))
    assert {part.seat for part in outcome.parts if part.result == "won"} == {*view.result.winners}
    page = unescape(drawn(table, "phone", "s1"))
    assert view.deeds
    assert all(deed.card.title in page and deed.words in page for deed in view.deeds)


def test_x2_a_hand_that_was_bought_in_the_open_is_placed_in_the_open():
    table = table_for()
    play_until(table, lambda view: view.step == "place" and len(view.tiles) == 3)
    (placer,) = table.match.waiting.seats
    assert Choices(Scene.at(table, AUDIENCE)).hand == table.match.view(placer).hand
    assert offered(table, AUDIENCE, "public") == offered(table, placer)


def test_x2_a_dealt_hand_is_placed_behind_the_hand_over_page():
    table = table_for(sharing="shuffle")
    play_until(table, lambda view: view.step == "place")
    assert not drawn(table, "public").strip()


def test_x4_a_toll_is_told_with_the_roll_that_it_paid_for():
    tolls = tuple(Location(f"t{number}", "Gate", feature="toll") for number in range(8))
    table = table_for(("Ada", "Ben"), sharing="shuffle", locations=tolls)
    play_until(table, lambda view: view.step == "walk")
    table.play("s1", Walk(*table.match.view().tiles[0].square), table.at)
    assert "pays a toll of 1 gold" in drawn(table, "table")


def test_a_roll_is_still_told_after_the_only_rival_has_placed():
    table = table_for(("Ada", "Ben"), sharing="shuffle")
    play_until(table, lambda view: view.step == "walk")
    table.play("s1", Walk(*table.match.view().tiles[0].square), table.at)
    play_until(table, lambda view: view.step == "walk")
    news = drawn(table, "table").striptags()
    assert re.search(r"Ada rolls \d+ and .* Ada places", news)
    assert "Ben places" not in news


def test_a_lot_says_what_its_feature_does_at_this_table():
    cards = [Location(f"own-{n}", "Spring", feature="heal") for n in range(12)]
    table = table_for(locations=cards, heal=7)
    play_until(table, lambda view: view.step == "locations")
    page = drawn(table, "table")
    assert re.findall(r"gets back (\d+)", Markup(page).striptags()) == ["7", "7"]
    assert "house-mark" in page


def test_a_near_thing_is_not_shown_as_certain():
    heroes = [Hero(f"own-{n}", "Plain", might=3) for n in range(3)]
    cards = [Location(f"own-{n}", "Step", difficulty=8) for n in range(12)]
    table = table_for(heroes=heroes, locations=cards, dice=4, sharing="shuffle")
    assert "&gt;99%" in drawn(table, "seat", "s2")
