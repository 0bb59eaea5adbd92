import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tablegames.engine import Refusal
from tablegames.storage.store import Store


def test_several_can_open_a_new_store_together(tmp_path):
    def open_and_write(folder, key):
        store = Store(folder)
        store.put("note", key, key)
        return store

    with ThreadPoolExecutor(4) as pool:
        for number in range(40):
            stores = list(pool.map(open_and_write, [tmp_path / str(number)] * 4, "abcd"))
            assert sorted(stores[0].keys("note")) == list("abcd")
            for store in stores:
                store.close()


def test_followers_hear_of_a_deletion_only_if_there_was_something_to_delete(tmp_path):
    store = Store(tmp_path)
    store.put("note", "a", 1)
    before = store.revision
    store.delete("note", "b")
    assert not store.changes_since(before)
    store.delete("note", "a")
    assert list(store.changes_since(before)) == ["note/a"]


def refusal_of(store, statement):
    with pytest.raises(Refusal, match="could not be saved") as refused, store.transaction():
        store.sql(statement)
    return str(refused.value)


def test_a_failure_is_blamed_on_its_own_cause_and_not_on_the_disk(tmp_path):
    store, other = Store(tmp_path), Store(tmp_path)
    unknown = refusal_of(store, "DELETE FROM documents AS ONLY A LATER SQLITE COULD")
    assert f"SQLite {sqlite3.sqlite_version}" in unknown

    store.sql("PRAGMA busy_timeout = 0")
    with other.transaction():
        busy = refusal_of(store, "DELETE FROM documents")
    assert "Another page or program" in busy

    store.sql("PRAGMA query_only = ON")
    read_only = refusal_of(store, "DELETE FROM documents")
    assert "may be changed" in read_only
    assert "space" not in unknown + busy + read_only


def test_an_sqlite_without_json_is_named_before_any_game_starts(tmp_path, monkeypatch):
    def connect(*arguments, real=sqlite3.connect, **options):
        database = real(*arguments, **options)
        database.create_function("json_extract", 2, lambda *_: 1 / 0)
        return database

    monkeypatch.setattr(sqlite3, "connect", connect)
    with pytest.raises(Refusal, match=f"SQLite, {sqlite3.sqlite_version}, has no JSON"):
        Store(tmp_path)


@pytest.fixture
def stores(tmp_path):
    """Two, as two processes would have. The first has read a note, and so remembers it."""
    ours, theirs = Store(tmp_path), Store(tmp_path)
    ours.put("note", "a", 1)
    with ours.glance():
        assert note(ours) == 1
    return ours, theirs


def note(store, key="a"):
    return store.get("note", key, int)


def test_another_process_is_heard_by_the_next_glance_or_plain_read(stores):
    ours, theirs = stores
    theirs.put("note", "a", 2)
    assert note(ours) == 2
    with ours.glance():
        assert note(ours) == 2
    theirs.delete("note", "a")
    with ours.glance():
        assert note(ours) is None


def test_a_transaction_within_a_glance_reads_the_latest(stores):
    ours, theirs = stores
    with ours.glance():
        assert note(ours) == 1
        theirs.put("note", "a", 2)
        with ours.transaction():
            ours.put("note", "a", note(ours) + 10)
        assert note(ours) == note(theirs) == 12


def test_a_glance_that_has_seen_one_change_sees_all_before_it(stores):
    ours, theirs = stores
    with ours.glance():
        assert note(ours) == 1
        theirs.put("note", "a", 2)
        theirs.put("note", "b", 3)
        assert (note(ours, "b"), note(ours)) == (3, 2)


def test_a_rollback_leaves_neither_its_writes_nor_its_revisions_in_memory(stores):
    ours, theirs = stores
    with ours.glance():
        with suppress(Refusal), ours.transaction():
            ours.put("note", "a", 5)
            assert note(ours) == 5
            raise Refusal("No.")
        assert note(ours) == 1
    theirs.put("note", "a", 2)
    with ours.glance():
        assert (note(ours), ours.revision) == (2, theirs.revision)
