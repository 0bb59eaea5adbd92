"""Ward's settings in a real browser: the teacher's editor, and a class's phones."""

from playwright.sync_api import expect

from tablegames.ward.settings.files import read_setting
from tablegames_widgets import site
from tablegames_widgets.ward.settings.together.writing import NAME
from tests.browser.access import faults
from tests.browser.driving import button, downloaded, join


def test_a_list_is_pasted_and_typed_on(server, visit):
    page = visit(server.page_url("settings"))
    expect(button(page, "Start from nothing")).to_be_visible()
    assert not faults(page)
    button(page, "Start from nothing").click()
    button(page, "The case").click()
    causes = page.get_by_role("textbox", name="Causes")
    causes.fill("1. Gout\n2. Mumps\n3. gout")
    button(page, "Tidy it").click()
    expect(causes).to_have_value("Gout\nMumps")
    causes.press("Control+End")
    causes.press_sequentially("\nA b", delay=150)
    assert not faults(page)
    setting = read_setting(downloaded(page, button(page, "Download")).read_bytes())
    assert setting.ideas("causes") == ("Gout", "Mumps", "A b")


def test_a_pupils_line_is_corrected_and_approved_while_another_arrives(server, visit):
    classroom = site.classrooms().start("9B")
    phone = join(server, visit, classroom.register.code, "Ada")
    classroom.change(activity=NAME, showing="activity")
    teacher = visit(server.page_url("class", id=classroom.id))
    wall = visit(server.url(f"tablegames/class/{classroom.id}?token={server.token}"))
    lines = teacher.get_by_role("textbox", name="The line from Ada")
    for count, line in enumerate(("A bakr", "A spy"), 1):
        phone.get_by_role("textbox").fill(line)
        button(phone, "Send it").click()
        expect(lines).to_have_count(count)
        if count == 1:
            lines.fill("A baker")
    button(teacher, "Approve").first.click()
    expect(wall.get_by_role("listitem")).to_have_text(["A baker"])
    assert not [*faults(teacher), *faults(phone), *faults(wall)]
