"""The work that a move makes, counted and not timed."""

import sqlite3
from fractions import Fraction
from random import Random

import msgspec
import pytest
from markupsafe import Markup, escape

from tablegames.games import GAMES
from tablegames_widgets import site
from tablegames_widgets.phones.phone_screen import PhoneScreen
from tablegames_widgets.web.lean_jinja import LeanEnvironment
from tablegames_widgets.web.visit import Follower, Visit
from tests.browser.driving import lay_table


@pytest.fixture
def statements(monkeypatch):
    made = []

    def connect(*arguments, real=sqlite3.connect, **options):
        database = real(*arguments, **options)
        database.set_trace_callback(made.append)
        return database

    monkeypatch.setattr(sqlite3, "connect", connect)
    return made


@pytest.mark.parametrize(("game", "seats"), [("surgeon", 2), ("surgeon", 6), ("ward", 6)])
def test_a_move_makes_few_statements_however_many_phones_follow(statements, game, seats):
    table = lay_table(game, [""] * seats)
    classroom, follower, pages, visits = site.classrooms().around(table), Follower(), [], {}
    for seat in table.seats:
        site.classrooms().join(classroom.register.code, seat.id, f"Pupil {seat.id}")
        visits[seat.id] = Visit(PhoneScreen(seat.id, ""), pages.append, follower)
    for visit in visits.values():
        visit.redraw()
    seat = table.match.waiting.seats[0]
    move = msgspec.to_builtins(table.match.bot_move(seat, next(iter(GAMES[game].bots))))
    del statements[:], pages[:]

    reply = visits[seat].receive({"id": 1, "action": "play", "fields": {"at": table.at, **move}})
    follower.catch_up()

    assert "refusal" not in reply
    assert [f'data-at="{table.at}"' in page for page in pages] == [True] * seats
    besides_the_log = [made for made in statements if not made.startswith("INSERT INTO moves")]
    assert "COMMIT" in besides_the_log
    assert len(besides_the_log) <= 9, besides_the_log


def test_our_jinja_escapes_whatever_markupsafe_would():
    rng = Random(0)
    texts = ["".join(rng.choices("a é&<>\"'\n", k=rng.randrange(4))) for _ in range(300)]
    template = LeanEnvironment(autoescape=True).from_string(
        "{% macro shown() %}{{ value }}{% endmacro %}{{ value }}|{{ shown() }}"
    )
    for value in (*texts, Markup("<b>"), -3, True, None, Fraction(1, 3), ["<"]):
        assert template.render(value=value) == f"{escape(value)}|{escape(value)}"
