"""A lab, a game and a card inside a lesson, on a device that is never reloaded."""

from playwright.sync_api import expect

from tablegames_widgets import site
from tablegames_widgets.lessons.projector.projection import Projection
from tests.browser.access import faults
from tests.browser.driving import button
from tests.lessons.embedded import plan
from tests.lessons.sample import teach

LAB = {"kind": "lab", "lab": "living", "preset": "duel", "start": {"stimulation": 4}}
GOAL = {"free": ["cells"], "goal": {"low": 0.45, "high": 0.55}}
RACE = {
    "kind": "game",
    "game": "surgeon",
    "options": {"patients": 1, "cards": 0, "tie_break": "coin"},
}


def test_a_pupil_meets_a_goal_plays_a_game_and_makes_a_card(server, visit):
    classroom = site.classrooms().start("9B")
    taught = teach(classroom, plan(LAB | GOAL, RACE, {"kind": "card", "card": "hero"}))
    ada = visit(server.url(f"join?code={classroom.register.code}"))
    ada.get_by_role("textbox", name="Your name").fill("Ada")
    button(ada, "Join").click()

    black = ada.get_by_label("Number of black cells")
    black.fill("80")
    black.press("Enter")
    expect(ada.locator(".step-goal")).to_contain_text("Goal met")
    assert not faults(ada)

    ada.locator(".sitting-next").click()
    expect(ada.locator(".step-lobby")).to_contain_text("lays the tables")
    taught.step("s2").for_teacher(taught).act("step_lay", {})
    Projection(taught).show_picture("s2", on=True)
    wall = visit(server.url(f"tablegames/class/{classroom.id}?token={server.token}"))
    expect(wall.locator(".slide-picture")).to_contain_text("House rules")
    assert wall.locator(".step-room").evaluate(
        "room => room.getBoundingClientRect().bottom"
        " <= room.parentElement.getBoundingClientRect().bottom + 1"
    ), "What overflows a slide shrinks its type to the smallest."
    button(ada, "Roll").click()
    expect(ada.locator(".step-said")).to_contain_text("Game over")
    assert not faults(ada) + faults(wall)

    ada.locator(".sitting-next").click()
    ada.get_by_role("textbox", name="Title").fill("Moth")
    button(ada, "Save card").click()
    expect(ada.locator(".step-made")).to_contain_text("Moth")
    assert not faults(ada)
    pupil = list(taught.names())
    assert [taught.slot(pupil, step).state for step in taught.plan.ids] == ["right", "done", "done"]
