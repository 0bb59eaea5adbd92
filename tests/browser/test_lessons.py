import re
import shutil

import nbformat
from markupsafe import Markup
from nbformat import v4
from playwright.sync_api import expect

from tablegames_widgets.server import notebooks
from tablegames_widgets.web import printable
from tests.browser.access import faults


def test_notes_need_the_token_and_the_run_sheet_prints_on_one_page(server, visit):
    stranger = visit(server.url("tablegames/notes/hidden-rules"))
    assert "/login" in stranger.url
    page = visit(server.url(f"tablegames/notes/?token={server.token}"))
    page.get_by_role("link", name="run sheet").click()
    expect(page.get_by_role("table")).to_contain_text("Act 3")
    assert not faults(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    assert page.goto(server.url("tablegames/notes/nothing")).status == 404


def test_a_pupil_gets_sentences_and_never_a_traceback(server, visit):
    path = notebooks.place(server.data_dir, "lessons/hidden-rules")
    address = f"lab/workspaces/lesson/tree/{path}?reset&token={server.token}"
    page = visit(server.url(address), size=(1400, 1000))
    expect(page.get_by_text("| Idle")).to_be_visible()
    first, second = (page.locator(".jp-CodeCell").nth(index) for index in range(2))
    first.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    expect(first).to_contain_text("4 exercises")
    outputs = []
    for typed, reply in [
        ("lesson.check(1, ...)", "Your turn"),
        ("lesson.check(1, blue)", "Python does not know blue"),
        ("lesson.check(3, 8%)", "Python cannot read line 1"),
        ("lesson.check(3, 16,050)", "or write it as 16050"),
        ("box.test(bleu=100)", "is not a colour"),
        ("box.test(blue=100)", "▼ down"),
        ("lesson.check(1, 'red')", "Not yet"),
        ("lesson.check(1, 'blue')", "That test is a control"),
    ]:
        second.locator(".cm-content").click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(typed)
        page.keyboard.press("Control+Enter")
        expect(second.locator(".jp-OutputArea")).to_contain_text(reply)
        expect(second.locator(".jp-OutputArea-output")).to_have_count(1)
        outputs.append(second.locator(".jp-OutputArea-output").inner_html())

    # Away from JupyterLab's own controls, which are not ours to mend.
    alone = visit("about:blank")
    alone.set_content(printable("Outputs", Markup("".join(outputs))).decode())
    assert not faults(alone)


def test_a_saved_notebook_keeps_pictures_of_its_charts_and_its_lab(server, visit):
    def opened(path):
        address = f"lab/workspaces/{path.stem}/tree/{path.name}?reset&token={server.token}"
        page = visit(server.url(address), size=(1400, 2000))
        expect(page.get_by_text("| Idle")).to_be_visible()
        return page

    first, again = (server.data_dir / f"{name}.ipynb" for name in ("first", "again"))
    source = (
        "from tablegames_widgets.leader.experiments import experiment\n"
        "from tablegames_widgets.lessons.checks.stimulation import DUEL, lab\n"
        "lab('many-runs')\n"
        "experiment(DUEL)"
    )
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell(source)], metadata=kernel), first)
    page = opened(first)
    page.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    page.get_by_role("slider", name="Stimulation cards").fill("4")
    expect(page.locator(".saved-copy").first).to_contain_text("Stimulation cards: 0 → 4")
    expect(page.locator(".saved-copy img")).to_have_count(3)
    expect(page.locator(".saved-copy:visible")).to_have_count(0)
    expect(page.locator(".findings img:visible")).to_have_count(2)
    page.locator(".cm-content").click()
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "contents/" in response.url
    ):
        page.keyboard.press("Control+s")

    shutil.copy(first, again)  # Under another name, it has another kernel.
    page = opened(again)
    expect(page.locator(":is(.saved-copy, .findings) img:visible")).to_have_count(3 + 2)
    expect(page.get_by_text("model not found").first).to_be_hidden()
