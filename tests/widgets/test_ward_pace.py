"""Ward's presses, clock, ending and face, as the pages offer them."""

import base64
import io
import json
import re
import time
import tomllib
from random import Random

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from tablegames.engine import FACILITATOR, Refusal, seat_ids
from tablegames.storage.moderation import writings
from tablegames.storage.saves import Save, read_save, write_save
from tablegames.storage.seats import seats_named
from tablegames.ward import GAME, moves
from tablegames.ward.faces import MAX_DRAWING_BYTES, STOCK_FACES, WEBP
from tablegames.ward.settings import SHIPPED, shipped
from tablegames.ward.state import Step
from tablegames_widgets import site
from tablegames_widgets.boards import Scene
from tablegames_widgets.classroom.game_step import GameStep
from tablegames_widgets.classroom.writing_step import WritingStep
from tablegames_widgets.pages.pace import pace_of
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.seat_screen import SeatScreen
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.ward import BOARD
from tablegames_widgets.ward.faces import stock_face
from tablegames_widgets.web import assets
from tests.browser.driving import lay_table
from tests.ward.cases import ANA, BEN, CAL, PATIENT, Script

NAMES = seats_named(["Mo", "Priya", "Tom", "Zainab"])


def page_of(screen):
    return BeautifulSoup(screen.render(), "html.parser")


def first_press(screen):
    """What a browser sends for the first button of the move on offer, with nothing typed."""
    page = page_of(screen)
    form = page.select_one(".ward-seat > form, .ward-answer")
    button = form.select_one("button:not([type=button])")
    fields = json.loads(button.get("data-fields") or form["data-fields"])
    if told := page.select("[name^='told.']"):
        fields["told"] = {field["name"].removeprefix("told."): "" for field in told}
    return {
        "at": screen.table.at,
        "by": form.find_parent(attrs={"data-by": True})["data-by"],
    } | fields


@pytest.mark.parametrize(("acts", "most"), [(1, 19), (3, 43)])
def test_five_seats_who_all_agree_press_only_to_decide_and_to_turn_over_each_ending(acts, most):
    panel, presses = PanelScreen(lay_table("ward", [""] * 5, acts=acts)), 0
    while not panel.table.match.over:
        panel.act("play", first_press(panel))
        presses += 1
    assert presses <= most < sum(not entry.automatic for entry in panel.table.match.log) - 5


def at_the_bedside():
    case = Script().opens(ANA, 4).agrees(BEN, 2).agrees(CAL, 5)
    return PanelScreen(site.tables().resume(Save(case, NAMES)))


def test_one_press_logs_each_players_words_as_their_own_and_lands_once():
    panel = at_the_bedside()
    press = first_press(panel)
    press["told"] |= {"s2-treat": "Leeches", "s3-state_issue": "Debt"}
    panel.act("play", press)
    told = [(line.seat, line.text) for line in writings(panel.table.match)]
    assert told[-2:] == [(ANA, "Leeches"), (BEN, "Debt")]
    at = panel.table.at
    with pytest.raises(Refusal):
        panel.act("play", press)
    assert (panel.table.at, panel.table.match.state.step) == (at, Step.TAKE)


def test_a_refused_decision_takes_its_lead_up_back_with_it():
    panel = at_the_bedside()
    with pytest.raises(Refusal, match="somebody in the scene"):
        panel.act("play", first_press(panel) | {"player": "s9"})
    assert panel.table.match.state.step is Step.TREATMENT


def test_a_phone_never_speaks_for_another_seat():
    panel = at_the_bedside()
    with pytest.raises(Refusal, match="W13"):
        SeatScreen(panel.table, PATIENT).act("play", first_press(panel))
    assert panel.table.match.state.step is Step.TREATMENT


def test_set_up_has_one_length_however_it_is_chosen():
    screen = SetupScreen(BOARD)
    two = page_of(screen).select(".ward-length button")[1]
    screen.act(two["data-action"], json.loads(two["data-fields"]))
    page = page_of(screen)
    assert page.select_one("#house-box-acts")["value"] == "2"
    assert "about 20 min" in page.select_one(".ward-length [aria-pressed=true]").text
    screen.act("house_type", {"rule": "acts", "house": {"acts": "5"}})
    assert "5 acts" in page_of(screen).select_one(".ward-length [aria-pressed=true]").text


def test_the_clock_counts_slow_play_but_no_wait_pause_or_break(monkeypatch):
    now = [1e9]
    monkeypatch.setattr(time, "time", lambda: now[0])
    table = lay_table("ward")

    def after(seconds, move=None, seat=None):
        """How many seconds behind the page will then say that the table is, if it says."""
        now[0] += seconds
        if move:
            table.play(seat or table.waiting.seats[0], move, table.at)
        clock = BeautifulSoup(pace_of(table), "html.parser").find("tg-pace")
        return now[0] - int(clock["due"]) if clock and now[0] < int(clock["stops"]) else None

    assert after(600) is None
    assert after(0, moves.Tease()) == 0
    assert after(30, moves.Propose()) == 0
    assert after(210, moves.Agree()) == 180
    table.pause(True)
    assert after(3000) is None
    table.pause(False)
    assert after(0) == 180
    assert after(7 * 24 * 3600) is None
    assert after(0, moves.Agree()) == 0
    assert after(0, moves.GoToEnding(), FACILITATOR) < -600
    table.undo(table.at)
    assert after(0) == 0

    # Sent to its ending as a sitting's first move, it is not held to the ending's few minutes.
    assert after(7 * 24 * 3600, moves.GoToEnding(), FACILITATOR) == 0
    table.undo(table.at)
    assert after(0) is None
    assert after(0, moves.Treat()) == 0


