"""A teacher, a projector and four pupils, from the home page to the mark book."""

import csv

from playwright.sync_api import expect

from tablegames_widgets import site
from tablegames_widgets.lessons.plans import shipped
from tests.browser.access import faults
from tests.browser.driving import button, downloaded, open_menu

PLAN = shipped()["stimulation"]
NAMES = ("Ada", "Ben", "Cy", "Di")


def join(server, visit, code, name):
    device = visit(server.url(f"join?code={code}"))
    device.get_by_role("textbox", name="Your name").fill(name)
    device.keyboard.press("Enter")
    expect(device.locator(".sitting")).to_be_visible()
    return device


def send(device, step_id, words):
    device.locator(f"#step-{step_id} [name=value]").fill(words)
    device.locator(".step-send").click()


def hold_at(teacher, step_id):
    teacher.locator(".teach-steps button").nth(PLAN.index(step_id)).click()
    teacher.once("dialog", lambda dialog: dialog.accept())
    button(teacher, f"Hold at {PLAN.index(step_id) + 1}").click()


def test_a_lesson_from_the_home_page_to_the_mark_book(server, visit):
    site.classrooms().start("Last year’s")
    teacher = visit(server.page_url("home"), size=(1366, 768))
    teacher.get_by_role("link", name="Teach a lesson").click()
    teacher.get_by_role("link", name=f"Teach: {PLAN.title}").click()
    button(teacher, "Start with a new class").wait_for()
    assert not faults(teacher)
    button(teacher, "Start with a new class").click()
    code = teacher.locator("#nobody-here .join-code").inner_text()
    address = teacher.get_by_role("link", name="Open the projector").get_attribute("href")
    projector = visit(server.origin + address)
    ada, ben, cy, di = devices = [join(server, visit, code, name) for name in NAMES]
    expect(teacher.locator("#here")).to_have_text("4 of 4 here")
    assert not faults(projector)

    # Ben gets stuck, and a comment to him is half typed as others' answers come in.
    button(teacher, "Hold at 1").click()
    button(teacher, "Next step").click()
    for wrong in ("1", "2", "3"):
        send(ben, "meetings", wrong)
        expect(ben.locator(".step-said")).to_contain_text(f"Not “{wrong}")
    button(teacher, "Ben stuck at 2").click()
    expect(teacher.locator(".step-try")).to_have_count(3)
    teacher.get_by_role("textbox", name="Comment").fill("Double it")
    send(ada, "meetings", "16,000")
    send(ben, "meetings", "4")
    expect(teacher.locator(".step-try")).to_have_count(4)
    teacher.keyboard.type(" five times.")
    assert not faults(teacher)
    button(teacher, "Send the comment").click()
    expect(ben.locator(".sitting")).to_contain_text("Double it five times.")
    button(ben, "Got it").click()
    button(teacher, "Everyone").click()
    send(cy, "meetings", "16 000")
    expect(teacher.locator(".teach-grid td.here")).to_have_text(["✓", "!", "✓", "…"])
    assert not faults(teacher)

    # A prediction, a lab, and the reveal.
    button(teacher, "Next step").click()
    for device in devices:
        device.locator("#step-short-duel .step-choice").first.click()
        device.locator(".step-send").click()
    expect(projector.locator(".slide-count")).to_contain_text("4 of 4")
    expect(projector.locator(".slide-answer")).to_have_count(0)
    assert not faults(projector)
    button(teacher, "Next step").click()
    expect(di.locator("#step-watch-short")).to_be_visible()
    arrived = f".teach-grid td.here:nth-of-type({PLAN.index('watch-short') + 1})"
    teacher.locator(arrived).first.click()
    expect(teacher.locator(".teach-screen #step-watch-short")).to_be_visible()
    button(teacher, "Everyone").click()
    button(teacher, "Next step").click()
    expect(di.locator("#step-after-short")).to_contain_text(PLAN.step("short-duel").why[:20])

    open_menu(teacher, "Ask")
    teacher.get_by_role("radio", name="A number").check()
    button(teacher, "Ask everyone now").click()
    expect(di.get_by_role("heading", name="your teacher’s question")).to_be_visible()
    button(teacher, "Pause").click()
    expect(projector.locator(".slide-paused")).to_be_visible()
    button(teacher, "Carry on").click()
    button(teacher, "Back to the lesson").click()

    # She marks down the class by keyboard, and projects one answer.
    hold_at(teacher, "advice")
    for name, device in zip(NAMES, devices, strict=True):
        send(device, "advice", f"{name}’s advice")
    button(teacher, "Read and mark").click()
    expect(teacher.locator(".teach-answers")).to_contain_text("4 to mark")
    expect(projector.locator(".slide")).not_to_contain_text("’s advice")
    button(teacher, "Project Cy’s answer").click()
    expect(projector.locator(".step-picks")).to_contain_text("Cy’s advice")
    button(teacher.get_by_role("group", name="Marks for Ada"), "3").click()
    teacher.keyboard.type("210")
    expect(teacher.locator(".teach-answers")).to_contain_text("0 to mark")
    assert not faults(teacher)
    assert not faults(projector)

    button(teacher, "Mark book").click()
    path = downloaded(teacher, button(teacher, "Download the mark book"))
    with path.open(encoding="utf-8-sig", newline="") as file:
        marks = {row["pupil"]: row["marks"] for row in csv.DictReader(file)}
    assert marks == {"Ada": "4", "Ben": "2", "Cy": "2", "Di": "0"}
    assert not faults(teacher)

    classroom = site.classrooms().open(address.rpartition("/")[2])
    classroom.enrol(f"Pupil {number}" for number in range(24))
    button(teacher, "Grid").click()
    expect(teacher.locator(".teach-grid tbody tr")).to_have_count(28)
    for width in (1366, 1024):
        teacher.set_viewport_size({"width": width, "height": 768})
        for last in (".teach-grid tbody tr", ".teach-projector"):
            expect(teacher.locator(last).last).to_be_in_viewport(ratio=0.99)
