import dataclasses
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from tablegames.engine import CHANCE, Dice, Match, Note, Refusal, Setup
from tablegames.games import GAMES
from tablegames.storage.saves import Save
from tablegames.storage.seats import seats_named
from tablegames.storage.store import Store
from tablegames.storage.tables import Tables
from tests.engine.sealed import SEALED, Bid


@pytest.fixture
def page(data_dir):
    """Each call is another process's connection to the same store."""
    return lambda: Tables(Store(data_dir), {"sealed": SEALED})


@pytest.fixture
def table(page):
    return page().start(SEALED, Setup(("s1", "s2", "s3")), seats_named(["Sam", "Sam", ""]), seed=4)


def bid(table, *seats):
    for seat in seats:
        table.play(seat, Bid(1), table.at)


def test_a_move_is_in_the_store_when_play_returns(page, table):
    bid(table, "s1", "s2", "s3")
    assert page().open(table.id).match.log == table.match.log
    assert len(table.match.log) == 4


def test_a_follower_tracks_undo_redo_and_a_changed_mind(page, table):
    follower = page().open(table.id)
    for change in (
        lambda: bid(table, "s1", "s2"),
        lambda: (table.undo(table.at), table.undo(table.at), bid(table, "s3")),
        lambda: table.undo(table.at),
        lambda: table.redo(table.at),
    ):
        change()
        follower.refresh()
        assert (follower.at, follower.match.log) == (table.at, table.match.log)
        assert follower.match.state == table.match.state


def test_a_double_click_plays_once(table):
    at = table.at
    table.play("s1", Bid(1), at)
    with pytest.raises(Refusal, match="made already"):
        table.play("s1", Bid(1), at)
    assert table.match.position == 1


def test_simultaneous_secret_moves_all_land(page, table):
    copies = {seat: page().open(table.id) for seat in ("s1", "s2", "s3")}
    at = table.at
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda seat: copies[seat].play(seat, Bid(2), at), copies))
    table.refresh()
    assert len(table.match.view().rounds) == 1


def test_a_page_from_an_earlier_round_is_told_that_it_is_stale(table):
    bid(table, "s1")
    at = table.at
    bid(table, "s2", "s3")
    with pytest.raises(Refusal, match="moved on"):
        table.play("s1", Bid(9), at)


@pytest.mark.parametrize("at", ["0.1", "", "1.99", "1.-1", "nonsense"])
def test_a_page_from_before_an_undo_is_stale_even_at_the_same_position(table, at):
    bid(table, "s1")
    table.undo(table.at)
    bid(table, "s2")
    with pytest.raises(Refusal, match="moved on"):
        table.play("s3", Bid(1), at)


def test_the_table_is_told_of_an_undo_past_a_reveal_until_the_next_move(table):
    bid(table, "s1")
    table.undo(table.at)
    assert table.conditions.notice == ""
    bid(table, "s1", "s2", "s3")
    table.undo(table.at)
    assert "took back" in table.conditions.notice
    bid(table, "s3")
    assert table.conditions.notice == ""


def test_seats_with_one_name_stay_apart_and_a_new_name_keeps_its_secret(table):
    table.play("s1", Bid(7), table.at)
    table.reseat((replace(table.seats[0], name="Samira"), *table.seats[1:]))
    assert [table.match.view(seat.id).mine for seat in table.seats] == [7, None, None]
    assert [seat.name for seat in table.seats] == ["Samira", "Sam", "Player 3"]


def test_a_bot_takes_over_a_seat_at_once(table):
    table.reseat((replace(table.seats[0], bot="random"), *table.seats[1:]))
    assert table.match.waiting.seats == ("s2", "s3")


def test_real_dice_wait_to_be_typed(table):
    table.use_real_dice(True)
    bid(table, "s1", "s2", "s3")
    table.play(CHANCE, Dice((1, 2, 3)), table.at)
    assert table.match.view().rounds == ((2, 3, 4),)


def test_a_pause_stops_moves_and_the_timer(table, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr("time.time", lambda: now[0])
    table.set_timer(2)
    now[0] += 20
    table.pause(True)
    now[0] += 500
    with pytest.raises(Refusal, match="paused"):
        bid(table, "s1")
    table.pause(False)
    now[0] += 10
    assert table.conditions.seconds_left == 90


def test_a_draft_outlives_its_page_and_a_refusal_but_not_its_move(page, table):
    table.keep_draft("s1", {"amount": 12})
    with pytest.raises(Refusal):
        table.play("s1", Bid(12), table.at)
    assert page().open(table.id).draft("s1") == {"amount": 12}
    assert table.draft("s2") == {}
    bid(table, "s1")
    assert table.draft("s1") == {}


def test_a_full_disk_gives_a_clear_error_and_no_damage(page, table):
    def play_until_full():
        for _ in range(200):
            table.play("s1", Bid(1, "x" * 300), table.at)
            landed.append(table.match.position)

    landed = [0]
    table.store.sql("PRAGMA max_page_count = 1")
    with pytest.raises(Refusal, match=r"could not be saved.*disk is full"):
        play_until_full()
    assert table.match.position == page().open(table.id).match.position == landed[-1]
    assert table.store.sql("PRAGMA integrity_check") == [("ok",)]
    table.store.sql("PRAGMA max_page_count = 100000")
    bid(table, "s2")
    assert page().open(table.id).match.log == table.match.log


def test_deleting_a_table_leaves_nothing_of_it(page, table):
    bid(table, "s1")
    table.keep_draft("s2", {"amount": 3})
    tables = page()
    tables.delete(table.id)
    assert tables.was_deleted(table.id)
    assert not tables.was_deleted("never")
    for name in ("tables", "moves", "documents"):
        assert tables.store.sql(f"SELECT * FROM {name}") == []
    with pytest.raises(Refusal, match="not on this server"):
        bid(table, "s2")


def test_a_newer_or_broken_store_is_refused_by_name(tmp_path):
    with sqlite3.connect(tmp_path / "tablegames.sqlite") as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(Refusal, match="newer tablegames"):
        Store(tmp_path)
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "tablegames.sqlite").write_text("not a database, " * 100)
    with pytest.raises(Refusal, match="not a database"):
        Store(tmp_path / "broken")


