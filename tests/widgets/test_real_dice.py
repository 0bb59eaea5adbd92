"""With real dice, a roll is one player's: every page says whose, and no other phone makes it."""

import re

import pytest
from msgspec.structs import replace

from tablegames.engine import CHANCE
from tablegames.games import GAMES
from tablegames_widgets import site
from tablegames_widgets.pages.panel_screen import PanelScreen
from tests.browser.driving import lay_table
from tests.widgets.phones import Phone
from tests.widgets.walking import drawn

NAMES = ("Ada", "Ben", "Cy")
ASKS = "Use these dice"


def at_second_roll(game):
    """The table, the phone of whoever's move called for the dice, and the other phones."""
    table = lay_table(game, NAMES)
    table.use_real_dice(True)
    match, rollers = table.match, []
    while len(set(rollers)) < 2:  # So that it is not merely the first seat's.
        if match.waiting.chance:
            table.play(CHANCE, match.roll(), table.at)
            continue
        seat = match.waiting.seats[0]
        table.play(seat, match.bot_move(seat, "random"), table.at)
        rollers += [seat] if match.waiting.chance else []
    code = site.classrooms().around(table).register.code
    phones = {phone.pupil.seat: phone for phone in (Phone(code, name) for name in NAMES)}
    return table, phones.pop(rollers[-1]), list(phones.values())


def words_of(page):
    return " ".join(re.sub("<[^>]*>", "", page).split())


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.uses_dice])
def test_only_the_rollers_phone_asks_for_the_dice(game):
    table, roller, others = at_second_roll(game)
    at, faces, name = table.at, "4" * table.match.waiting.dice, roller.pupil.name
    assert f"for {name}, and type" in words_of(drawn(PanelScreen(table)))
    for other in others:
        assert ASKS not in other.page
        assert f"Waiting for {name}." in words_of(other.page)
        assert "another player's roll" in other.do("dice", faces=faces)
        assert "another player's roll" in other.do("roll")
    assert table.at == at
    assert ASKS in roller.page
    assert "Your go" in roller.page
    assert roller.do("dice", faces=faces) is None
    assert table.at != at


def test_any_phone_may_roll_for_a_bot():
    table, roller, (other, _) = at_second_roll("surgeon")
    bot = roller.pupil
    table.reseat(tuple(replace(s, bot="random") if s.id == bot.seat else s for s in table.seats))
    assert f"Roll 1 die for {bot.name}, and type" in words_of(other.page)
    assert other.do("dice", faces="4") is None
