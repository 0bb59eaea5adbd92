"""Files written by each release must open, whole, in every later one. Never edit the samples."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from tablegames.games import GAMES
from tablegames.storage.saves import read_save
from tablegames_widgets import site
from tablegames_widgets.cards.review import Review
from tablegames_widgets.cards.workshop import Workshop

FORMATS = Path(__file__).with_name("formats")
RESULTS = json.loads((FORMATS / "results.json").read_bytes())


def result_of(match):
    return json.loads(msgspec.json.encode(match.game.result(match.state)))


@pytest.mark.parametrize("game", GAMES)
def test_a_version_1_save_replays_to_its_result(game):
    save = read_save((FORMATS / f"save-v1-{game}.json").read_bytes(), GAMES)
    assert result_of(save.match) == RESULTS[game]


def stored(data_dir, sample):
    data_dir.mkdir()
    with closing(sqlite3.connect(data_dir / "tablegames.sqlite")) as database:
        database.executescript((FORMATS / sample).read_text(encoding="utf-8"))


def test_a_version_1_store_opens_with_its_class_table_and_draft(data_dir):
    stored(data_dir, "store-v1.sql")
    classroom, pupil = site.classrooms().find("a-phone")
    (table,) = classroom.tables().values()
    assert (pupil.name, pupil.seat) == ("Zoë", "s1")
    assert table.draft("s1") == {"ideas": 2}
    assert result_of(table.match) == RESULTS["ward"]
    assert site.store().sql("PRAGMA user_version") == [(2,)]


def test_a_version_2_store_opens_with_who_played_and_who_is_waiting(data_dir):
    stored(data_dir, "store-v2.sql")
    classroom, request = site.classrooms().asked("a-new-phone")
    (table,) = classroom.tables().values()
    assert classroom.pupil(request.pupil).name == "Late"
    assert [seat.name for seat in table.seats] == ["Zoë", "Ben", "Cy"]
    assert [seat.name for seat in table.seating.seats] == ["Late", "Ben", "Cy"]


def test_a_version_2_store_opens_with_a_brief_and_a_latecomers_card(data_dir):
    stored(data_dir, "store-v2-cards.sql")
    classroom, pupil = site.classrooms().find("a-late-phone")
    assert Review(Workshop(classroom)).brief() == "Insects"
    assert classroom.table_of(pupil).match.view(pupil.seat).hand[0].title == "Moth"
