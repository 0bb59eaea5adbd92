"""Collections through set-up and whole games."""

import re

import pytest
from msgspec.structs import replace

from tablegames.dubious import GAME, collection
from tablegames.dubious.cards import DubiousCard
from tablegames.dubious.moves import Punish, Take
from tablegames.dubious.state import DubiousSetup, Step
from tablegames.engine import Match, Refusal
from tablegames.games import GAMES
from tablegames.storage.saves import Save
from tablegames.storage.seats import Seat, seats_named
from tablegames.storage.store import Store
from tablegames.storage.tables import Tables
from tablegames_widgets import site
from tablegames_widgets.classroom.game_step import GameStep
from tablegames_widgets.pages.options import start_table
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.registry import BOARDS
from tests.widgets.phones import Phone

BOARD = BOARDS["dubious"]


def start(*names, **options):
    return start_table(BOARD, seats_named(names), options, real_dice=False)


def owners_at(table):
    library = site.library()
    return {each.seat: library.owner(each.owner) for each in table.match.setup.entrants}


def finish(table):
    while not table.match.over:
        seat = table.match.waiting.seats[0]
        table.play(seat, table.match.bot_move(seat, GAME.best_bot), table.at)


def test_named_people_have_collections_and_the_rest_are_guests():
    asha = site.library().add_owner("Asha")
    seats = (*seats_named(["asha", "Ben", ""]), Seat("s4", "Robbie", "random"))
    owners = owners_at(start_table(BOARD, seats, {}, real_dice=False))
    assert (owners.pop("s1"), owners.pop("s2").name, owners) == (asha, "Ben", {})


def test_house_rules_reach_the_table_and_refused_ones_leave_no_new_collection():
    with pytest.raises(Refusal, match="without playing"):
        start("Ada", "Ben", vp_to_win=2, starting_vp=2)
    assert not site.library().owners()
    assert start("Ada", "Ben", vp_to_win=2).match.setup.friendly
    setup = start("Ada", "Ben", vp_to_win=2, for_keeps=True).match.setup
    assert (setup.vp_to_win, setup.friendly) == (2, False)


def test_two_pupils_with_one_name_never_share():
    first, second = owners_at(start("Sam", "Sam")).values()
    assert first.id != second.id
    assert owners_at(start("Sam", "Sam")) == {}
    page = SetupScreen(BOARD)
    page.act("revise", {"names": {"s1": "Sam"}})
    assert "Which one?" in page.render()
    assert owners_at(start("Sam", "Sam", collections={"s2": first.id})) == {"s2": first}
    with pytest.raises(Refusal, match="same collection"):
        start("Sam", "Sam", collections={"s1": first.id, "s2": first.id})


def test_d6_the_trophy_is_an_unvetoed_prototype():
    library = site.library()
    cup = library.add("dubious", DubiousCard("x", "<b>Cup"))
    assert "&lt;b&gt;Cup" in SetupScreen(BOARD).render()
    assert start("", "", trophy=cup.id).match.setup.trophy == cup.card
    library.veto(cup.id)
    assert "&lt;b&gt;Cup" not in SetupScreen(BOARD).render()
    with pytest.raises(Refusal, match="vetoed"):
        start("Asha", "Ben", trophy=cup.id)
    assert library.owners() == []


def test_the_class_page_gives_each_pupil_their_own_collection():
    asha, other = site.library().add_owner("Asha"), site.library().add_owner("Benjamin")
    classroom = site.classrooms().start("9B")
    classroom.enrol(["Asha", "Ben", *(f"Pupil {letter}" for letter in "CDEFGH")])
    step = GameStep(classroom)
    step.do_game("dubious")
    assert f"Collection of {asha.label}" in step.render()
    ben = next(pupil for pupil in classroom.register.pupils if pupil.name == "Ben")
    step.do_start(mix=True, options={"collections": {ben.id: other.id}})
    for pupil in classroom.register.pupils:
        owner = owners_at(site.tables().open(pupil.table))[pupil.seat]
        assert owner.name == pupil.name.replace("Ben", "Benjamin")
    assert len(site.library().owners()) == 8


