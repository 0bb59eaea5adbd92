"""D2's option: a game of Dubious with the cards that its players have just made."""

import json

import pytest
from msgspec.structs import replace

from tablegames.dubious import GAME, DubiousCard
from tablegames.dubious.collection import playtester
from tablegames.dubious.content import starters
from tablegames.dubious.moves import DealIn
from tablegames.engine import FACILITATOR, Match, Refusal
from tablegames.storage.seats import seats_named
from tablegames_widgets import site
from tablegames_widgets.cards.workshop import Workshop
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.classroom.game_step import GameStep
from tablegames_widgets.dubious import BOARD
from tablegames_widgets.pages.options import start_table
from tablegames_widgets.phones.seat_screen import PhoneSeat
from tests.lessons.embedded import Alone, field, in_class, slot_of
from tests.widgets.dubious_tables import at_main, card, cards
from tests.widgets.phones import Phone, add_partner

PLAYTEST = {"playtest_game": True}
STARTERS = {card.title for card in starters()}
CARD = {"kind": "card", "card": "dubious"}
LAB = {
    "kind": "lab",
    "lab": "balance",
    "own_card": True,
    "free": ["numbers"],
    "start": {"games": 2},
}
PLAY = {"kind": "game", "game": "dubious", "seats": 2, "options": PLAYTEST}


@pytest.fixture
def classroom():
    classroom = site.classrooms().start("9B")
    classroom.change(activity="cards")
    return classroom


def make(classroom, pupil, title, **fields):
    classroom.refresh()
    kind = site.library().kind("dubious")
    return Workshop(classroom).add(pupil.id, kind, DubiousCard("new", title, **fields)).card


def own_titles(match, seat):
    view = match.view(seat)
    cards = view.hand or [each.card for each in view.collection]
    assert len(cards) >= 5
    return [card.title for card in cards if card.title not in STARTERS]


def test_d2_one_press_deals_everyone_their_own_cards_and_no_collection_changes(classroom):
    ada, ben, cy, _ = phones = [Phone(classroom.register.code, n) for n in ("A", "B", "C", "D")]
    add_partner(ben, "Bea")
    make(classroom, ada.pupil, "Song", text="Sing.")
    site.library().veto(make(classroom, ada.pupil, "Rude").id)
    make(classroom, ben.pupil, "Moth")
    make(classroom, classroom.partner_of(ben.pupil.id), "Wasp")
    for number in "123456":
        make(classroom, cy.pupil, number)
    before = list(site.library().holdings()), site.library().owners()

    classroom.enrol(["Absent"])
    page = ClassScreen(classroom)
    with pytest.raises(Refusal, match="Nobody is here"):
        page.act("play_now", {"game": "dubious", "options": PLAYTEST})
    site.store().put("presence", classroom.id, [phone.pupil.id for phone in phones])
    assert "without a seat: Absent. " in page.render()
    for _ in range(2):
        page.act("play_now", {"game": "dubious", "options": PLAYTEST})
    [table] = classroom.every_game()
    assert len(table.seats) == len(phones)
    decks = [own_titles(table.match, phone.pupil.seat) for phone in phones]
    assert decks == [["Song"], ["Wasp", "Moth"], list("654321"), []]
    assert "Play with these" in cy.page

    table.match.play_out("sensible")
    GAME.keep(site.store(), table.match.state, "playing")
    assert (list(site.library().holdings()), site.library().owners()) == before


@pytest.mark.parametrize("early", [["A"], ["A", "B"]], ids=["a bot's seat", "a shared seat"])
def test_d2_a_pupil_who_is_seated_late_is_dealt_her_card_once_in_each_game(classroom, early):
    *phones, late = (Phone(classroom.register.code, name) for name in (*early, "Late"))
    make(classroom, late.pupil, "Moth")
    site.store().put("presence", classroom.id, [phone.pupil.id for phone in phones])
    page = ClassScreen(classroom)
    page.act("play_now", {"game": "dubious", "options": PLAYTEST})
    page.act("pause_all", {"paused": True})
    [table] = classroom.every_game()
    before = table.match.state.players  # A bot may have played some of its hand.
    page.act("absorb", {})
    seat = late.pupil.seat
    page.act("pause_all", {"paused": False})
    assert "Moth" in late.page
    PhoneSeat(classroom, late.pupil.id, table)  # Her second tab.
    first, *others = table.match.view(seat).hand
    assert (first.title, tuple(others)) == ("Moth", before[seat].hand[:-1])

    while not table.match.over:
        mover = table.match.waiting.seats[0]
        table.play(mover, table.match.bot_move(mover, "sensible"), table.at)
    assert first.id in table.match.result.decks[seat]
    following = site.tables().play_again(table)
    assert "Moth" in late.page
    assert own_titles(following.match, seat) == ["Moth"]


