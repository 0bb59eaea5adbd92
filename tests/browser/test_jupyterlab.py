import pytest
from playwright.sync_api import expect

from tablegames_widgets.server import notebooks
from tests.browser.driving import button, play_moves

SHARED = """import ipywidgets
from tablegames import new_match
from tablegames_widgets import panel, projector
match, undo = new_match("surgeon", seed=3), ipywidgets.Button(description="From Python")
undo.on_click(lambda _: match.undo())
display(match, undo, panel(match), projector(match))"""


@pytest.fixture
def in_jupyterlab(server, visit):
    def run(name):
        path = notebooks.place(server.data_dir, name)
        address = f"lab/workspaces/{name}/tree/{path}?reset&token={server.token}"
        page = visit(server.url(address), size=(1400, 1000))
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        return page

    return run


def play_a_bare_match_from_the_board_and_from_python(page):
    page.locator(".jp-CodeCell .cm-content").first.fill(SHARED)
    page.keyboard.press("Control+Enter")
    still, projected = page.locator(".match .stage"), page.locator(".projector .stage")
    expect(still).to_have_css("container-type", "size")  # It has its styles.
    start = still.text_content()
    expect(projected).to_have_text(start)
    play_moves(page, 1)
    expect(projected).not_to_have_text(start)
    button(page, "From Python").click()
    expect(projected).to_have_text(start)


def test_the_panel_plays_in_jupyterlab_and_so_does_a_bare_match(in_jupyterlab):
    page = in_jupyterlab("ward")
    page.get_by_label("Name of player 1").press_sequentially("Abba Daddy")
    button(page, "Start the game").click()
    play_moves(page, 2)
    expect(page.locator(".stage")).to_contain_text("Abba Daddy")
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    play_a_bare_match_from_the_board_and_from_python(page)


def test_the_home_page_leads_from_jupyterlab_to_a_game(in_jupyterlab):
    page = in_jupyterlab("home")
    page.on("dialog", lambda leaving: leaving.accept())
    button(page, "Sample of Diagnostic Ward").click()
    expect(button(page, "Next step")).to_be_visible()
