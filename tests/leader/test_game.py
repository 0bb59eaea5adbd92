import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tablegames.engine import AUDIENCE, CHANCE, FACILITATOR, Match, Refusal, seat_ids
from tablegames.leader import COLOURS, GAME, PRESETS, Batch, LeaderSetup, Rules, Special, moves
from tablegames.leader.body import empty_body
from tablegames.leader.verdict import survives, verdict
from tests.leader.crises import DOCTOR, VIRUS, at_turn, begin, hand, orders, play_turn, send

BREEDING = "black + green -> create yellow\nblack + yellow -> create green\n" + "\n".join(
    f"{pair} -> create {child}"
    for pair, child in [
        ("green + yellow", "black"),
        ("black + black", "green"),
        ("green + green", "yellow"),
        ("yellow + yellow", "black"),
    ]
)
"""Every meeting of two virus cells makes a third, so growth counts the interactions."""
SAMPLE = Path(__file__).parent / "samples" / "game.json"


def test_l1_seats_pair_up_and_all_leaders_move_together_in_full_view():
    match = begin(players=4)
    assert [(c.virus, c.doctor) for c in match.view().leaders] == [("s1", "s2"), ("s3", "s4")]
    play_turn(match)
    assert (match.view().turn, match.waiting.seats) == (1, ("s3", "s4"))
    send(match, "s3", to="liver")
    send(match, "s4", to="colon")
    match.settle()
    assert match.view(VIRUS).leaders[1].body["liver"] == (10, 10, 10, 0, 0, 0)
    with pytest.raises(Refusal, match="in pairs, not 3"):
        begin(players=3)


def test_l2_the_colours_and_their_order():
    match = begin()
    assert hand(match, VIRUS).colours + hand(match, DOCTOR).colours == COLOURS
    assert COLOURS == ("black", "green", "yellow", "red", "white", "blue")


def test_l3_six_empty_locations():
    names = "brain", "heart", "lungs", "liver", "colon", "testes"
    assert begin().view().leaders[0].body == dict.fromkeys(names, (0,) * 6)


def test_l4_five_turns():
    match = at_turn(5)
    assert match.waiting.step == "Turn 5 of 5"
    play_turn(match)
    assert match.over
    with pytest.raises(Refusal, match="The game is over"):
        match.play(FACILITATOR, moves.Resolve())


@pytest.mark.parametrize(("virus", "doctor", "meetings"), [(0, 0, 500), (1, 2, 4000)])
def test_l10_both_sides_cards_double_a_locations_interactions(virus, doctor, meetings):
    body = play_turn(
        begin(BREEDING),
        {"to": "heart", "stimulate": ("heart",) * virus + ("liver",)},
        {"stimulate": ("heart",) * doctor},
    )
    assert sum(body["heart"]) == 30 + meetings


def test_l10_runaway_growth_is_played_to_the_end():
    match = begin(BREEDING)
    cards = ("heart",) * 6
    body = play_turn(match, {"to": "heart", "stimulate": cards}, {"stimulate": cards})
    assert sum(body["heart"]) == 30 + 2_048_000
    match.play_out()
    assert match.view().leaders[0].verdict.cells["virus"] > 600_000


def test_l11_a_cell_never_meets_itself():
    body = play_turn(begin("black + black -> destroy black"), {"stimulate": ("brain",) * 6})
    assert body["brain"] == (1, 10, 10, 10, 10, 10)


def test_l12_a_meeting_can_make_a_cell_of_the_other_side():
    body = play_turn(begin("black + green -> create red"), {"to": "heart"})
    assert body["heart"][:3] == (10, 10, 10)
    assert body["heart"][3] > 0


@pytest.mark.parametrize(
    "change",
    [
        {"brain": (-1, 10, 10, 10, 10, 10)},
        {"brain": (10, 10, 10)},
        {"brain": (10, 9, 10, 10, 10, 10)},
        {"brain": (10, 10, 10, 10, 10, 511)},
        {"heart": (0, 0, 0, 0, 0, 1)},
        {"testes2": (0,) * 6},
    ],
)
def test_l11_l12_logged_counts_that_could_not_happen_are_refused(change):
    match = begin("red + black -> destroy black 5%\nred + white -> create blue 5%")
    send(match, VIRUS)
    send(match, DOCTOR)
    possible = empty_body() | {"brain": (0, 10, 10, 10, 10, 50)}
    for bodies in ((possible | change,), (possible, possible), ()):
        with pytest.raises(Refusal):
            match.play(CHANCE, moves.Interact(bodies))
    match.play(CHANCE, moves.Interact((possible,)))