def test_a_refused_set_up_leaves_no_new_collection():
    with pytest.raises(Refusal, match="2 to 5"):
        start("Asha")
    classroom = site.classrooms().start("9B")
    classroom.enrol([f"Pupil {letter}" for letter in "ABCDEFGH"])
    step = GameStep(classroom)
    step.do_game("dubious")
    with pytest.raises(Refusal, match="Pupil H has been deleted"):
        step.do_start(options={"collections": {classroom.register.pupils[-1].id: "gone"}})
    assert site.library().owners() == []


def test_play_again_keeps_a_trophy_that_a_guest_won_unless_it_has_been_rewritten():
    library = site.library()
    cup = library.add("dubious", DubiousCard("x", "Cup"))
    setup = start("", "", trophy=cup.id).match.setup
    assert collection.renew(library.store, setup).trophy == cup.card
    library.edit(cup.id, DubiousCard("x", "Rude"))
    assert collection.renew(library.store, setup).trophy.title == "Golden Spork"


def test_play_again_takes_the_collections_as_they_are_and_no_unread_trophy():
    library = site.library()
    asha = library.add_owner("Asha")
    cup, _ = (library.add("dubious", DubiousCard("x", t), maker=asha.id) for t in ("Cup", "Mug"))
    table = start("Asha", "Ben", trophy=cup.id)
    finish(table)
    setup = site.tables().play_again(table).match.setup
    cards = {each.seat: [signed.card for signed in each.cards] for each in setup.entrants}
    assert cup.card in cards[GAME.result(table.match.state).winner]
    assert sorted(map(len, cards.values())) == [5, 6]
    assert setup.trophy.title == "Golden Spork"


@pytest.mark.parametrize("choice", ["new", "guest"])
def test_undo_is_disabled_once_the_collections_have_changed(choice):
    classroom = site.classrooms().start("9B")
    phones = [Phone(classroom.register.code, name) for name in ("Asha", "Ben")]
    step = GameStep(classroom)
    step.do_game("dubious")
    step.do_start(options={"collections": {phone.pupil.id: choice for phone in phones}})
    table = site.tables().open(phones[0].pupil.table)
    finish(table)
    judge = next(phone for phone in phones if phone.pupil.seat == table.match.log[-1].seat)
    for page in (PanelScreen(table).render(), judge.page):
        [button] = re.findall(r'<button[^>]*data-action="undo"[^>]*>', page)
        assert ("disabled" in button) == (choice == "new")


def lose_to(winner, loser, card_id, data_dir):
    """A fresh process's game in which the loser, as Judge, punishes a card and takes it."""
    library = collection.library_in(Store(data_dir))
    seats = {"s1": winner, "s2": loser}
    entrants = [collection.entrant(library, seat, owner) for seat, owner in seats.items()]
    entrants[0] = replace(
        entrants[0], cards=tuple(s for s in entrants[0].cards if s.card.id == card_id)
    )
    setup = DubiousSetup(tuple(seats), tuple(entrants))
    for seed in range(1000 * len(library.get(card_id).history), 10_000):
        match = Match(GAME, setup, seed)
        match.settle(dict.fromkeys(seats, GAME.best_bot))
        while match.state.step != Step.PUNISH:
            match.position -= 1
        if match.state.ceremony.judge != "s2":
            continue
        match.play("s2", Punish(card_id))
        match.settle()
        ceremony = match.state.ceremony
        if ceremony.ripped or card_id in [card.id for card in ceremony.lots]:
            break
    table = Tables(library.store, GAMES).resume(Save(match, seats_named(["", ""])))
    table.play("s2", Take(ceremony.lots[0].id if ceremony.ripped else card_id), table.at)
    library.store.close()


def test_d15_a_second_punishment_after_a_restart_and_under_another_owner_rips(data_dir):
    library = site.library()
    asha, ben = library.add_owner("Asha"), library.add_owner("Ben")
    moth = library.add("dubious", DubiousCard("x", "Moth", cost=20), maker=asha.id)
    library.put(replace(moth, signatures=("A",)))
    lose_to(asha, ben, moth.id, data_dir)
    moth = library.get(moth.id)
    assert (moth.owner, moth.star, moth.ripped) == (ben.id, True, False)
    lose_to(ben, asha, moth.id, data_dir)
    assert [event.what for event in library.get(moth.id).history] == [
        "made",
        "punished",
        "won",
        "ripped",
    ]
    assert moth.card not in [signed.card for signed in collection.entrant(library, "s1", ben).cards]
