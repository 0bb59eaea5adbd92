"""The drawing pad, when the Wi-Fi drops or another tab draws."""

import io

from PIL import Image
from playwright.sync_api import expect

from tablegames_widgets import site
from tablegames_widgets.cards.activity import ACTIVITY
from tests.browser.driving import button

# While `down`, every socket is shut as soon as it is made.
WIFI = """window.WebSocket = class extends WebSocket {
  constructor(address) { super(address); window.socket = this; if (window.down) this.close(); }
}"""
PAD_IS_RED = """() => document.querySelector("canvas").getContext("2d")
  .getImageData(9, 9, 1, 1).data.join() === "255,0,0,255" """


def test_a_drawing_made_while_disconnected_is_saved_and_another_tabs_is_followed(server, visit):
    classroom = site.classrooms().start("9B")
    classroom.change(activity=ACTIVITY.name)
    ACTIVITY.for_teacher(classroom).do_kind("hero")
    phone = visit("about:blank", size=(360, 740))
    phone.add_init_script(WIFI)
    phone.goto(server.url(f"join?code={classroom.register.code}"))
    phone.get_by_role("textbox", name="Your name").fill("Ada")
    button(phone, "Join").click()
    expect(phone.locator("canvas")).to_be_visible()

    phone.evaluate("down = true; socket.close()")
    phone.get_by_label("Title").fill("Goose")
    phone.locator("canvas").click()
    expect(phone.locator(".tg-refusal")).to_be_visible()
    phone.evaluate("down = false")
    phone.wait_for_function("socket.readyState === WebSocket.OPEN")
    button(phone, "Save card").click()
    expect(phone.locator(".card-wall")).to_contain_text("Goose")
    expect(phone.locator(".card-wall .card-picture img")).to_be_visible()

    button(phone, "Make another").click()
    expect(phone.locator("canvas")).to_be_visible()
    red = io.BytesIO()
    Image.new("RGB", (60, 40), "red").save(red, "PNG")
    classroom.refresh()
    other_tab = ACTIVITY.for_pupil(classroom, classroom.register.pupils[0].id)
    other_tab.do_picture(red.getvalue())
    phone.wait_for_function(PAD_IS_RED)
