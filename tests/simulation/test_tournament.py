from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from tablegames.engine import Refusal, Waiting, seat_ids
from tablegames.simulation.tournament import Standings, Tournament, play_fast
from tablegames.surgeon import GAME, SurgeonSetup
from tablegames_widgets.charts.standings import paced, standings_chart

SETUP = SurgeonSetup(seat_ids(3), patients=3)
PLAYERS = dict.fromkeys("abc", GAME.bots["random"])
THREE = Tournament(GAME, SETUP, PLAYERS, games=60)


def test_a_seat_that_always_wins_favours_no_player():
    standings = replace(THREE, winners=lambda race: SETUP.seats[:1]).run()
    assert standings.wins == {"a": 20, "b": 20, "c": 20}


def test_neighbours_change_between_rounds():
    assert len({tuple(THREE.seating(number).values()) for number in range(60)}) == 6


def test_batches_in_any_order_add_up_to_the_whole():
    backwards = Counter(name for number in reversed(range(60)) for name in THREE.play(number))
    assert THREE.run().wins == backwards != replace(THREE, seed=2).run().wins


def test_stopping_early_is_a_shorter_tournament():
    *_, stopped = islice(THREE.running(), 15)
    assert (stopped.wins, stopped.progress) == (replace(THREE, games=15).run().wins, 0.25)


def test_a_set_up_can_follow_the_seating():
    seen = []
    replace(THREE, games=2, setup=lambda seating: seen.append(seating) or SETUP).run()
    assert seen == [THREE.seating(0), THREE.seating(1)]


def test_shared_wins_raise_the_fair_share():
    assert replace(THREE, winners=lambda race: SETUP.seats[:2]).run().fair_share == 2 / 3


@pytest.mark.parametrize(
    "change", [{"games": 0}, {"games": 10**9}, {"games": 2.5}, {"seed": -1}, {"players": {}}]
)
def test_absurd_sizes_are_refused(change):
    with pytest.raises(Refusal):
        replace(THREE, **change)


def test_a_game_that_never_ends_is_stopped():
    endless = replace(
        GAME,
        waiting_for=lambda state: Waiting("", chance=True),
        chance=lambda state, rng: None,
        apply=lambda state, seat, move: state,
    )
    with pytest.raises(Refusal, match="still going"):
        play_fast(endless, SETUP, {}, Random(1))


def test_pacing_keeps_the_first_and_the_last():
    assert [each.played for each in paced(THREE.running(), lambda: 0) if each] == [1, 60]


def test_the_chart_gives_wilson_intervals_and_keeps_names_as_text():
    chart = standings_chart(Standings({"<b>": 50, "level": 30, "last": 20}, 100, 400, 7))
    assert "40.3 to 59.7%" in chart
    assert "100 of 400" in chart
    assert "&lt;b&gt;" in chart
    assert chart.index("above fair") < chart.index("may be luck") < chart.index("below fair")
