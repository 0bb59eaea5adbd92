import pytest
from playwright.sync_api import expect

from tablegames_widgets.server import notebooks
from tests.browser.driving import button, play_moves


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


def test_the_panel_plays_in_jupyterlab(in_jupyterlab):
    page = in_jupyterlab("ward")
    page.get_by_label("Name of player 1").press_sequentially("Abba Daddy")
    button(page, "Start the game").click()
    play_moves(page, 2)
    expect(page.locator(".stage")).to_contain_text("Abba Daddy")
    expect(page.get_by_text("Jupyter news")).to_have_count(0)


def test_the_home_page_leads_from_jupyterlab_to_a_game(in_jupyterlab):
    page = in_jupyterlab("home")
    page.on("dialog", lambda leaving: leaving.accept())
    button(page, "Sample of Diagnostic Ward").click()
    expect(button(page, "Next step")).to_be_visible()
