"""A store whose file has been damaged."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tablegames.classroom import Classrooms
from tablegames.engine import Match, Refusal, seat_ids
from tablegames.games import GAMES
from tablegames.storage.salvage import DAMAGE, Damage
from tablegames.storage.saves import Save
from tablegames.storage.seats import seats_named
from tablegames.storage.store import FILE_NAME, Store
from tablegames.storage.tables import Tables

PAGE = 4096


def classrooms_in(folder):
    return Classrooms(Tables(Store(folder), GAMES))


def contents(classrooms):
    """Each class's name, and each table's moves."""
    tables = classrooms.tables.recent(most=99)
    return {
        **{each.id: each.register.name for each in classrooms.all()},
        **{each.id: each.match.log[: each.match.position] for each in tables},
    }


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    classrooms, game = classrooms_in(tmp_path_factory.mktemp("sound")), GAMES["surgeon"]
    for number in range(12):
        classroom = classrooms.start(f"Class {number}")
        classroom.enrol(f"Pupil {n}" for n in range(15))
        if number < 2:
            match = Match(game, game.setup(seat_ids(3)), number)
            match.play_out(next(iter(game.bots)))
            classroom.lay([classrooms.tables.resume(Save(match, seats_named([""] * 3)))])
    before = contents(classrooms)
    classrooms.store.close()
    return classrooms.store.path, before


def damaged(path, page, folder):
    data = bytearray(path.read_bytes())
    data[page * PAGE : (page + 1) * PAGE] = b"\xff" * PAGE
    folder.mkdir(exist_ok=True)
    (folder / FILE_NAME).write_bytes(data)
    return data


def test_whichever_page_is_damaged_the_rest_opens_and_the_loss_is_told(sound, tmp_path):
    path, before = sound
    losses = []
    for page in range(1, path.stat().st_size // PAGE):
        folder = tmp_path / str(page)
        found = damaged(path, page, folder)
        classrooms = classrooms_in(folder)
        classrooms.store.mend()
        after, damage = contents(classrooms), classrooms.store.get(*DAMAGE, Damage)
        assert all(kept == before[key][: len(kept)] for key, kept in after.items())
        missing, cut = len(before) - len(after), sum(before[key] != after[key] for key in after)
        assert missing == damage.lost.get("class", 0) + damage.lost.get("table", 0)
        assert cut == damage.lost.get("ending", 0)
        assert (folder / damage.copy).read_bytes()[PAGE:] == found[PAGE:]
        assert not classrooms.store.mend()
        losses.append(missing + cut)
        classrooms.store.close()
    # One page leads to every class. Any other holds four at most.
    assert sorted(losses)[-2] <= 4
    assert 0 in losses


def page_of(path, words):
    return path.read_bytes().index(words) // PAGE


def test_a_read_that_meets_damage_mends_it_for_every_process(sound, tmp_path):
    path, before = sound
    damaged(path, page_of(path, b'"Class 11"'), tmp_path)
    ours, theirs = classrooms_in(tmp_path), classrooms_in(tmp_path)
    revision = theirs.store.revision
    for class_id in ours.store.keys("class"):
        ours.store.get("class", class_id, object)
    assert "classes" in theirs.store.changes_since(revision)
    assert {"Class 0", "Class 5"} < {each.register.name for each in theirs.all()}
    assert theirs.start("New").id in contents(ours).keys() - before.keys()


def test_a_write_that_meets_damage_changes_nothing_and_then_works(sound, tmp_path):
    path, _ = sound
    damaged(path, page_of(path, b'"Class 11"'), tmp_path)
    store = Store(tmp_path)
    with pytest.raises(Refusal, match="was damaged"), store.transaction():
        store.sql("UPDATE documents SET body = '1'")
    store.put("note", "a", 1)
    assert Classrooms(Tables(store, GAMES)).all()


def test_a_file_with_no_first_page_is_left_alone_with_advice(sound, tmp_path):
    found = damaged(sound[0], 0, tmp_path)
    with pytest.raises(Refusal, match=r"has not been changed.*downloads"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == found


def test_a_garbled_document_is_damage_and_a_strange_one_is_left_alone(sound, tmp_path):
    shutil.copy(sound[0], tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        rows = [("note", "strange", b"[]"), ("note", "garbled", b"{"), ("setting", "a", b"[]")]
        db.executemany("INSERT INTO documents VALUES (?, ?, ?)", rows)
    store = Store(tmp_path)
    with pytest.raises(Refusal, match="That note cannot be read"):
        store.get("note", "strange", int)
    assert store.get("setting", "a", bool) is store.get(*DAMAGE, Damage) is None
    assert store.get("note", "garbled", int) is None
    assert store.get(*DAMAGE, Damage).lost == {"note": 1}
    assert store.get("note", "strange", list) == []
