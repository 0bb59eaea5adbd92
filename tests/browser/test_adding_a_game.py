"""docs/maintaining/adding-a-game.md, followed to the letter in a copy of the project."""

import shlex

import pytest
from playwright.sync_api import expect

from tests.browser.access import announced, faults
from tests.browser.driving import button, join, open_menu, point_in_log, press
from tests.browser.harness import Server
from tests.guide import files_in, follow, python_in, search_path
from tests.manual import GUIDE, examples

FILES = files_in(GUIDE)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    follow(GUIDE, project)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", search_path(project))
        yield project


@pytest.fixture
def server(project, data_dir):
    server = Server(data_dir)
    yield server
    server.stop()


def lines_in(examples):
    return [
        line
        for example in examples
        for line in example.text.splitlines()
        if example.kind != "diff file" or line.startswith("+")
    ]


def test_it_takes_under_a_hundred_lines_blank_ones_included_and_under_25_more_for_the_lab():
    rule = next(place for place, example in enumerate(FILES) if "house_rule" in example.text)
    assert 50 < len(lines_in(FILES[:rule])) < 100
    assert len(lines_in(FILES[rule:])) < 25


def test_a_shorter_race_is_found_to_be_shorter(project):
    ask = "from tablegames import compare; c = compare('pig', {'goal': 20}, games=60)"
    told = "print(*(c.changes[name].verdict for name in ('moves', 'lowest')), *c.changes)"
    moves, lowest, *measures = python_in(project, "-c", f"{ask}; {told}").split()
    assert (moves, lowest) == ("down", "down")
    assert {"first_player_wins", "skill", "lead_changes", "comebacks"} < set(measures)


def test_it_gets_the_playtest_lab(project):
    ask = "from tablegames_widgets import PlaytestLab; lab = PlaytestLab('pig', games=30)"
    page = python_in(
        project, "-c", f"{ask}; lab.goal = 10; lab.result(); print(lab.screen.render())"
    )
    assert "The lowest score: down from" in page


def test_the_copy_is_what_runs_and_the_game_conforms(project):
    where = "import tablegames as a, tablegames_widgets as b; print(a.__file__, b.__file__)"
    assert python_in(project, "-P", "-c", where).count(str(project)) == 2
    sources = [example.named for example in FILES if example.named.endswith(".py")]
    python_in(project, "-m", "ruff", "check", *sources)
    python_in(project, "-m", "ruff", "format", "--check", *sources)

    (commands,) = (example.text for example in examples(GUIDE) if example.kind == "sh")
    program, *arguments = shlex.split(commands.splitlines()[0])
    assert program == ".venv/bin/pytest"
    report = python_in(project, "-m", "pytest", "-v", *arguments)
    assert "test_a_save_replays_to_the_same_state[pig] PASSED" in report


def test_it_is_played_from_the_home_page_at_the_panel_and_on_a_phone(server, visit):
    panel = visit(server.home)
    panel.get_by_role("link", name="Play Pig").click()
    button(panel, "Start the game").click()
    expect(button(panel, "Bank 0")).to_be_disabled()
    open_menu(panel, "Phones")
    button(panel, "Get a join code").click()
    code = panel.locator(".join-code").first.inner_text()
    phone = join(server, visit, code, "Ada")
    panel.keyboard.press("Escape")

    # The dice are not ours to choose, and a one passes the turn on.
    while not phone.locator("button:enabled", has_text="Bank").count():
        page = phone if button(phone, "Roll").count() else panel
        press(page, button(page, "Roll"))
        expect(phone.locator("[data-at]")).to_have_attribute("data-at", point_in_log(page))
    pot = button(phone, "Bank").inner_text().removeprefix("Bank ")
    assert f"Ada: {pot} in the pot" in announced(phone)
    assert faults(panel) + faults(phone) == []
    press(phone, button(phone, "Bank"))
    expect(panel.get_by_role("progressbar", name="Ada")).to_have_attribute("value", pot)
    press(panel, button(panel, "Roll"))
