"""docs/adding-a-game.md, followed to the letter in a copy of the project."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.access import announced, faults
from tests.browser.driving import button, join, open_menu, point_in_log, press
from tests.browser.harness import Server
from tests.manual import GUIDE, ROOT, examples

FILES = [example for example in examples(GUIDE) if example.kind.endswith(" file")]


def patched(text, diff):
    lines, place = text.splitlines(), 0
    for mark, line in ((change[0], change[1:]) for change in diff.splitlines()):
        if mark == "+":
            lines.insert(place, line)
        else:
            place = lines.index(line, place)
        if mark == "-":
            del lines[place]
        else:
            place += 1
    return "\n".join(lines) + "\n"


def follow_the_guide(project):
    for folder in ("tablegames", "widgets", "notebooks", "scripts", "tests"):
        shutil.copytree(ROOT / folder, project / folder)
    for name in ("pyproject.toml", "conftest.py"):
        shutil.copy(ROOT / name, project)
    for example in FILES:
        path, text = project / example.named, example.text
        if example.kind == "diff file":
            text = patched(path.read_text(encoding="utf-8"), text)
        else:
            assert not path.exists()
            path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    follow_the_guide(project)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", f"{project}{os.pathsep}{project / 'widgets'}")
        yield project


@pytest.fixture
def server(project, data_dir):
    server = Server(data_dir)
    yield server
    server.stop()


def python(*arguments, cwd):
    run = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def test_it_takes_under_a_hundred_lines_blank_ones_included():
    lines = [
        line
        for example in FILES
        for line in example.text.splitlines()
        if example.kind != "diff file" or line.startswith("+")
    ]
    assert 50 < len(lines) < 100


def test_the_copy_is_what_runs_and_the_game_conforms(project, tmp_path):
    where = "import tablegames as a, tablegames_widgets as b; print(a.__file__, b.__file__)"
    assert python("-c", where, cwd=tmp_path).count(str(project)) == 2
    sources = [example.named for example in FILES if example.named.endswith(".py")]
    python("-m", "ruff", "check", *sources, cwd=project)
    python("-m", "ruff", "format", "--check", *sources, cwd=project)

    (commands,) = (example.text for example in examples(GUIDE) if example.kind == "sh")
    program, *arguments = shlex.split(commands.splitlines()[0])
    assert program == ".venv/bin/pytest"
    report = python("-m", "pytest", "-v", *arguments, cwd=project)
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
