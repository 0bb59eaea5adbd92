"""A write-up, from a phone that loses its connection to the teacher's printed anthology."""

from playwright.sync_api import expect

from tests.browser.access import faults
from tests.browser.driving import button
from tests.ward.classes import NAMES, after_a_case


def test_a_write_up_outlasts_a_lost_connection_and_is_printed(server, visit, tmp_path):
    classroom, _ = after_a_case(NAMES[:4], acts=1)
    teacher = visit(server.page_url("class", id=classroom.id))
    button(teacher, "Write-ups and anthology").click()
    button(teacher, "Let pupils write now").click()

    ben = visit("about:blank", size=(360, 740))
    wifi = {"on": True}

    def carry(socket):
        far = socket.connect_to_server()
        socket.on_message(lambda message: wifi["on"] and far.send(message))

    ben.route_web_socket("**/*", carry)
    ben.goto(server.url(f"join?code={classroom.register.code}"))
    button(ben, "Ben").click()
    box = ben.get_by_role("textbox", name="Your write-up")
    box.fill("Dear diary")
    expect(teacher.locator(".ward-piece")).to_contain_text("Dear diary")
    wifi["on"] = False
    box.press_sequentially(", what a day")
    expect(ben.locator("tg-saved")).not_to_have_text("Saved")
    wifi["on"] = True
    ben.reload()
    expect(teacher.locator(".ward-piece")).to_contain_text("Dear diary, what a day")
    expect(box).to_have_value("Dear diary, what a day")
    assert ben.evaluate("document.documentElement.scrollWidth") == 360
    assert not faults(ben)

    button(teacher, "Edit Ben").click()
    teacher.get_by_role("textbox", name="What is printed").fill("Dear Diary, what a day!")
    box.press_sequentially(" it was")
    expect(teacher.locator(".ward-piece small").first).to_contain_text("7 words")
    assert not faults(teacher)
    teacher.locator(".ward-piece").get_by_role("button", name="Save").click()
    teacher.get_by_label("How each case is told").select_option("both")
    with teacher.expect_download() as download:
        button(teacher, "Download it to print").click()
    download.value.save_as(tmp_path / "anthology.html")
    book = visit((tmp_path / "anthology.html").as_uri())
    expect(book.locator(".ward-voice")).to_contain_text("Dear Diary, what a day!")
    assert not faults(book)
    assert not faults(visit(server.url(f"tablegames/class/{classroom.id}")))
