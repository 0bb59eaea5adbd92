"""The labs in which bots play, and the sealed box, on a phone that has only the join code."""

from playwright.sync_api import expect

from tablegames_widgets import site
from tablegames_widgets.labs.activity.handouts import Handouts
from tablegames_widgets.registry import LABS
from tests.browser.access import faults
from tests.browser.driving import button, join

TRIES = {
    "strategy": ("Row 1: add a condition", "Row 1: my +2 card if best roll so far ≥ 5"),
    "balance": ("Mana cost: more", "Mana cost: 3 → 4"),
    "auction": ("Might: more", "Might: 3 → 4"),
}


def test_a_pupil_makes_a_try_in_each(server, visit):
    classroom = site.classrooms().start("")
    phone = join(server, visit, classroom.register.code, "Ada")
    handouts = Handouts(classroom, LABS)
    for name, (control, change) in TRIES.items():
        handouts.start(name)
        handouts.hand_out(LABS[name], LABS[name].briefs()[0])
        button(phone, control).tap()
        current = phone.locator(".bench-tries [aria-current]")
        expect(current).to_contain_text(change)
        expect(current).to_contain_text("wins")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        assert not faults(phone)

    handouts.hand_out(LABS["box"], LABS["box"].briefs()[0])
    expect(phone.locator(".box-machine > div").first.locator(".cell-black")).to_have_count(10)
    assert not faults(phone)
