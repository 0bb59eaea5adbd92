"""Strategies built from rows, against the Python ones."""

from random import Random

import pytest

from tablegames.engine import Refusal
from tablegames.engine.values import read_value
from tablegames.simulation import steps
from tablegames.surgeon.contest import PythonContest, RowsContest, play_python, play_rows
from tablegames.surgeon.rows import CHOICES, FACTS, READY_ROWS, Condition, Row, as_python
from tablegames.surgeon.strategies import READY, tournament_of


def finished(play, contest):
    so_far = play(contest, None)
    while so_far.progress < 1:
        so_far = play(contest, so_far)
    return so_far


def outcome(rows, games=12, **more):
    return finished(play_rows, RowsContest(rows=rows, games=games, **more))


def any_rows(rng):
    def condition():
        name = rng.choice(list(FACTS))
        return Condition(name, rng.choice(["at least", "at most"]), rng.choice(FACTS[name].numbers))

    return tuple(
        Row(rng.choice(list(CHOICES)), tuple(condition() for _ in range(rng.randrange(3))))
        for _ in range(rng.randrange(7))
    )


@pytest.mark.parametrize("name", READY)
def test_a_ready_strategys_rows_win_exactly_as_often_as_its_function(name):
    by_function = tournament_of([READY[name], READY["gambler"], READY["booster"]], games=60).run()
    by_rows = outcome(READY_ROWS[name], 60, rivals=("gambler", "booster")).standings
    assert [*by_rows.wins.values()] == [*by_function.wins.values()]


@pytest.mark.parametrize("seed", range(20))
def test_any_rows_play_legally_and_as_their_python_does(seed):
    rows = any_rows(Random(seed))
    written = finished(play_python, PythonContest(text=as_python(rows), games=12))
    assert outcome(rows).standings == written.standings


def test_the_first_row_that_fits_is_the_one_counted():
    never = Row("boost", (Condition("lead", "at least", 5), Condition("lead", "at most", 0)))
    used = outcome((never, Row("roll"), Row("boost"), Row("wait"))).used
    assert [bool(count) for count in used] == [False, True, False, True, False]


def test_a_copy_among_the_rivals_adds_nothing_to_the_counts():
    beside_a_copy = outcome(READY_ROWS["meddler"], rivals=("copy",))
    assert beside_a_copy.used == outcome(READY_ROWS["meddler"], rivals=("meddler",)).used


def test_the_length_of_a_step_changes_no_count(monkeypatch):
    monkeypatch.setattr(steps, "STEP_SECONDS", 60)
    at_once = outcome(READY_ROWS["planner"])
    monkeypatch.setattr(steps, "STEP_SECONDS", 0)
    assert outcome(READY_ROWS["planner"]) == at_once


@pytest.mark.parametrize(
    "row",
    [
        {"choice": "print(1)"},
        {"choice": "roll", "conditions": [{"fact": "_view", "compare": "at most", "number": 1}]},
        {"choice": "roll", "conditions": [{"fact": "risk", "compare": "at most", "number": 7}]},
    ],
)
def test_a_row_holds_only_what_the_lists_offer(row):
    with pytest.raises(Refusal):
        read_value(row, Row, "That row")
