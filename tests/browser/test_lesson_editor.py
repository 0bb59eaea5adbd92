"""A teacher on Binder mends a file, changes the lesson, and finds it again at the next launch."""

from playwright.sync_api import expect

from tablegames_widgets.lessons.plans import read_plan
from tests.browser.access import faults
from tests.browser.driving import button, downloaded
from tests.browser.harness import Server
from tests.lessons.test_editor import FILE


def test_a_lesson_is_mended_edited_and_kept_by_the_browser(visit, tmp_path, monkeypatch, request):
    monkeypatch.setenv("BINDER_REPO_URL", "https://example.org/tablegames")
    first = Server(tmp_path / "first", base_url="/user/one/")
    request.addfinalizer(first.stop)
    page = visit(first.page_url("lessons"))
    faulty = FILE.replace(b"answer = 6", b"answer = six")
    page.get_by_label("Upload").set_input_files(
        {"name": "dice.toml", "mimeType": "text/plain", "buffer": faulty}
    )
    expect(page.get_by_role("blockquote")).to_have_text("answer = six")
    button(page, "Go to line 17").click()
    page.keyboard.type("answer = 6")
    button(page, "Add to my lessons").click()
    expect(button(page, "Edit: Dice")).to_be_in_viewport(ratio=1)
    assert not faults(page)

    button(page, "Edit: Dice").click()
    button(page, "How many ways?").click()
    expect(page.get_by_role("heading", name="Step 2")).to_be_visible()
    title = page.get_by_role("textbox", name="Title")
    title.fill("")
    expect(page.locator(".edit-problem")).to_contain_text("Some words are needed")
    assert not faults(page)
    title.press_sequentially("How many ways make seven?", delay=40)
    expect(page.locator(".edit-device h2")).to_have_text("How many ways make seven?")
    expect(title).to_have_value("How many ways make seven?")
    plan = read_plan(downloaded(page, button(page, "Download")).read_bytes())
    page.wait_for_function("JSON.stringify(localStorage).includes('make seven?')")

    page.goto("about:blank")  # Its requests would reach the next server, and clear its login.
    first.kill()
    second = Server(tmp_path / "second", base_url="/user/another/", port=first.port)
    request.addfinalizer(second.stop)
    page.goto(second.page_url("lessons"))
    button(page, "Edit: Dice").click()
    expect(button(page, "How many ways make seven?")).to_be_visible()
    assert read_plan(downloaded(page, button(page, "Download")).read_bytes()) == plan
