"""A phone's page is pieced together from what was drawn before, and must not show it."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tablegames.engine import Refusal
from tablegames.games import GAMES
from tablegames_widgets import site
from tablegames_widgets.pages import seat_screen
from tablegames_widgets.pages.moment import Moment
from tablegames_widgets.phones.phone_screen import PhoneScreen
from tablegames_widgets.registry import BOARDS
from tablegames_widgets.web import render
from tablegames_widgets.web.stencils import stencil
from tablegames_widgets.web.visit import Follower, Visit
from tests.browser.driving import lay_table


class NoStencil:
    def __init__(self, templates, _holes, **context):
        self.templates, self.context = templates, context

    def fill(self, **values):
        return "".join(render(template, **self.context, **values) for template in self.templates)


def from_nothing(device, game):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seat_screen, "stencil", NoStencil)
        patch.setattr(seat_screen, "moment_at", Moment)
        patch.setitem(BOARDS, game, replace(BOARDS[game], onlooker=None))
        return PhoneScreen(device, "").render()


def stopped(page):
    return re.sub(r'seconds="[\d.]+"', "", page)


def play(table, rng):
    if table.match.over:
        site.tables().play_again(table)
    elif table.waiting.seats:
        waiting = table.match.waiting
        seat = rng.choice(waiting.seats)
        table.play(seat, table.match.bot_move(seat, next(iter(table.game.bots))), table.at)


def interrupt(classroom, table, rng):
    one, other = rng.sample(classroom.register.pupils, 2)
    rng.choice(
        [
            lambda: table.undo(table.at),
            lambda: table.pause(True),
            lambda: table.tell(f"<hole body> {rng.random()}"),
            lambda: table.tell_opened(one.seat),
            lambda: table.set_timer(rng.choice([0, 5])),
            lambda: table.keep_draft(one.seat, {"ideas": rng.randrange(9)}),
            lambda: classroom.rename(one.id, f"<Ó> {rng.randrange(1000)}"),
            lambda: classroom.seat({one.id: other.place, other.id: one.place}),
        ]
    )()


@pytest.mark.parametrize("game", GAMES)
def test_every_phone_has_the_page_that_would_be_drawn_from_nothing(game):
    table = lay_table(game, [""] * min(n for n in GAMES[game].seats if n >= 3))
    classroom, follower, rng = site.classrooms().around(table), Follower(), Random(0)
    pages, visits, seen = {seat.id: [] for seat in table.seats}, [], set()
    for device, sent in pages.items():
        site.classrooms().join(classroom.register.code, device, f"Pupil {device}")
        visits.append(Visit(PhoneScreen(device, ""), sent.append, follower))
        visits[-1].redraw()

    for _ in range(160 if BOARDS[game].onlooker else 40):
        table = site.tables().run_of_games(table)[-1]
        if table.conditions.paused:
            table.pause(False)
        elif rng.random() < 0.3:
            with suppress(Refusal):
                interrupt(classroom, table, rng)
        else:
            play(table, rng)
        follower.catch_up()
        for device, sent in pages.items():
            assert stopped(sent[-1]) == stopped(from_nothing(device, game))
        seen.add(table.at)
    assert len(seen) > 10


def test_what_fills_a_hole_stays_text_unless_it_is_markup():
    turn = stencil(("phones/turn.html",), ("step",), mine=True)
    assert "&lt;b&gt;" in turn.fill(step="<b>")
    assert turn.fill(step="<b>") == render("phones/turn.html", mine=True, step="<b>")
