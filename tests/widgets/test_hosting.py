"""Where the server runs, what it gives a browser to keep, and the address that phones get."""

import base64
import socket
from types import SimpleNamespace

import pytest

from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.classroom.archive import restore
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.hosting import hosting
from tablegames_widgets.pages import invitation
from tablegames_widgets.pages.home_screen import HomeScreen
from tablegames_widgets.web.visit import Visit


def do(screen, action, **fields):
    message = {"id": 1, "action": action, "fields": fields}
    return Visit(screen, lambda html: None).receive(message)["reply"]


def test_work_belongs_to_a_repository_a_hubs_user_or_an_installation(monkeypatch):
    def owner(**variables):
        with monkeypatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(name, value)
            return hosting().owner

    def on_binder(repository, user):
        return owner(
            BINDER_REPO_URL=repository, JUPYTERHUB_USER=user, TABLEGAMES_BASE_URL=f"/user/{user}/"
        )

    assert on_binder("https://git.example/a", "a-1") == on_binder("https://git.example/a", "a-2")
    others = [
        on_binder("https://git.example/a", "ann"),
        on_binder("https://git.example/b", "ann"),
        owner(JUPYTERHUB_USER="ann"),
        owner(JUPYTERHUB_USER="ben"),
        owner(TABLEGAMES_DATA_DIR="one"),
        owner(TABLEGAMES_DATA_DIR="two"),
    ]
    assert len(set(others)) == len(others)


def test_a_class_is_backed_up_again_only_when_something_has_changed():
    classroom = site.classrooms().start("9B")
    screen = ClassScreen(classroom)
    since = do(screen, "backup")["value"]["revision"]
    assert do(screen, "backup", since=since)["value"] is None
    classroom.enrol(["Zoë"])
    data = do(screen, "backup", since=since)["value"]["file"]["data"]
    assert [pupil.name for pupil in restore(base64.b64decode(data)).register.pupils] == ["Zoë"]


def test_a_browser_is_told_which_classes_are_here_and_which_were_deleted():
    here, gone = site.classrooms().start("9B"), site.classrooms().start("9C")
    do(ClassScreen(gone), "delete_class")
    found = do(HomeScreen(), "whereabouts", ids=[here.id, gone.id, "elsewhere"])["value"]
    assert found == {"here": [here.id], "deleted": [gone.id], "loss": None}


def test_a_class_says_when_it_was_downloaded_and_on_binder_that_it_will_end(monkeypatch):
    classroom = site.classrooms().start("9B")
    screen = ClassScreen(classroom)
    do(screen, "backup")
    assert "Not downloaded yet" in screen.render()
    assert "Binder" not in screen.render()
    monkeypatch.setattr("time.time", lambda: 1_800_000_000.5)
    do(screen, "download_class")
    monkeypatch.setenv("BINDER_REPO_URL", "https://git.example/a")
    page = ClassScreen(classroom).render()
    assert 'Last downloaded <tg-when time="1800000000">' in page
    assert "Binder ends after six hours" in page


def test_the_teacher_picks_among_network_adapters(monkeypatch):
    cards = {"lo": "127.0.0.1", "Ethernet": "10.0.0.9", "Wi-Fi": "192.168.1.5"}
    monkeypatch.setattr(
        "psutil.net_if_addrs",
        lambda: {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()},
    )
    monkeypatch.setattr(
        "psutil.net_if_stats", lambda: dict.fromkeys(cards, SimpleNamespace(isup=True))
    )
    monkeypatch.setenv(site.LAN_PORT, "8866")
    screen = ClassScreen(site.classrooms().start("9B"))

    def link():
        return invitation.Invitation.to("BCDFGH").link

    assert link() == "http://10.0.0.9:8866/join?code=BCDFGH"
    assert ">Wi-Fi: 192.168.1.5<" in screen.render()
    do(screen, "address", address="laptop.example")
    do(screen, "adapter", host="192.168.1.5")
    assert link() == "http://192.168.1.5:8866/join?code=BCDFGH"
    cards["Wi-Fi"] = "192.168.1.77"  # The next day's lease.
    assert link() == "http://192.168.1.77:8866/join?code=BCDFGH"
    del cards["Wi-Fi"]
    assert link() == "http://10.0.0.9:8866/join?code=BCDFGH"
    assert "Phones’ network" not in screen.render()
    with pytest.raises(Refusal, match="no longer has that address"):
        invitation.pick_adapter("192.168.1.77")
