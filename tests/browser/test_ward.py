"""Diagnostic Ward in a real browser: the panel, with the story tracker following."""

import re
from pathlib import Path

import pytest
from markupsafe import Markup
from playwright.sync_api import expect

from tablegames.engine import AUDIENCE
from tablegames.storage.saves import Save, read_save
from tablegames.storage.seats import seats_named
from tablegames.ward import GAME
from tablegames.ward.content import sample_case
from tablegames_widgets import site
from tablegames_widgets.boards import Scene
from tablegames_widgets.ward import BOARD
from tablegames_widgets.web import printable
from tests.browser.access import announced, by_keyboard, faults
from tests.browser.driving import key_in, press
from tests.ward.cases import ANA, Script, largest_case

NAMES = seats_named(["Mo", "Priya", "Tom", "Zainab"])
MOVES = ".ward-seat > :not(details) :is(button:not([type=button]), button[data-action=play])"
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(
    '.ward-tracker, .ward-board, .ward-tracker [data-fit]')]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => `${box.parentElement?.className} > ${box.className}`)"""


def open_panel(server, visit, save):
    table = site.tables().resume(save)
    return visit(server.page_url("ward", table=table.id))


def open_tracker(panel):
    with panel.expect_popup() as opened:
        panel.get_by_role("link", name="Story tracker").click()
    panel.bring_to_front()  # Behind the new tab, it would draw one frame a second.
    return opened.value


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def each_kind_of_step(match):
    """Moves the match to the last time in each act that it stood at each step, and to its
    largest pool."""
    positions = {}
    for position in range(len(match.log) + 1):
        match.position = position
        case = match.state
        positions[len(case.acts), case.step, len(case.act.pool) == 64] = position
    for position in positions.values():
        match.position = position
        yield match


def test_a_whole_case_is_played_by_keyboard_alone_and_the_tracker_follows(server, visit):
    panel = visit(server.page_url("ward"))
    button(panel, "4").click()
    expect(button(panel, "4")).to_have_attribute("aria-pressed", "true")
    panel.get_by_label("Short scenes").check()
    by_keyboard(panel, button(panel, "Start the game"))
    tracker = open_tracker(panel)
    stages, presses = set(), 0
    choices = panel.locator(MOVES)
    while choices.count():
        choice = choices.nth(presses % choices.count())
        expect(choice).to_be_in_viewport(ratio=1)
        key_in(panel, choice)
        presses += 1
        expect(panel.locator(".step:focus-within")).to_have_count(1)
        headline = panel.locator(".ward-now h3").text_content()
        expect(tracker.locator(".ward-now h3")).to_have_text(headline)
        assert announced(panel) == announced(tracker)
        assert announced(panel).count(" ".join(headline.split())) == 1
        stages.add(tracker.locator("[aria-current=step]").text_content())
    assert stages == {"Act 1", "Act 2", "Act 3", "Ending"}
    expect(tracker.locator(".ward-now")).to_contain_text("Case closed")
    expect(tracker.locator(".ward-cast .standing")).to_have_count(4)

    button(panel, "Next case").click()
    for page in (panel, tracker):
        expect(page.locator(".ward-now")).to_contain_text("Player 2 opens with a teaser")


def test_ideas_fill_a_field_and_words_survive_a_refresh_in_mid_act(server, visit):
    panel = open_panel(server, visit, Save(Script(), NAMES))
    button(panel, "Extraordinary patient, ordinary symptom").click()
    expect(panel.locator("[name=kind]")).to_have_value("extraordinary_patient")
    idea = panel.locator("[data-fill=ward-character]").first
    first = idea.get_attribute("data-text")
    panel.get_by_role("button", name="More ideas").click()
    expect(idea).not_to_have_attribute("data-text", first)
    patient = idea.get_attribute("data-text")
    idea.click()
    press(panel, button(panel, "Admit the patient"))
    button(panel, "Tom").click()
    expect(button(panel, "Tom")).to_have_attribute("aria-pressed", "true")
    panel.get_by_label("What is the cause?").fill("<b>Beans</b>")
    press(panel, button(panel, "Propose it, and roll"))
    panel.get_by_label("What else fits?").fill("Half a thought")

    panel.reload()
    expect(panel.locator(".ward-patient")).to_have_text(patient)
    expect(panel.locator(".ward-cause")).to_have_text("<b>Beans</b>")
    expect(panel.locator(".ward-magnet.holder")).to_have_text("Tom")
    expect(panel.get_by_label("What else fits?")).to_have_value("Half a thought")


def test_typed_words_follow_the_speaker_and_never_come_back(server, visit):
    case = Script().opens(ANA, 2)
    table = site.tables().resume(Save(case, NAMES))
    panel = visit(server.page_url("ward", table=table.id))
    fits, rival = panel.get_by_label("What else fits?"), panel.get_by_label("Your own diagnosis")
    fits.fill("Spots that spell out the answers to the homework")
    rival.fill("Never said")
    button(panel, "Zainab").click()
    expect(button(panel, "Zainab")).to_have_attribute("aria-pressed", "true")
    press(panel, button(panel, "Agree"))
    expect(panel.locator(".ward-now")).to_contain_text(re.compile("Zainab.*agrees.*Spots", re.S))
    for quoted in (".ward-now q bdi", ".ward-news q bdi"):  # Only a name is cut short.
        expect(panel.locator(quoted)).to_have_css("text-overflow", "clip")
    expect(fits).to_have_value("")
    expect(rival).to_have_value("")

    fits.fill("Left unsent")
    table.refresh()
    while (len(table.match.state.acts), table.match.state.step) != (2, "answers"):
        seat = table.match.waiting.seats[0]
        table.play(seat, table.match.bot_move(seat, "random"), table.at)
    panel.reload()
    expect(panel.locator(".ward-step [aria-current]")).to_have_text("Act 2")
    expect(fits).to_have_value("")


def test_a_face_is_drawn_and_one_press_sets_the_scene_before_time_is_called(server, visit):
    table = site.tables().resume(Save(Script(), NAMES))
    panel = visit(server.page_url("ward", table=table.id))
    panel.get_by_text("✎ Draw").click()
    panel.locator("canvas").click()
    assert not faults(panel)
    for name in ("Admit the patient", "Propose it, and roll", "Agree", "Agree"):
        press(panel, button(panel, name))
    expect(panel.get_by_alt_text("The patient, as drawn")).to_have_js_property("naturalWidth", 240)
    expect(panel.locator("tg-pace")).to_have_text("✓ On time")
    panel.get_by_label("Tom's issue").fill("I owe a goblin")
    assert not faults(panel)
    press(panel, button(panel.locator(".ward-picks"), "Tom"))
    expect(panel.locator(".ward-cast .next")).to_contain_text(re.compile("Tom.*goblin", re.S))
    panel.locator("tg-clock").evaluate("(clock) => { clock.ahead += 600 }")
    expect(panel.locator("tg-pace")).to_contain_text("min behind")
    panel.on("dialog", lambda dialog: dialog.accept())
    press(panel, button(panel, "Go to the ending"))
    expect(panel.locator(".ward-fate")).to_contain_text("There is no cure")


def test_real_dice_are_typed_in_for_a_challenge_and_an_absent_doctor_is_passed(server, visit):
    panel = open_panel(server, visit, Save(Script().opens(ANA, 2), NAMES, real_dice=True))
    panel.get_by_text("What are the odds of a challenge?").click()
    expect(panel.get_by_text("2/3")).to_be_visible()
    press(panel, button(panel, "Disagree"))
    faces = panel.locator("[name=faces]")
    faces.fill("5 5")
    faces.press("Enter")
    expect(panel.locator(".tg-refusal")).to_contain_text("1 die, not 2")
    for typed in ("5", "6 1"):
        faces.fill(typed)
        press(panel, button(panel, "Use these dice"))
    expect(panel.locator(".ward-pool")).to_contain_text("Total 7")
    by_keyboard(panel, panel.get_by_text("Is a doctor absent?"))
    key_in(panel, button(panel, "Pass Zainab's go"))
    expect(panel.locator(".ward-step h2")).to_contain_text("Tom leads the treatment")


def test_a_given_die_clears_a_symptom_and_an_issue_is_reworded(server, visit):
    panel = open_panel(server, visit, Save(Script().acts((ANA, 6, True)), NAMES))
    expect(panel.locator(".tg-announcer")).to_contain_text("Priya gives a 6, and the condition")
    by_keyboard(panel, panel.get_by_text("Did that clear up a symptom?"))
    key_in(panel, button(panel, "Hiccups"))
    expect(panel.locator(".ward-symptoms s")).to_have_text("Hiccups")
    by_keyboard(panel, panel.get_by_text("Act for someone else"))
    by_keyboard(panel, button(panel.locator(".others"), "Mo"))
    by_keyboard(panel, panel.get_by_text("Reword Mo's issue"))
    panel.get_by_label("The issue, in new words").fill("I owe a goblin")
    assert not faults(panel)
    key_in(panel, button(panel, "Reword it"))
    expect(panel.locator(".ward-cast .issue").first).to_have_text("I owe a goblin")


def test_the_sample_case_is_stepped_through_and_its_story_downloads(server, visit, tmp_path):
    panel = visit(server.page_url("ward"))
    button(panel, "Watch a sample").click()
    step = button(panel, "Next step of the sample")
    expect(step).to_be_visible()
    while step.count():
        press(panel, step)
    expect(panel.locator(".ward-fate")).to_contain_text("A full recovery")

    for export in BOARD.exports:
        with panel.expect_download() as download:
            button(panel.locator(".step"), export.label).click()
        download.value.save_as(tmp_path / Path(download.value.suggested_filename).suffix[1:])
    assert (tmp_path / "md").read_text(encoding="utf-8").startswith("# Mrs Cinderby")
    page = visit((tmp_path / "html").rename(tmp_path / "story.html").as_uri())
    expect(page.get_by_role("heading", name="Cast")).to_be_visible()
    assert not faults(page)


def test_the_rules_page_marks_rulings_and_options(server, visit):
    page = visit(server.url("tablegames/rules/ward"))
    clause = page.get_by_role("listitem").filter(has=page.get_by_text("W18", exact=True))
    expect(clause.locator("strong")).to_have_text(["W18", "Ruling", "Option"])
    expect(clause.get_by_role("row")).to_have_count(4)


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_tracker_never_scrolls_even_in_the_largest_case(server, visit, size):
    match, seats = largest_case()
    table = site.tables().resume(Save(Script(8), seats))
    tracker = visit(server.url(f"tablegames/watch/{table.id}"), size)
    expect(tracker.locator(".ward-tracker")).to_be_visible()
    names, most_dice = {seat.id: seat.name for seat in seats}, 0
    for _ in each_kind_of_step(match):
        html = BOARD.draw("table", Scene(AUDIENCE, match.view(), match.waiting, names))
        tracker.locator(".on-stage").evaluate("(stage, html) => { stage.innerHTML = html }", html)
        tracker.evaluate("dispatchEvent(new Event('resize'))")
        assert tracker.evaluate(OVERFLOWING) == [], match.waiting.step
        counts = tracker.locator(".ward-pool > div > b").all_text_contents()
        most_dice = max(most_dice, sum(int(count.strip().lstrip("×")) for count in counts))
    assert most_dice == 64


def test_a_seats_moves_suit_a_thumb(visit):
    save = read_save(sample_case(), {"ward": GAME})
    names = {seat.id: seat.name for seat in save.seats}
    phone = visit("about:blank", (360, 740), has_touch=True)
    for match in each_kind_of_step(save.match):
        for seat in match.waiting.seats[:1]:
            html = BOARD.draw("seat", Scene(seat, match.view(seat), match.waiting, names))
            marked = Markup('<div class="game-ward">{}</div>').format(html)
            phone.set_content(printable("Seat", marked).decode())
            assert phone.evaluate("document.documentElement.scrollWidth") == 360
            for control in phone.locator(MOVES).all():
                box = control.bounding_box()
                assert min(box["width"], box["height"]) >= 44, match.state.step
                assert box["y"] + box["height"] <= 740
