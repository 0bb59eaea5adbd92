"""Every game's panel, projector and phone, at each kind of step that a game comes to."""

import re

import pytest
from playwright.sync_api import expect

from tablegames.engine import Match
from tablegames.games import GAMES
from tablegames_widgets import site
from tests.browser.access import announced, faults, moving
from tests.browser.driving import button, join, lay_table

NAMES = ("Ada", "Ben", "Cy", "Di", "Ed")


def kinds_of_step(table):
    """Plays a game, and stops once at each kind of step: where the first seat moves, if it does."""
    rehearsal = Match(table.game, table.match.setup, table.match.seed)
    rehearsal.play_out()
    choices = [position for position, entry in enumerate(rehearsal.log) if not entry.automatic]
    stops = {}
    for position in sorted(choices, key=lambda at: "s1" not in rehearsal.waiting_at(at).seats):
        stops.setdefault(re.sub(r"\d+", "", rehearsal.waiting_at(position).step), position)
    for stop in [*sorted(stops.values()), len(rehearsal.log)]:
        with table.store.transaction():  # So that no page paints the moves between.
            while table.match.position < stop:
                entry = rehearsal.log[table.match.position]
                table.play(entry.seat, entry.move, table.at)
        yield


@pytest.mark.parametrize("game", GAMES)
def test_each_step_passes_axe_is_announced_and_keeps_still_if_asked(game, server, visit):
    table = lay_table(game, NAMES[: GAMES[game].usual_seats])
    code = site.classrooms().around(table).register.code
    still = {"reduced_motion": "reduce"}
    panel = visit(server.page_url(game, table=table.id), **still)
    projector = visit(server.url(f"tablegames/watch/{table.id}"), **still)
    phone = join(server, visit, code, "Ada", **still)
    table.refresh()
    pages = {"panel": panel, "projector": projector, "phone": phone}
    heard = {name: set() for name in pages}
    found = []
    for _ in kinds_of_step(table):
        for page in (panel, phone):
            expect(page.locator("[data-at]").first).to_have_attribute("data-at", table.at)
        if (own_turn := button(panel, "I am Ada")).is_visible():
            own_turn.click()
            expect(own_turn).to_have_count(0)
        assert ("Your go" in announced(phone)) == ("s1" in table.match.waiting.seats)
        for name, page in pages.items():
            assert not moving(page)
            heard[name].add(announced(page))
            # The panel holds the projector's board too.
            if page is not projector or table.match.over:
                found += [f"{name}, {table.match.waiting.step}: {each}" for each in faults(page)]
    assert not found, "\n".join(found)
    assert all(len(said) > 1 and "" not in said for said in heard.values()), heard
