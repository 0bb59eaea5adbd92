"""What Dungeon Crawl and Towers both do at a table, without a browser."""

import re

import pytest
from markupsafe import Markup
from msgspec.structs import replace

from tablegames.crawl import Hero, Location
from tablegames.crawl.moves import Walk
from tablegames.engine import AUDIENCE, Refusal
from tablegames.games import GAMES
from tablegames.mechanics.auction import Bid
from tablegames.mechanics.manual import Adjust, Applied
from tablegames.storage.saves import read_save, write_save
from tablegames.storage.seats import seats_named
from tablegames.towers import Room
from tablegames.towers.moves import Go, Stop
from tablegames_widgets import site
from tablegames_widgets.boards import Scene
from tablegames_widgets.cards.maker_screen import MakerScreen
from tablegames_widgets.pages.options import start_table
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.registry import BOARDS
from tests.browser.driving import lay_table
from tests.widgets.phones import Phone

WORDY = {
    "crawl": {"locations": tuple(Location(f"c{n}", "Moat", text="Sing.") for n in range(12))},
    "towers": {"rooms": tuple(Room(f"c{n}", "Moat", text="Sing.") for n in range(15))},
}


def against_bots(game, names=("Ada", "Bot", "Cog"), **options):
    table = lay_table(game, names, **options)
    table.reseat((table.seats[0], *(replace(seat, bot="sensible") for seat in table.seats[1:])))
    return table


def words(table, part="table", seat=AUDIENCE):
    return BOARDS[table.game.name].draw(part, Scene.at(table, seat)).striptags()


def play_until(table, reached):
    """The people at the table play as the sensible bot would."""
    while not reached(table.match.view()):
        seat = table.waiting.seats[0]
        table.play(seat, table.match.bot_move(seat, "sensible"), table.at)


@pytest.mark.parametrize(("game", "passing"), [("crawl", "pass"), ("towers", "stop")])
def test_x1_pass_leaves_behind_the_card_on_its_form(game, passing):
    table = lay_table(game, ("Ada", "Ben"), sharing="shuffle", writing=True)
    play_until(table, lambda view: view.step == "write")
    form = {"at": table.at, "by": "s1", "type": passing, "card": {"id": "written", "title": ""}}
    with pytest.raises(Refusal):
        PanelScreen(table).act("play", form | {"misspelt": 1})
    PanelScreen(table).act("play", form)
    assert table.match.waiting.seats == ("s2",)


@pytest.mark.parametrize(
    ("game", "kind", "card"), [("crawl", "location", Location), ("towers", "room", Room)]
)
def test_x1_play_again_takes_the_cards_as_they_now_are(game, kind, card):
    library = site.library()
    ada = library.owner_named("Ada").id
    vetoed, deleted, edited = (library.add(kind, card("x", "Rude"), maker=ada) for _ in range(3))
    cards = (vetoed.card, deleted.card, edited.card, card("far", "From a save"))
    writers = {each.id: "s1" for each in cards}
    table = against_bots(game, ("Ada", "Bot"), writers=writers, **{f"{kind}s": cards})
    play_until(table, lambda view: view.result)
    library.veto(vetoed.id)
    library.delete(deleted.id)
    library.edit(edited.id, card("x", "Polite"))
    setup = site.tables().play_again(table).match.setup
    assert [each.title for each in getattr(setup, f"{kind}s")] == ["Polite", "From a save"]


@pytest.mark.parametrize(("game", "counter"), [("crawl", "menace"), ("towers", "stamina")])
def test_x4_a_bots_free_text_waits_for_a_person(game, counter):
    table = against_bots(game, sharing="shuffle", **WORDY[game])
    play_until(table, lambda view: view.result or (view.step == "manual" and view.active != "s1"))
    bot, panel = table.match.view().active, PanelScreen(table).render()
    assert all(part in panel for part in ("Sing.", "is a bot", "Done: carry on"))
    assert f'data-by="{bot}"' not in panel

    ada = Phone(site.classrooms().around(table).register.code, "Ada")
    assert all(part in ada.page for part in ("Your go", "Sing.", "Done: carry on"))
    assert ada.play(Adjust(bot, counter, 1)) is None
    resumed = site.tables().resume(read_save(write_save(table.save()), GAMES))
    assert resumed.match.state == table.match.state
    position = table.match.position
    assert ada.play(Applied()) is None
    assert table.match.log[position].seat == bot


@pytest.mark.parametrize("game", WORDY)
def test_x4_bots_alone_pass_over_free_text_and_such_a_log_replays_beside_people(game):
    table = against_bots(game, **WORDY[game])
    people = table.seats
    table.reseat(tuple(replace(seat, bot="sensible") for seat in people))
    assert table.match.over
    assert any(entry.move == Applied() and entry.seat != "s1" for entry in table.match.log)
    saved = write_save(type(table.save())(table.match, people))
    assert read_save(saved, GAMES).match.state == table.match.state


@pytest.mark.parametrize("game", WORDY)
def test_x4_nobody_ends_another_persons_free_text(game):
    table = lay_table(game, ("Ada", "Ben"), sharing="shuffle", **WORDY[game])
    play_until(table, lambda view: view.step == "manual")
    (rival,) = {"s1", "s2"} - {table.match.view().active}
    with pytest.raises(Refusal):
        table.play(rival, Applied(), table.at)