def test_l13_the_rules_are_the_referees_or_else_our_own():
    def rules(mode, given=None, seed=0):
        match = Match(GAME, LeaderSetup(seat_ids(2), mode, given), seed)
        match.settle()
        return match.state.rules, [type(entry.move) for entry in match.log]

    assert rules("open") == (PRESETS[0].rules, [])
    assert rules("mystery", Rules()) == rules("open", Rules()) == (Rules(), [])
    assert rules("mystery")[1] == [moves.DrawRules]
    assert rules("mystery")[0] != rules("mystery", seed=1)[0]


def test_l16_different_orders_with_the_same_table_look_the_same():
    plain, sly = at_turn(2), at_turn(2)
    play_turn(plain)
    play_turn(sly, {"stimulate": ("heart",) * 6})
    send(plain, VIRUS)
    send(sly, VIRUS, to="testes", special=Special(), destroy=(Batch("black", "brain", 5),))
    for seat in (DOCTOR, FACILITATOR, AUDIENCE):
        assert plain.view(seat) == sly.view(seat)
    assert sly.view(FACILITATOR).sent == (VIRUS,)


def table(*rows):
    """From each location's virus cells and antibodies."""
    counts = ((virus, 0, 0, 0, antibodies, 0) for virus, antibodies in rows)
    return empty_body() | dict(zip(empty_body(), counts, strict=False))


@pytest.mark.parametrize(
    ("body", "lives", "decided_by"),
    [
        (table((2, 1), (1, 0), (0, 900)), False, "locations"),
        (table((1, 2), (0, 1), (900, 0)), True, "locations"),
        (table((1, 0), (50, 50)), False, "locations"),
        (table((9, 0), (0, 8)), False, "cells"),
        (table((8, 0), (0, 9)), True, "cells"),
        (table((8, 0), (0, 8)), True, "dead heat"),
        (table(), True, "dead heat"),
    ],
)
def test_l17_l18_locations_decide_then_cells_and_a_dead_heat_lives(body, lives, decided_by):
    assert (verdict(body).lives, verdict(body).decided_by) == (lives, decided_by)


def test_l17_l18_the_verdict_works_on_many_runs_at_once():
    margins = np.array([[1, 1, -900], [-1, -1, 900], [9, -8, 0], [0, 0, 0]])
    assert survives(margins.T).tolist() == [False, True, False, True]


def test_l19_rules_and_orders_are_revealed_at_the_end_and_not_before():
    match = at_turn(5, rules="red + black -> destroy black 5%")
    last = orders(match, DOCTOR)
    for seat in (VIRUS, FACILITATOR, AUDIENCE):
        assert (match.view(seat).rules, match.view(seat).leaders[0].turns) == (None, ())
    play_turn(match)
    assert match.view().rules == match.setup.rules
    assert match.view().leaders[0].turns[4].doctor == last
    assert GAME.result(match.state).winners == (DOCTOR,)


def test_l19_open_mode_shows_the_rules_but_not_the_orders():
    match = at_turn(3, rules="red + black -> destroy black 5%", mode="open")
    assert (match.view().rules, match.view().leaders[0].turns) == (match.setup.rules, ())


def test_a_player_can_take_back_orders_but_not_a_report():
    match = begin()
    send(match, VIRUS)
    assert match.may_undo(VIRUS)
    play_turn(match)
    assert not match.may_undo(DOCTOR)


def test_a_version_1_save_replays_without_numba():
    script = (
        "import sys; from tablegames.storage.saves import read_save;"
        "from tablegames.games import GAMES;"
        "match = read_save(sys.stdin.buffer.read(), GAMES).match;"
        "print(match.over, len(match.view().scores), {'numba', 'numpy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, input=SAMPLE.read_bytes(), capture_output=True, check=True)
    assert done.stdout.split() == [b"True", b"1", b"set()"]
