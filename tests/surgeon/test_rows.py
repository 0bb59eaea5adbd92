"""Strategies built from rows, against the Python ones."""

from itertools import islice
from random import Random

import pytest

from tablegames.engine import Refusal
from tablegames.engine.values import read_value
from tablegames.surgeon.contest import Contest, contesting
from tablegames.surgeon.rows import CHOICES, FACTS, READY_ROWS, Condition, Row, as_python
from tablegames.surgeon.strategies import READY, read_function, tournament_of


def outcome(rows, games=12, written=None, **more):
    *_, last = contesting(Contest(rows, games=games, **more), written=written)
    return last


def any_rows(rng):
    def condition():
        name = rng.choice(list(FACTS))
        return Condition(name, rng.choice(["at least", "at most"]), rng.choice(FACTS[name].numbers))

    return tuple(
        Row(rng.choice(list(CHOICES)), tuple(condition() for _ in range(rng.randrange(3))))
        for _ in range(rng.randrange(7))
    )


@pytest.mark.parametrize("name", READY)
def test_a_ready_strategys_rows_win_the_very_games_that_its_function_does(name):
    by_function = tournament_of([READY[name], READY["gambler"], READY["booster"]], games=30)
    by_rows = contesting(Contest(READY_ROWS[name], ("gambler", "booster"), games=30))
    assert [[*each.standings.wins.values()] for each in by_rows] == [
        [*each.wins.values()] for each in by_function.running()
    ]


@pytest.mark.parametrize("seed", range(20))
def test_any_rows_play_legally_and_as_their_python_does(seed):
    rows = any_rows(Random(seed))
    written = read_function(as_python(rows))
    assert outcome(rows).standings == outcome((), written=written).standings


def test_the_first_row_that_fits_is_the_one_counted():
    never = Row("boost", (Condition("lead", "at least", 5), Condition("lead", "at most", 0)))
    used = outcome((never, Row("roll"), Row("boost"), Row("wait"))).used
    assert [bool(count) for count in used] == [False, True, False, True, False]


def test_a_copy_among_the_rivals_adds_nothing_to_the_counts():
    beside_a_copy = outcome(READY_ROWS["meddler"], rivals=("copy",))
    assert beside_a_copy.used == outcome(READY_ROWS["meddler"], rivals=("meddler",)).used


def test_a_contest_carries_on_from_where_it_stopped():
    contest = Contest(READY_ROWS["planner"], games=9)
    *_, part = islice(contesting(contest), 4)
    assert list(contesting(contest, part)) == list(contesting(contest))[4:]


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
