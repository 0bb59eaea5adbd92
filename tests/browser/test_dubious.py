"""Dubious in a real browser: a whole game at one screen, a phone, and the fullest table."""

from playwright.sync_api import expect

from tablegames.dubious import Ability, Entrant, Signed
from tablegames.dubious.moves import EndMain, EndTurn, PlayCard
from tablegames.engine import AUDIENCE, seat_ids
from tablegames_widgets import site
from tablegames_widgets.dubious import BOARD
from tests.browser.access import by_keyboard, faults
from tests.browser.driving import button, join, key_in, lay_table, press
from tests.widgets.dubious_tables import at_main, card, cards, scene

ADA, BEN = seat_ids(2)
MOVES = (
    *("Done: carry on", "Play it", "Tap it", "Pass", "Return “", "Buy 1 VP", "Draw it"),
    *("Rip it up", "Take it", "End main phase", "End turn", "Play with these"),
)
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(
    '.dub-table, .dub-table [data-fit]')]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.className)"""


def take_the_screen(panel):
    by_keyboard(panel, button(panel, "I am").first)
    expect(panel.locator(".dub-seat")).to_be_visible()


def test_a_whole_game_and_its_ceremony_are_played_by_keyboard(server, visit):
    quick = {"cost": 1, "abilities": (Ability(amount=2),)}
    dance = card("dance", "Dance", text="Gain 1 VP if you dance.")
    shield = card("shield", "Shield", abilities=(Ability("response", pay="tap", effect="cancel"),))
    broom = card("broom", "Broom", abilities=(Ability(effect="return", target="any_card"),))
    ada = [*cards("a", lasts="once", **quick), dance]
    ben = [broom, shield, *cards("b", **quick)[:3]]
    owners = [site.library().add_owner(name) for name in ("Ada", "Ben")]
    entrants = (
        Entrant(ADA, owners[0].id, cards=tuple(Signed(each, starred=True) for each in ada)),
        Entrant(BEN, owners[1].id, cards=tuple(Signed(each, starred=True) for each in ben)),
    )
    table = lay_table("dubious", ["Ada", "Ben"], entrants=entrants)
    panel = visit(server.page_url("dubious", table=table.id))
    take_the_screen(panel)
    by_keyboard(panel, button(panel, "In your deck").first)
    expect(button(panel, "Play with these")).to_be_disabled()
    by_keyboard(panel, panel.locator(".dub-tile", has_text="Dance").get_by_role("button"))
    expect(button(panel, "Play with these")).to_be_enabled()

    made = set()

    def make(name):
        (press if name in made else key_in)(panel, button(panel, name).last)
        assert panel.evaluate("document.activeElement !== document.body"), name
        made.add(name)

    while not button(panel, "Play again").count():
        if button(panel, "I am").count():
            take_the_screen(panel)
        if button(panel, "Done: carry on").count():
            make("More VP")
            assert not faults(panel)
        # The first chance to respond is passed up, and the rest are taken.
        wanted = MOVES if "Pass" in made else ("Pass", *MOVES)
        make(next(name for name in wanted if button(panel, name).count()))
    assert made == {*MOVES, "More VP"}
    expect(panel.locator(".dub-spot h3")).to_contain_text("wins with 1")
    expect(panel.locator(".dub-ripped")).to_be_visible()
    expect(panel.locator(".dub-signatures > span")).to_have_count(2)
    expect(panel.locator(".dub-laid > figure")).to_have_count(5)


def test_a_phone_plays_by_thumb_and_five_full_fields_fit_the_projector(server, visit):
    table = lay_table("dubious", ["Ada", "Ben"])
    while (table.match.view().step, table.match.waiting.seats) != ("main", (ADA,)):
        seat = table.match.waiting.seats[0]
        table.play(seat, table.match.bot_move(seat, "random"), table.at)
    phone = join(server, visit, site.classrooms().around(table).register.code, "Ada")
    expect(button(phone, "Buy 1 VP")).to_be_in_viewport()
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    for control in phone.locator(".dub-seat button:visible").all():
        assert control.bounding_box()["height"] >= 44
    press(phone, button(phone, "Buy 1 VP"))
    expect(phone.locator(".dub-scores [aria-current]")).to_have_text("You 1 VP")

    match = at_main([cards(prefix) for prefix in "abcde"])
    while len(match.view().field) < 25:
        seat = match.waiting.seats[0]
        view = match.view(seat)
        ending = EndMain() if view.step == "main" else EndTurn(raise_cap=True)
        match.play(seat, PlayCard(view.hand[0].id) if view.hand else ending)
    projector = visit(server.url(f"tablegames/watch/{table.id}"))
    expect(projector.locator(".dub-table")).to_be_visible()
    html = BOARD.draw("table", scene(match, AUDIENCE))
    projector.locator(".on-stage").evaluate("(stage, html) => { stage.innerHTML = html }", html)
    projector.evaluate("dispatchEvent(new Event('resize'))")
    expect(projector.locator(".dub-field .dub-small")).to_have_count(25)
    assert projector.evaluate(OVERFLOWING) == []
