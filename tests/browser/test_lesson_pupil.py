"""What only a browser proves of a pupil's lesson: her typing, her focus and her browser's copy."""

from playwright.sync_api import expect

from tablegames_widgets import site
from tablegames_widgets.lessons.plans import shipped
from tablegames_widgets.lessons.taught import ALONE, Taught
from tests.browser.access import announced, by_keyboard, faults
from tests.browser.driving import button, downloaded, eventually
from tests.lessons.sample import teach

# While `unplugged` is set, pages arrive, but a socket drops as soon as anything is sent on it.
UNPLUGGABLE = """(() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    if (sessionStorage.unplugged) this.close();
    else send.call(this, data);
  };
})()"""


def test_her_words_outlast_a_redraw_a_dropped_connection_and_a_refresh(server, visit):
    classroom = site.classrooms().start("9B")
    taught = teach(classroom)
    page = visit(server.url(f"join?code={classroom.register.code}"), size=(360, 740))
    page.add_init_script(UNPLUGGABLE)
    page.evaluate(UNPLUGGABLE)
    page.get_by_role("textbox", name="Your name").fill("Ada")
    button(page, "Join").click()
    by_keyboard(page, button(page, "Next"))
    expect(page.get_by_role("heading", name="Which total")).to_be_focused()
    assert "Which total comes up most often?" in announced(page)

    classroom.refresh()
    (ada,) = classroom.register.pupils
    slot, saved = taught.slot((ada.id,), "explain"), page.locator("tg-saved")
    taught.hold("explain")
    box = page.get_by_role("textbox", name="Your answer")
    box.press_sequentially("Six ways")
    page.keyboard.press("Home")
    taught.comment(ada.id, "Say which.")
    taught.set_timer(60)
    expect(button(page, "Got it")).to_be_visible()
    page.keyboard.type("I count: ", delay=80)
    expect(saved).to_have_text("Saved")
    assert slot.draft == box.input_value() == "I count: Six ways"
    assert faults(page) == []

    page.evaluate("sessionStorage.unplugged = true")
    page.keyboard.type("just ")
    expect(saved).to_have_text("Not saved yet")
    page.reload()
    expect(box).to_have_value("I count: just Six ways")
    taught.hold("dice")
    expect(page.locator("#step-dice")).to_be_visible()
    assert slot.draft == "I count: Six ways"
    page.evaluate("sessionStorage.clear()")
    expect(saved).to_have_text("Saved")
    assert slot.draft == "I count: just Six ways"

    page.evaluate("document.querySelector('.tg').tablegames.banner.show(true)")
    banner, lesson = (page.locator(each).bounding_box() for each in (".tg-banner", ".sitting"))
    assert banner["y"] + banner["height"] <= lesson["y"] + 1


def test_alone_she_carries_on_where_the_server_has_forgotten_and_hands_in(server, visit):
    plan = shipped()["stimulation"]
    last = plan.steps[-1]
    taught = Taught.alone(plan, "lesson/stimulation")
    taught.papers.update(ALONE, step=last.id, seen=(last.id,))
    page = visit(server.page_url("lesson", name="stimulation"))
    page.get_by_role("textbox", name="Your answer").fill("Red doubles each turn.")
    eventually(lambda: "Red doubles" in page.evaluate("JSON.stringify(localStorage)"))
    button(page, "Finish").click()
    page.get_by_role("textbox", name="Your name").fill("Zoë")
    eventually(lambda: "Zoë" in page.evaluate("JSON.stringify(localStorage)"))

    taught.keeping.clear()
    page.reload()
    expect(page.locator(".pupil-page")).to_contain_text("Red doubles each turn.")
    assert faults(page) == []
    paper = downloaded(page, button(page, "Download my page").last).read_text(encoding="utf-8")
    assert "Zoë" in paper
    assert "Red doubles each turn." in paper
    page.emulate_media(media="print")
    expect(page.locator(".pupil-page")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