def test_the_teacher_is_told_that_cards_follow_a_pupil_only_to_another_table(classroom):
    ada, *_ = (Phone(classroom.register.code, name) for name in "ABCD")
    make(classroom, ada.pupil, "Moth")

    def start(options):
        step = GameStep(classroom)
        step.do_game("dubious")
        step.do_revise("seats", 2, 2)
        step.do_start(options=options)
        page = ClassScreen(classroom)
        page.act("pick", {"pupil": ada.pupil.id})
        return page

    assert "in their old seat" not in start({}).render()
    page = start(PLAYTEST)
    assert "in their old seat" in page.render()
    for first, dealt in zip(classroom.register.tables, ([], ["Moth"]), strict=True):
        page.act("move", {"pupil": ada.pupil.id, "place": f"{first}/s2"})
        assert "Your hand" in ada.page
        assert own_titles(classroom.tables()[first].match, "s2") == dealt


def test_d2_a_late_card_joins_a_choice_or_a_hand_with_no_starter_and_only_in_a_playtest():
    moth, decks = card("moth", "Moth"), ([*cards("a"), card("sixth")], cards("b"))
    entrants = tuple(map(playtester, ("s1", "s2"), decks))
    match = Match(GAME, GAME.setup(("s1", "s2"), entrants, playtest_game=True), seed=1)
    match.settle({})
    match.play(FACILITATOR, DealIn("s1", moth))
    match.play(FACILITATOR, DealIn("s2", card("wasp")))
    assert (match.view("s1").collection[0].card, len(match.view("s2").hand)) == (moth, 6)
    assert "Moth" not in repr(match.view("s2"))
    with pytest.raises(Refusal, match="here twice"):
        match.play(FACILITATOR, DealIn("s2", moth))
    with pytest.raises(Refusal, match="Only a playtest game"):
        at_main(decks).play(FACILITATOR, DealIn("s1", moth))


def test_a_team_plays_all_its_cards_and_the_next_game_follows_edits_and_vetoes(classroom):
    pupils = classroom.enrol(["A", "B", "C", "D"])
    moth, wasp, gnat, _ = (make(classroom, pupil, f"By {pupil.name}") for pupil in pupils)
    step = GameStep(classroom)
    step.do_game("dubious")
    step.do_revise("teams", 2, 2)
    step.do_start(options=PLAYTEST | {"for_keeps": True})
    [table] = classroom.every_game()
    assert table.match.setup.friendly
    assert own_titles(table.match, "s1") == ["By B", "By A"]

    site.library().edit(moth.id, replace(moth, title="Better"))
    site.library().veto(wasp.id)
    site.library().delete(gnat.id)
    entrants = GAME.renew(site.store(), table.match.setup).entrants
    assert [[each.card.title for each in seat.cards] for seat in entrants] == [["Better"], ["By D"]]


def test_at_one_screen_a_named_player_brings_the_prototypes_of_their_collection():
    library = site.library()
    library.add("dubious", DubiousCard("new", "Moth"), maker=library.add_owner("Ada").id)
    table = start_table(BOARD, seats_named(["Ada", "Ben"]), PLAYTEST, real_dice=False)
    assert [own_titles(table.match, seat) for seat in ("s1", "s2")] == [["Moth"], []]
    assert [owner.name for owner in library.owners()] == ["Ada"]


def save(device, title):
    device.do("save", draft=field(device.page, "[name=draft]"), card={"title": title, "cost": "2"})


def test_a_lesson_deals_the_card_that_was_made_in_it_as_it_was_tuned():
    taught, ada, ben = in_class(CARD, LAB, PLAY)
    make(taught.classroom, ben.pupil, "Last week's")
    save(ada, "Moth")
    taught.hold("s2")
    assert "Put these numbers" not in ada.page
    ada.do("nudge", name="cost", block=0, by=1)
    assert "Put these numbers" in ada.page
    assert ada.do("retune") is None
    step = taught.step("s3")
    step.for_teacher(taught).act("step_lay", {})
    hers, his = (step.place_of(slot_of(taught, phone, "s3")) for phone in (ada, ben))
    card = hers.table.match.view(hers.seat).hand[0]
    assert (card.title, card.cost) == ("Moth", 3)
    assert own_titles(his.table.match, his.seat) == []


def test_a_lone_student_plays_her_card_against_a_bot():
    student = Alone(CARD, PLAY)
    save(student, "Moth")
    student.sitting.go("s2")
    fields = field(student.page, "[data-action=start_alone]", "data-fields")
    student.do("start_alone", **json.loads(fields))
    assert "Moth" in student.page