def test_bots_wait_for_a_pause_to_end(table):
    table.pause(True)
    table.reseat(tuple(replace(seat, bot="random") for seat in table.seats))
    assert table.match.position == 0
    table.pause(False)
    assert table.match.over


def test_playing_again_twice_makes_one_table_and_an_undo_leads_back(page, table):
    bid(table, *["s1", "s2", "s3"] * 2)
    first, second = (tables.play_again(tables.open(table.id)) for tables in (page(), page()))
    assert first.id == second.id != table.id
    assert [game.id for game in page().run_of_games(table)] == [table.id, first.id]
    table.undo(table.at)
    assert page().run_of_games(table) == [table]


def test_a_table_that_cannot_be_read_does_not_hide_the_others(page, table):
    other = page().start(SEALED, table.match.setup, table.seats)
    table.store.sql("UPDATE tables SET game = 'chess' WHERE id = ?", other.id)
    assert [recent.id for recent in page().recent()] == [table.id]


def test_a_redo_leads_on_again_to_the_next_game_unless_the_ending_has_changed(page, table):
    bid(table, *["s1", "s2", "s3"] * 2)
    following = Tables(table.store, {"sealed": SEALED}).play_again(table)
    table.undo(table.at)
    table.redo(table.at)
    assert [game.id for game in page().run_of_games(table)] == [table.id, following.id]
    table.undo(table.at)
    bid(table, "s3")
    table.undo(table.at)
    table.redo(table.at)
    assert page().run_of_games(table) == [table]


def test_a_seats_own_undo_outdates_no_other_page_of_that_round(table):
    bid(table, "s1")
    at = table.at
    for _ in range(2):
        table.undo(table.at, "s1")
        bid(table, "s1")
    table.undo(table.at, "s1")
    table.play("s2", Bid(2), at)
    with pytest.raises(Refusal, match="moved on"):
        table.undo(at, "s2")
    bid(table, "s1", "s3")
    with pytest.raises(Refusal, match="moved on"):
        table.play("s2", Bid(2), at)


def test_an_undone_move_is_its_seats_draft_until_it_is_redone(table):
    table.play("s1", Bid(7, "Beat that"), table.at)
    table.undo(table.at)
    assert (table.draft("s1")["boast"], table.draft("s2")) == ("Beat that", {})
    table.redo(table.at)
    assert table.draft("s1") == {}


def test_a_seat_cannot_fill_the_log_and_can_still_play_on(table):
    bid(table, *["s1"] * 511)
    with pytest.raises(Refusal, match="too many changes"):
        bid(table, "s1")
    bid(table, "s2", "s2", "s3", *["s1"] * 11)
    with pytest.raises(Refusal, match="too many changes"):
        bid(table, "s1")
    bid(table, "s2", "s3")
    assert table.match.over


def test_a_game_that_was_stranded_at_20_000_moves_replays_and_can_be_finished(page):
    match = Match(SEALED, Setup(("s1", "s2")), seed=1)
    for _ in range(20_000):
        match.enter("s1", Bid(1))
    table = page().resume(Save(match, seats_named(["", ""])))
    with pytest.raises(Refusal, match="too many changes"):
        bid(table, "s1")
    bid(table, "s2", "s1", "s2")
    assert table.match.over


class Jot(Note):
    pass


def test_a_note_keeps_the_seats_draft_and_outdates_none_of_its_pages(data_dir):
    game = dataclasses.replace(
        SEALED,
        moves=(*SEALED.moves, Jot),
        apply=lambda state, seat, move: SEALED.apply(state, seat, move) or state,
    )
    tables = Tables(Store(data_dir), {"sealed": game})
    table = tables.start(game, Setup(("s1", "s2")), seats_named(["", ""]))
    drawn_at = table.at
    table.keep_draft("s1", {"amount": 3})
    table.play("s1", Jot(), drawn_at)
    table.play("s1", Jot(), drawn_at)
    assert table.draft("s1") == {"amount": 3}
    table.play("s1", Bid(3), drawn_at)
    assert (table.draft("s1"), table.match.position) == ({}, 3)


@pytest.mark.parametrize("dealt", [False, True])
def test_a_save_cut_short_before_a_bots_move_resumes_at_a_persons(data_dir, dealt):
    game = GAMES["surgeon"]
    match = Match(game, game.setup(("s1", "s2", "s3")), seed=1)
    assert match.waiting.chance
    if dealt:
        match.settle()
    first, *others = seats_named(["", "", ""])
    save = Save(match, (replace(first, bot="random"), *others))
    waiting = Tables(Store(data_dir), GAMES).resume(save).match.waiting
    assert waiting.seats
    assert "s1" not in waiting.seats
