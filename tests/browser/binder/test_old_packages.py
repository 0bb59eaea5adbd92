"""The main lesson on Binder's packages, and on the oldest that pyproject.toml allows.

A new environment has the newest of everything, and so hides a lower bound that is too low.
"""

import os
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.binder.environments import OLD_PYTHONS, Image, binders_python, lower_bounds, run
from tests.browser.binder.launch import Launch
from tests.browser.driving import button, first_move, press
from tests.browser.harness import Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Binder's scripts are for bash.")

BEYOND_THE_LESSON = (
    "tests/sheets",
    "tests/widgets/test_pictures.py",
    "tests/widgets/test_classroom_troubles.py::"
    "test_the_qr_code_gives_way_to_the_game_and_leaves_the_code_for_latecomers",
)
"""For the packages that the lesson never calls: chardet, openpyxl, xlrd, pillow and segno."""
A_FRAME = "from tablegames import surgeon; assert surgeon.patient_odds([0]).to_frame().size"


@pytest.fixture
def enter(monkeypatch):
    """Whatever starts from then on sees the image, and nothing of this checkout or its user."""

    def enter(image):
        for name in list(os.environ):
            if name.startswith(("PYTHON", "JUPYTER", "NUMBA", "XDG", "TABLEGAMES")):
                monkeypatch.delenv(name)
        monkeypatch.setenv("HOME", str(image.home))
        monkeypatch.setenv("PATH", str(image.python.parent), prepend=os.pathsep)

    return enter


@contextmanager
def running(server):
    try:
        yield server
    finally:
        server.stop()
        print(server.log.read_text())


def step_through_ward_with_the_tracker_projected(panel):
    panel.get_by_role("link", name="Play Diagnostic Ward").click()
    button(panel, "Start the game").click()
    with panel.expect_popup() as opened:
        panel.get_by_role("link", name="Story tracker").click()
    panel.bring_to_front()
    headlines = set()
    for _ in range(6):
        press(panel, first_move(panel))
        headline = panel.locator(".ward-now h3").text_content()
        expect(opened.value.locator(".ward-now h3")).to_have_text(headline)
        headlines.add(headline)
    assert len(headlines) > 2


def change_a_rule_and_rerun(lab):
    headline = lab.locator(".lab-headline")
    lab.get_by_role("button", name="Step", exact=True).click()
    expect(lab.locator("tg-dish")).to_contain_text("Meeting 1 of 500")
    lab.get_by_role("button", name="Run it 1,000 times").click()
    expect(headline).to_contain_text("The antibodies nearly always win")
    lab.get_by_role("button", name="Text", exact=True).click()
    lab.get_by_label("The rules as text").fill("black + blue -> destroy blue\n")
    expect(headline).to_contain_text("The virus nearly always wins")
    expect(lab.locator(".js-plotly-plot")).to_have_count(3)
    expect(lab.get_by_text("Something went wrong")).to_have_count(0)


def test_binder_builds_starts_and_runs_the_lesson(tmp_path, enter, visit):
    image = Image.make(tmp_path, binders_python())
    enter(image)
    # Most of what pip would byte-compile is never imported.
    run(image.home / "binder" / "postBuild", cwd=image.home, env=os.environ | {"PIP_COMPILE": "0"})
    built = image.compiled_kernels()
    assert built
    run(image.python, "-P", "-c", A_FRAME)

    with running(Launch(image)) as server:
        panel = visit(server.home)
        step_through_ward_with_the_tracker_projected(panel)
        change_a_rule_and_rerun(visit(server.page_url("lab")))
        assert {kernel.environ()["NUMBA_NUM_THREADS"] for kernel in server.kernels()} == {"1"}
        landing = panel.request.get(server.url(""), max_redirects=0).headers["location"]
        assert landing.startswith(f"{server.base_url}tablegames/")
    assert image.compiled_kernels() == built


def test_the_command_runs_the_lesson_on_every_lower_bound(tmp_path, enter, visit):
    image = Image.make(tmp_path, OLD_PYTHONS)
    # This fails if a bound is lower than other packages let it be, and so could never be run.
    image.install(image.home, *lower_bounds(), "pytest", "hypothesis", "axe-playwright-python")
    enter(image)
    run(image.python, "-P", "-c", "from tablegames.leader import warm_up; warm_up()")

    with running(Server(tmp_path / "games", python=image.python)) as server:
        panel = visit(server.home)
        assert "<h1" in panel.request.get(server.url("tablegames/rules/ward")).text()
        step_through_ward_with_the_tracker_projected(panel)
        change_a_rule_and_rerun(visit(server.page_url("lab")))
    run(image.python, "-P", "-c", A_FRAME)
    run(image.python, "-m", "pytest", *BEYOND_THE_LESSON, cwd=image.home)
