"""A bare match on the panel and the projector, played from the board and from Python."""

import copy
from random import Random

import pytest

from tablegames import GAMES, Refusal, new_match
from tablegames.storage.store import Store
from tablegames.storage.tables import Tables
from tablegames.surgeon.moves import Roll
from tablegames_widgets import panel, projector, site
from tests.widgets.hosts import send


def elsewhere(host):
    """Its table as another process, such as the server, finds it."""
    return Tables(Store(site.data_dir()), GAMES).open(host.screen.table.id)


def press(host, action, **fields):
    answer = send(host, action, at=host.screen.table.at, **fields)
    assert "refusal" not in answer, answer


def drawn(host):
    host.redraw()
    return host.html


def roller(view):
    return GAMES["surgeon"].bots["random"](view, Random(0))


@pytest.mark.parametrize("game", GAMES)
def test_moves_undos_and_redos_in_python_reach_the_store_and_the_projector(game):
    match = new_match(game, seed=1)
    board, screen = panel(match), projector(match)
    assert screen.screen.table is board.screen.table
    pictures = [drawn(screen)]
    for _ in range(8):
        seat = match.waiting.seats[0]
        match.play(seat, match.bot_move(seat, "random"))
        pictures.append(drawn(screen))
    assert len(set(pictures)) > 1
    last = match.state
    assert elsewhere(board).match.state == last
    match.undo()
    assert elsewhere(board).match.state == match.state != last
    match.redo()
    assert elsewhere(board).match.state == last


def test_moves_undos_and_redos_on_the_board_reach_python():
    match = new_match("surgeon", seed=1)
    board, start, (seat,) = panel(match), match.state, match.waiting.seats
    press(board, "play", by=seat, type="roll")
    rolled = match.state
    assert (seat, Roll()) in [(entry.seat, entry.move) for entry in match.log]
    press(board, "undo")
    assert match.state == start != rolled
    press(board, "redo")
    assert match.state == rolled


def test_a_move_in_python_outdates_the_page_and_a_refused_one_changes_nothing():
    match = new_match("surgeon", seed=1)
    board = panel(match)
    at, (seat,) = board.screen.table.at, match.waiting.seats
    match.play(seat, Roll())
    state = match.state
    assert "refusal" in send(board, "play", at=at, by=seat, type="roll")
    with pytest.raises(Refusal, match="not your go"):
        match.play("s9", Roll())
    assert match.state == state == elsewhere(board).match.state


def test_a_function_answers_the_board_python_and_another_process():
    match = new_match("surgeon", 2, seed=1)
    board = panel(match, bots={"s2": roller})
    assert "roller" in board.html

    def move_on(table):
        table.play("s1", table.match.bot_move("s1", "random"), table.at)

    for play in [
        lambda: move_on(board.screen.table),
        lambda: match.play("s1", match.bot_move("s1", "random")),
        lambda: (move_on(elsewhere(board)), board.redraw()),
    ]:
        before = sum(entry.seat == "s2" for entry in match.log)
        for _ in range(4):
            play()
            assert match.waiting.seats == ("s1",)
        assert sum(entry.seat == "s2" for entry in match.log) > before


def test_a_function_that_fails_is_named_on_the_page_and_nothing_is_lost():
    match = new_match("surgeon", 2, seed=1)
    (first,), state = match.waiting.seats, match.state
    board = panel(match, bots={({"s1", "s2"} - {first}).pop(): lambda view: 1 / 0})
    answer = send(board, "play", at=board.screen.table.at, by=first, type="roll")
    assert "“lambda” stopped" in answer["refusal"]
    assert "ZeroDivisionError" in answer["refusal"]
    assert match.state == state == elsewhere(board).match.state


def test_a_copy_and_a_match_whose_table_was_deleted_play_on_alone():
    match = new_match("surgeon", seed=1)
    board = panel(match)
    copy.deepcopy(match).play_out()
    assert not elsewhere(board).match.over
    site.tables().delete(board.screen.table.id)
    match.play_out()
    assert panel(match).screen.table.match.over


def test_a_notebooks_game_leaves_the_card_library_alone():
    match = new_match("dubious", 2, seed=1)
    table = panel(match).screen.table
    revision = site.store().revision_of(site.library().topic)
    match.play_out()
    assert table.may_undo("facilitator")
    assert site.store().revision_of(site.library().topic) == revision


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: projector(3), "Give projector a match"),
        (lambda: panel(GAMES["ward"]), "Give panel a match"),
        (lambda: panel("ward", bots={}), "give panel a match"),
        (lambda: panel(new_match("ward"), bots={"s9": "random"}), "no seat called 's9'"),
        (lambda: panel(new_match("ward"), bots={"s1": "wise"}), "no bot called 'wise'"),
    ],
)
def test_what_cannot_be_shown_is_refused_in_words(call, words):
    with pytest.raises(Refusal, match=words):
        call()
