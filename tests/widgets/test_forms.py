"""What a form says when it is refused, and what the set-up form remembers."""

from typing import Annotated

import msgspec
import pytest

from tablegames.engine import Value
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.registry import BOARDS
from tablegames_widgets.web import Screen
from tablegames_widgets.web.visit import Visit
from tests.fuzz.controls import Page
from tests.widgets.walking import drawn


class Pet(Value):
    title: Annotated[str, msgspec.Meta(max_length=3)]
    legs: int = 4


class Shop(Screen):
    def render(self):
        return """
          <label><b>Runs</b> <small>More are surer.</small>
            <input type="number" name="runs" data-live data-action="runs" data-fields="{}"></label>
          <input type="number" name="runs" aria-label="Laps" data-action="laps" data-fields="{}">
          <form data-action="buy" data-fields='{"shelf": 1}'>
            <label>Its name: <input type="text" name="pet.title"></label>
            <label><select name="pet.legs"><option>4</option></select> Legs</label>
            <label>Ada <input type="number" name="bids.s1"></label>
            <label>Ben <input type="number" name="bids.s2"></label>
          </form>
          <form data-action="buy" data-fields='{"shelf": 2}'>
            <input type="text" name="pet.title" aria-label="The fish's name (optional)">
          </form>"""

    def do_runs(self, runs: int):
        pass

    do_laps = do_runs

    def do_buy(self, shelf: int, pet: Pet, bids: dict[str, int] | None = None):
        pass


def sent(screen, action, fields):
    visit = Visit(screen, lambda html: None)
    visit.redraw()
    return visit.receive({"id": 1, "action": action, "fields": fields})


@pytest.mark.parametrize(
    ("action", "fields", "refusal", "field"),
    [
        ("runs", {}, "For “Runs”, a number is needed.", "runs"),
        ("laps", {"runs": "1.5"}, "For “Laps”, a whole number is needed.", "runs"),
        ("buy", {"shelf": 1, "pet": {}}, "For “Its name”, an answer is needed.", "pet.title"),
        (
            "buy",
            {"shelf": 2, "pet": {"title": "Wanda"}},
            "For “The fish's name”, text can be at most 3 characters long.",
            "pet.title",
        ),
        (
            "buy",
            {"shelf": 1, "pet": {"title": "Rex", "legs": "x"}},
            "For “Legs”, a whole number is needed.",
            "pet.legs",
        ),
        (
            "buy",
            {"shelf": 1, "pet": {"title": "Rex"}, "bids": {"s1": "1", "s2": "x"}},
            "A whole number is needed.",
            None,
        ),
    ],
)
def test_a_refusal_names_a_field_as_the_page_does(action, fields, refusal, field):
    reply = sent(Shop(), action, fields)
    assert (reply["refusal"], reply.get("field")) == (refusal, field)


def press(screen, action, own=(), **typed):
    control = next(each for each in Page(drawn(screen)).controls if each.action == action)
    fields = control.fields(lambda each: typed.get(each.name, each.value)) | dict(own)
    return sent(screen, action, fields)


def test_a_set_up_s_option_is_refused_by_its_label():
    reply = press(SetupScreen(BOARDS["surgeon"]), "start", **{"options.tie_break": "duel"})
    assert reply["refusal"] == "For “A tie for first place”, 'duel' is not one of the choices."


def test_set_up_keeps_a_seat_s_choices_while_the_count_goes_down_and_up():
    screen = SetupScreen(BOARDS["dubious"])
    fourth = {"names.s4": "Di", "bots.s4": "sensible", "options.collections.s4": "guest"}
    press(screen, "players", {"count": 2}, **fourth)
    press(screen, "revise", **{"names.s1": "Ada"})
    assert "names.s4" not in drawn(screen)
    press(screen, "players", {"count": 4})
    start = next(each for each in Page(drawn(screen)).controls if each.action == "start")
    shown = {each.name: each.value for each in start.inputs}
    assert shown.items() >= (fourth | {"names.s1": "Ada", "names.s2": ""}).items()