def class_at_play():
    classroom = site.classrooms().start("Year 9")
    classroom.enrol([f"Pupil {letter}" for letter in "ABCDEFGHIJKL"])
    step = GameStep(classroom)
    step.propose("ward", 4, {})
    return step.act("start", {}).screen, list(classroom.tables().values())


def test_a_class_goes_to_its_endings_and_back_but_a_paused_table_stays():
    play, tables = class_at_play()
    tables[2].pause(True)
    with pytest.raises(Refusal, match="paused table stays"):
        play.act("step_to_ending", {})
    assert [table.match.state.step for table in tables] == [Step.FATE, Step.FATE, Step.TEASER]
    tables[1].play(PATIENT, moves.TellFate("manageable"), tables[1].at)
    assert "Bring 1 table back" in play.render()
    for _ in range(2):
        play.act("step_back_from_ending", {})
    assert [table.match.position for table in tables] == [0, 2, 0]


@pytest.mark.parametrize("case", [Script, lambda: Script().opens(ANA, 4).disagrees(BEN, 6)])
def test_a_case_cut_short_has_every_page_and_download(case):
    case = case()
    case.play(FACILITATOR, moves.GoToEnding())
    scene = Scene.of(case.finishes(), FACILITATOR, {seat.id: seat.name for seat in NAMES})
    (outcome,) = BOARD.outcomes(scene)
    assert len(outcome.parts) == 4
    assert outcome.headline in BOARD.draw("table", scene)
    assert all(b"Zainab" in export.make(scene).data for export in BOARD.exports)


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("choice", [None, "manageable", "terminal"])
def test_a_case_with_no_diagnosis_is_never_told_that_it_had_one(name, choice):
    case = Script(setting=shipped(name), gentle_endings=name == "myths")
    case.play(FACILITATOR, moves.GoToEnding())
    if choice:
        case.meets_fate(choice).finishes()
    scene = Scene.of(case, FACILITATOR, {seat.id: seat.name for seat in NAMES})
    pages = [BOARD.draw(part, scene) for part in ("table", "common", "facilitator")]
    told = [export.make(scene).data.decode() for export in BOARD.exports]
    assert not re.search(r"(?i)the diagnosis\b[ :]|had a name", "".join(pages + told))
    assert all("Time ran out before" in page for page in pages[: 2 if choice else 3])
    title = case.seen.setting.fate_in_words(case.seen.fate, gentle=name == "myths")["title"]
    assert all("put a name to" in each and title in each.replace("\\", "") for each in told)


def noise():
    out = io.BytesIO()
    Image.frombytes("L", (200, 200), Random(0).randbytes(40_000)).save(out, "PNG")
    return base64.b64encode(out.getvalue()).decode()


def test_a_drawing_is_made_small_travels_in_the_save_and_can_be_taken_out():
    play, (table, *_) = class_at_play()
    phone = SeatScreen(table, PATIENT)
    phone.act("play", {"at": table.at, "type": "tease", "face": "drawn", "drawing": noise()})
    drawing = read_save(write_save(table.save()), {"ward": GAME}).match.state.drawing
    assert 0 < len(base64.b64decode(drawing.removeprefix(WEBP))) <= MAX_DRAWING_BYTES
    assert drawing in PanelScreen(table).render()

    written = WritingStep(play.classroom)
    hide = page_of(written).select_one("form:has(img) .danger")
    written.act(hide["data-action"], json.loads(hide["data-fields"]))
    for page in (PanelScreen(table).render(), phone.render(), write_save(table.save()).decode()):
        assert WEBP not in page


@pytest.mark.parametrize(("drawing", "why"), [("", "pad is empty"), ("bm8=", "not a PNG")])
def test_a_drawing_that_is_no_picture_is_refused(drawing, why):
    table = lay_table("ward")
    fields = {"at": table.at, "type": "tease", "face": "drawn", "drawing": drawing}
    with pytest.raises(Refusal, match=why):
        SeatScreen(table, PATIENT).act("play", fields)


def test_a_saves_drawing_fetches_nothing():
    case = Script()
    case.play(PATIENT, moves.Tease(face="cat", drawing="https://example.org/a.png"))
    page = PanelScreen(site.tables().resume(Save(case, NAMES))).render()
    assert "example.org" not in page
    assert stock_face("cat") in page


def test_every_face_has_a_head_of_its_own():
    heads = {stock_face(name).split("<g ")[1] for name in STOCK_FACES}
    assert len(heads) == len(STOCK_FACES)


@pytest.mark.parametrize(("name", "minutes"), [("ward-short", 20), ("ward", 39)])
def test_a_shipped_lesson_leaves_time_for_its_case(name, minutes):
    file = assets.PACKAGE / f"lessons/shipped/{name}.toml"
    steps = tomllib.loads(file.read_text(encoding="utf-8"))["step"]
    (case,) = [step for step in steps if step["kind"] == "game"]
    setup = GAME.read_setup(case["options"] | {"seats": seat_ids(case["seats"])})
    assert GAME.seconds_left(GAME.start(setup)) <= 60 * case["minutes"]
    assert sum(step["minutes"] for step in steps) == minutes
