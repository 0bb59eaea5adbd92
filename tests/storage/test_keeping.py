import dataclasses

import pytest

from tablegames.engine import Refusal, Setup
from tablegames.storage.saves import read_save, write_save
from tablegames.storage.seats import seats_named
from tablegames.storage.store import Store
from tablegames.storage.tables import Tables
from tests.engine.sealed import SEALED, Bid


def count_endings(store, state, playing):
    store.put("endings", "", endings(store) + 1)
    return "Counted."


def endings(store):
    return store.get("endings", "", int) or 0


def one_move_short(data_dir, keep=count_endings):
    game = dataclasses.replace(SEALED, keep=keep)
    tables = Tables(Store(data_dir), {"sealed": game})
    table = tables.start(game, Setup(("s1", "s2")), seats_named(["", ""]))
    for seat in ("s1", "s2", "s1"):
        table.play(seat, Bid(1), table.at)
    return tables, table


def finish(table):
    table.play("s2", Bid(1), table.at)


def saved(tables, table):
    return read_save(write_save(table.save()), tables.games)


def test_the_last_move_keeps_once_and_cannot_be_undone(data_dir):
    tables, table = one_move_short(data_dir)
    assert endings(tables.store) == 0
    finish(table)
    table.pause(True)
    assert (endings(tables.store), table.conditions.notice) == (1, "Counted.")
    with pytest.raises(Refusal, match="no longer be undone"):
        Tables(Store(data_dir), tables.games).open(table.id).undo(table.at)


def test_a_game_that_kept_nothing_can_be_undone(data_dir):
    _, table = one_move_short(data_dir, lambda *_: "")
    finish(table)
    table.undo(table.at)
    assert not table.match.over


def test_the_last_move_falls_with_its_changes(data_dir):
    def fail(store, state, playing):
        count_endings(store, state, playing)
        raise Refusal("Full.")

    tables, table = one_move_short(data_dir, fail)
    with pytest.raises(Refusal, match="Full"):
        finish(table)
    assert (endings(tables.store), table.match.waiting.seats) == (0, ("s2",))


def test_a_game_and_its_resumed_save_keep_once_between_them(data_dir):
    tables, table = one_move_short(data_dir)
    copy = tables.resume(saved(tables, table))
    finish(copy)
    finish(table)
    assert endings(tables.store) == 1
    assert "finished once already" in table.conditions.notice


def test_a_sample_or_a_finished_save_never_keeps(data_dir, tmp_path):
    tables, table = one_move_short(data_dir)
    elsewhere = Tables(Store(tmp_path / "elsewhere"), tables.games)
    sample = elsewhere.resume(saved(tables, table), sample=True)
    while sample.match.can_redo:
        sample.redo(sample.at)
    finish(sample)
    finish(table)
    finished = elsewhere.resume(saved(tables, table))
    finished.undo(finished.at)
    finish(finished)
    assert endings(elsewhere.store) == 0
