import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablegames.classroom.register import MAX_PUPILS, MAX_TABLES
from tablegames.classroom.splitting import plan_one_table, plan_tables
from tablegames.engine import Refusal
from tablegames.games import GAMES

LEGAL = [game.seats for game in GAMES.values()] + [range(2, 3), range(4, 5), range(1, 7)]


@pytest.mark.parametrize("legal", LEGAL, ids=str)
@given(pupils=st.integers(1, MAX_PUPILS), team=st.integers(0, 4), data=st.data())
def test_any_class_is_seated_evenly_at_legal_tables(legal, pupils, team, data):
    size = data.draw(st.sampled_from(legal))
    plan = plan_tables(legal, pupils, size, team) if team else plan_one_table(legal, pupils, size)
    sizes, teams = [len(t) for t in plan.tables], [n for table in plan.tables for n in table]
    assert sum(teams) == pupils
    assert 1 <= len(sizes) <= (MAX_TABLES if team else 1)
    assert set(sizes) <= set(legal)
    assert max(sizes) - min(sizes) <= legal.step
    assert max(teams) - min(teams) <= 1
    assert all(map(any, plan.tables))
    if team and pupils <= MAX_TABLES * legal[-1]:
        assert max(teams) <= team


@pytest.mark.parametrize(
    ("legal", "pupils", "size", "team", "words", "seating"),
    [
        (range(3, 9), 28, 6, 1, "3 tables of 6 and 2 tables of 5", "Each pupil has a seat."),
        (range(3, 9), 7, 3, 1, "1 table of 4 and 1 table of 3", "Each pupil has a seat."),
        (range(3, 9), 1, 5, 1, "1 table of 3", "Each pupil has a seat. Bots take 2 spare seats."),
        (range(2, 33, 2), 28, 32, 3, "1 table of 10", "Each seat is a team of 2 or 3."),
    ],
)
def test_a_plan_is_put_in_words(legal, pupils, size, team, words, seating):
    plan = plan_tables(legal, pupils, size, team)
    assert (plan.words, plan.seating) == (words, seating)


def test_an_illegal_size_is_refused():
    with pytest.raises(Refusal, match="tables of 9"):
        plan_tables(range(3, 9), 28, 9)
