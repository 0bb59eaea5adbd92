"""What a browser keeps goes with its owner, from one server to the next."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tablegames.classroom.archive import restore_archive
from tablegames.games import GAMES
from tablegames.storage.saves import read_save
from tablegames_widgets import site
from tests.browser.access import faults
from tests.browser.driving import button, downloaded, join, lay_table, play_moves
from tests.browser.harness import Server

FORMATS = Path(__file__).parents[1] / "formats"
BINDER = {
    "BINDER_REPO_URL": "https://github.com/school/tablegames",
    "BINDER_LAUNCH_HOST": "https://binder.example/",
    "BINDER_PERSISTENT_REQUEST": "v2/gh/school/tablegames/0a1b2c",
}
OFFER = "kept by this browser"


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """`launch(user)` swaps the server for that user's, at the same origin and with a new disk."""
    servers = []

    def launch(user, **variables):
        if servers:
            servers[-1].kill()
        folder = tmp_path / user
        variables |= {"JUPYTERHUB_USER": user, site.DATA_DIR: str(folder)}
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        servers.append(Server(folder, f"/user/{user}/", port=servers[-1].port if servers else 0))
        return servers[-1]

    yield launch
    servers[-1].stop()


def leave(*pages):
    """With no Hub in front, the next server gets their requests, and would clear its login."""
    for page in pages:
        page.goto("about:blank")


def fill_storage(page, version):
    sample = json.loads((FORMATS / f"browser-v{version}.json").read_bytes())
    page.evaluate(
        "(all) => { for (const key in all) localStorage[key] = JSON.stringify(all[key]); }", sample
    )


def test_when_binder_stops_the_class_the_table_and_the_lab_reach_the_next_launch(launch, visit):
    first = launch("school-tablegames-aaaa1111", **BINDER)
    lab = visit(first.page_url("lab"))
    lab.get_by_role("button", name="Text", exact=True).click()
    lab.get_by_label("The rules as text").fill("black + blue -> destroy blue\n")
    button(lab, "Run it 1,000 times").click()
    expect(lab.locator(".lab-headline")).to_contain_text("The virus nearly always wins")
    lab.goto(first.page_url("surgeon", cures_at="5"))
    lab.get_by_label("A name for these rules").fill("Harsh")
    button(lab, "Keep").click()
    lab.wait_for_function("Object.values(localStorage).some((kept) => kept.includes('Harsh'))")
    lab.goto("about:blank")

    table = lay_table("ward")
    panel = visit(first.page_url("ward", table=table.id), beside=lab)
    play_moves(panel, 1)
    classroom = site.classrooms().start("9B")
    page = visit(first.page_url("class", id=classroom.id), beside=lab)
    expect(page.get_by_text("Binder ends after six hours")).to_be_visible()
    page.context.grant_permissions(["clipboard-read"])
    button(page, "Copy link").click()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == first.url(f"join?code={classroom.register.code}")
    phone = join(first, visit, classroom.register.code, "Zed")
    page.wait_for_function("Object.values(localStorage).join().includes('A class of 1 pupil')")

    second = launch("school-tablegames-bbbb2222", **BINDER)
    for screen in (page, panel, phone):
        expect(screen.get_by_text("Binder has stopped this server")).to_be_visible()
        expect(button(screen, "Resume")).to_be_hidden()
    assert not faults(page)
    expect(phone.get_by_role("alert").locator("a, button").locator("visible=true")).to_have_count(0)
    expect(page.get_by_role("link", name="Launch again")).to_have_attribute(
        "href", "https://binder.example/v2/gh/school/tablegames/0a1b2c?urlpath=tablegames"
    )
    save = downloaded(panel, button(panel, "Download the backup")).read_bytes()
    assert read_save(save, GAMES).match.position > table.match.position
    backup = downloaded(page, button(page, "Download the backup")).read_bytes()
    assert [p.name for p in restore_archive(backup, site.classrooms()).register.pupils] == ["Zed"]

    leave(page, panel)
    page.goto(second.home)
    expect(button(page, OFFER)).to_have_count(2)
    button(page, OFFER).filter(has_text="9B").dblclick()
    expect(page.locator(".pupil")).to_contain_text("Zed")
    assert len(site.classrooms().all()) == 2
    page.locator("[data-action=open_step][data-fields*=game]").first.click()
    button(page, "Surgeon Races").click()
    button(page, "Harsh").click()
    expect(page.locator(".plan")).to_contain_text("Roll that cures: 5")
    page.goto(second.page_url("lab"))
    expect(page.locator(".lab-headline")).to_contain_text("The virus nearly always wins")


def test_under_a_hub_each_teacher_gets_her_own_work_of_every_version(launch, visit):
    ben = launch("ben")
    page = visit(ben.url("tablegames/rules/ward"))
    fill_storage(page, 1)
    fill_storage(page, 2)
    page.goto(ben.home)
    expect(button(page, "They are mine")).to_be_visible()
    expect(button(page, OFFER)).to_have_count(0)

    ann = launch("ann")
    expect(page.get_by_text("The Hub has stopped this server")).to_be_visible()
    leave(page)
    page.goto(ann.home)
    expect(button(page, OFFER)).to_have_count(1)
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "They are mine").click()
    expect(button(page, OFFER)).to_have_count(2)
    for _ in range(2):
        button(page, OFFER).last.click()
        expect(page.locator(".panel")).to_be_visible()
        page.goto(ann.home)
    sample = read_save((FORMATS / "save-v1-ward.json").read_bytes(), GAMES)
    assert [table.match.state for table in site.tables().recent()] == [sample.match.state] * 2
    page.goto(ann.page_url("lab"))
    expect(page.get_by_role("slider", name="Stimulation cards")).to_have_value("4")


def test_a_laptop_offers_version_1_backups_unasked(server, visit):
    page = visit(server.url("tablegames/rules/ward"))
    fill_storage(page, 1)
    page.goto(server.home)
    expect(button(page, OFFER)).to_have_count(1)
    expect(button(page, "They are mine")).to_have_count(0)
    page.get_by_role("link", name="Carry on from a backup").click()
    expect(button(page, OFFER)).to_be_in_viewport()