def sell(table, **bids):
    for seat, amount in bids.items():
        table.play(seat, Bid(amount), table.at)


def test_x3_the_last_contested_hero_and_location_are_announced():
    table = lay_table("crawl", ("Ada", "Ben"), locations_each=2)
    hero = table.match.view().lot.title
    sell(table, s1=3, s2=1)
    for page in (words(table), words(table, "phone", "s2")):
        assert f"{hero} went to Ada for 3 health. ★ Ada 3 Ben 1 Then Ben took" in page
    sell(table, s1=2, s2=0)
    location = table.match.view().lot.title
    sell(table, s1=4, s2=0)
    assert f"Ada takes “{location}” for 4 menace" in words(table)


def test_x3_the_last_contested_room_is_announced():
    table = lay_table("towers", ("Ada", "Ben"))
    for _ in range(4):
        sell(table, s1=1, s2=0)
    view = table.match.view()
    sell(table, s1=3, s2=2)
    for page in (words(table), words(table, "facilitator"), words(table, "phone", "s2")):
        assert f"Ada takes {view.lots[view.auction.lot].title} for 3 stamina" in page


def test_x3_a_barred_bidder_has_sealed_nothing_and_an_unbid_room_is_no_tie():
    rooms = (Room("mine", "Mine", difficulty=7), *(Room(f"r{n}", "Plain") for n in range(14)))
    table = lay_table("towers", ("Ada", "Ben", "Cy"), rooms=rooms, writers={"mine": "s1"})
    assert "Ada 10 0 of 5 Wrote it" in words(table)
    sell(table, s2=0, s3=0)
    assert "Mine went to Ada for nothing, since nobody bid." in words(table)
    sell(table, s1=10, s2=0, s3=0)
    assert "Ada 0 2 of 5 Cannot bid" in words(table)
    assert "Sealed" not in words(table)


def test_a_heros_roll_is_still_told_after_the_bots_turns():
    table = against_bots("crawl")
    play_until(table, lambda view: view.step == "locations")
    sell(table, s1=15)  # With no menace left, she is never asked to bid for placing.
    play_until(table, lambda view: view.step == "walk")
    table.play("s1", Walk(*table.match.view().tiles[-1].square), table.at)
    for page in (words(table), words(table, "phone", "s1")):
        assert re.search(r"Ada rolls \d+ and .* Latest: (Bot|Cog) ", page)


def test_a_climbers_roll_is_still_told_after_the_bots_turns():
    hard = tuple(Room(f"r{n}", "Cliff", difficulty=7) for n in range(15))
    table = against_bots("towers", sharing="shuffle", rooms=hard)
    play_until(table, lambda view: view.step == "move")
    way = table.match.view().ways[0]
    table.play("s1", Go(way.column, way.floor), table.at)
    if table.match.view().step == "move":
        table.play("s1", Stop(), table.at)
    for page in (words(table), words(table, "phone", "s1")):
        assert re.search(r"Earlier: .*Ada rolls \d and", page)


def test_x1_budgets_mark_every_card_that_breaks_them_and_leave_those_out():
    giant, weed = Hero("x", "Giant", might=5, wits=5, agility=5), Hero("x", "Weed", might=0)
    site.library().add_all("hero", [giant, weed, Hero("x", "Fair")])
    site.library().add("location", Location("x", "Mint", difficulty=6, gold=9))
    screen = SetupScreen(BOARDS["crawl"])
    assert "Off budget" not in screen.render()
    screen.do_revise({}, {"budgets": True})
    marks = re.findall(
        r"(\w+) ✕ Off budget: [^.]* (\d+, not \d+)", Markup(screen.render()).striptags()
    )
    assert sorted(marks) == [("Giant", "8, not 15"), ("Mint", "1, not 9"), ("Weed", "8, not 5")]
    setup = start_table(screen.board, seats_named("ABC"), {"budgets": True}, False).match.setup
    assert ([hero.title for hero in setup.heroes], setup.locations) == (["Fair"], ())
    with pytest.raises(Refusal, match=r"Giant.*Weed"):
        lay_table("crawl", budgets=True, heroes=(giant, replace(weed, id="y")))


@pytest.mark.parametrize(("kind", "number"), [("hero", "might"), ("location", "gold")])
def test_x1_the_maker_says_when_a_card_is_off_budget(kind, number):
    maker = MakerScreen(kind)
    assert "Off budget" not in maker.render()
    maker.do_revise(maker.draft.id, {number: "5"})
    assert "Off budget" in maker.render()


@pytest.mark.parametrize("game", WORDY)
def test_the_winner_is_named_in_separate_words(game):
    table = against_bots(game, ("Ada", "Bot"))
    play_until(table, lambda view: view.result)
    assert re.search(r"(Ada|Bot) wins!", words(table))


def test_x1_set_up_follows_the_tables_budget():
    giant = Hero("x", "Giant", might=5, wits=5, agility=5)
    site.library().add_all("hero", [giant, Hero("x", "Fair")])
    options = {"budgets": True, "skill_budget": 15}
    setup = start_table(BOARDS["crawl"], seats_named("ABC"), options, False).match.setup
    assert [hero.title for hero in setup.heroes] == ["Giant"]
