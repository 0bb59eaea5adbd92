"""The playtest lab by touch, on a phone that has only the join code."""

import re

from msgspec.structs import replace
from playwright.sync_api import expect

from tablegames_widgets import site
from tablegames_widgets.labs import Brief
from tablegames_widgets.labs.activity.handouts import Handouts
from tablegames_widgets.lessons.plans import shipped
from tablegames_widgets.registry import LABS, PLAYTESTS
from tests.browser.access import faults
from tests.browser.driving import button, join, play_moves
from tests.lessons.sample import teach


def test_a_pupil_changes_a_rule_sweeps_it_watches_a_game_and_plays_one(server, visit):
    classroom, lab = site.classrooms().start(""), PLAYTESTS["surgeon"]
    phone = join(server, visit, classroom.register.code, "Ada")
    handouts = Handouts(classroom, LABS)
    handouts.start(lab.name)
    handouts.hand_out(lab, Brief(replace(lab.briefs()[0].start, games=30)))

    def fits():
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        assert not faults(phone)

    phone.get_by_label("Rule to change").select_option("cures_at")
    expect(phone.get_by_role("slider", name="Roll that cures")).to_be_visible()
    skill = phone.locator("[data-topic=skill]")
    skill.scroll_into_view_if_needed()
    expect(phone.get_by_role("slider")).to_be_in_viewport()
    phone.get_by_role("slider").fill("6")
    expect(phone.locator(".real[data-topic=own]")).to_contain_text("Patients who die: up from")
    expect(skill).to_be_in_viewport()
    fits()

    button(phone, "Curve").tap()
    phone.locator(".playtest-plot > button").nth(3).tap()
    expect(phone.get_by_role("slider")).to_have_value("5")
    fits()

    button(phone, "Watch").tap()
    phone.get_by_label("Play by itself").check()
    expect(phone.locator(".playtest-steps > output")).not_to_have_text(re.compile("^0 of"))
    fits()

    button(phone, "Play it").tap()
    expect(phone.locator(".house-line")).to_contain_text("Roll that cures 5")
    play_moves(phone, 1)
    fits()

    classroom.refresh()
    teach(classroom, shipped()["fix-this-game"]).hold("broken")
    expect(phone.locator(".step-lobby").get_by_role("link")).to_be_in_viewport(ratio=1)
    fits()
