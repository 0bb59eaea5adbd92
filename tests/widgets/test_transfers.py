"""Files to and from a page, spoken as `files.js` speaks."""

import base64
import random
from functools import partial

import pytest

from tablegames.cards import archive
from tablegames.dubious.cards import DubiousCard
from tablegames.engine import Match, seat_ids
from tablegames.games import GAMES
from tablegames.storage.saves import Save, write_save
from tablegames.storage.seats import seats_named
from tablegames_widgets import home, site
from tablegames_widgets.cards.exhibits import Search
from tablegames_widgets.cards.gallery_screen import GalleryScreen
from tablegames_widgets.classroom import run_class
from tablegames_widgets.leader.lab.lab import Lab
from tablegames_widgets.pages.home_screen import HomeScreen
from tablegames_widgets.web import transfers
from tablegames_widgets.web.host import Host
from tablegames_widgets.web.visit import Visit
from tests.widgets.hosts import send


def sent_ahead(host, data, name="file", size=None):
    ask = partial(send, host)
    agreed = ask("file_coming", name=name, size=size or len(data))["reply"]["value"]
    for start in range(0, len(data), agreed["part"]):
        part = base64.b64encode(data[start : start + agreed["part"]]).decode()
        assert "refusal" not in ask("file_part", transfer=agreed["transfer"], data=part)
    return {"transfer": agreed["transfer"]}


def fetched(host, action, **fields):
    file = send(host, action, **fields)["reply"]
    parts = [base64.b64decode(file["data"])]
    while (start := sum(map(len, parts))) < file["size"]:
        rest = send(host, "file_rest", transfer=file["transfer"], start=start)
        parts.append(base64.b64decode(rest["reply"]["value"]))
    assert max(map(len, parts)) <= transfers.PART_BYTES
    return b"".join(parts)


def test_a_class_of_over_six_megabytes_downloads_and_restores():
    classroom, drawing = site.classrooms().start("9B"), random.Random(1).randbytes(7_400_000)
    site.store().put("work", f"{classroom.id}/drawing", drawing)
    data = fetched(run_class(classroom.id), "download_class")
    assert len(data) > 7_400_000
    page = run_class()
    assert "refusal" not in send(page, "restore_class", file=sent_ahead(page, data))
    copy = page.screen.classroom
    assert copy.id != classroom.id
    assert site.store().get("work", f"{copy.id}/drawing", bytes) == drawing


def test_a_library_too_big_for_one_file_comes_back_from_several(monkeypatch):
    monkeypatch.setattr(transfers, "PART_BYTES", 500)
    monkeypatch.setattr(archive, "MAX_BYTES", 3000)
    library, page = site.library(), Host(GalleryScreen(Search()))
    geese = [library.add("dubious", DubiousCard("card", f"Goose {n}")) for n in range(12)]
    files = [fetched(page, "export")]
    while f"Export file {len(files) + 1}" in page.html:
        files.append(fetched(page, "export", volume=len(files) + 1))
    assert len(files) > 1
    assert max(map(len, files)) <= 3000
    for goose in geese:
        library.delete(goose.id)
    for data in files:
        assert "refusal" not in send(page, "import", file=sent_ahead(page, data))
    assert {each.id: each for each in library.holdings()} == {each.id: each for each in geese}


def test_a_file_over_the_limit_is_refused_before_any_of_it_is_sent():
    answer = send(home(), "file_coming", name="film.zip", size=200_000_001)
    assert answer["refusal"] == "“film.zip” is too big: the limit is 200 MB."
    without_a_token = Visit(HomeScreen(), lambda html: None)
    coming = {"id": 1, "action": "file_coming", "fields": {"name": "a", "size": 45_001}}
    assert "the limit is 45 kB" in without_a_token.receive(coming)["refusal"]


def test_part_of_a_file_is_never_taken_for_the_whole():
    page = home()
    assert "broken off" in send(page, "open_save", file=sent_ahead(page, b"{", size=9))["refusal"]
    given_up = [sent_ahead(page, b"{}") for _ in range(transfers.MOST_AT_ONCE + 1)]
    assert "broken off" in send(page, "open_save", file=given_up[0])["refusal"]
    assert "broken off" in send(page, "file_part", **given_up[-1], data="e30=")["refusal"]


@pytest.mark.filterwarnings("error::UnicodeWarning")
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_page_is_told_of_a_file_that_was_not_unicode(encoding):
    match = Match(GAMES["surgeon"], GAMES["surgeon"].setup(seat_ids(3)))
    save = write_save(Save(match, seats_named(["Zoë", "Ben", "Cy"]))).decode()
    rules = "# Zoë\nred + black -> destroy red\n"
    for page, action, text in [
        (home(), "open_save", save),
        (Lab(), "upload", rules),
    ]:
        answer = send(page, action, file=sent_ahead(page, text.encode(encoding)))
        assert "refusal" not in answer
        assert ("Zoë" in answer.get("doubts", "")) == (encoding == "cp1252")
