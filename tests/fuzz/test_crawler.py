"""Every game, with each option that its set-up page offers, is crawled from start to end.

`TABLEGAMES_CRAWL=5` crawls deeply with the seed 5: every move on offer, at every step.
"""

import os
import re
from random import Random

import pytest

from tablegames.engine import match
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.registry import BOARDS
from tests.fuzz.controls import Page
from tests.fuzz.crawler import WORDS, Crawler
from tests.house_rules import every_rule, nudged
from tests.widgets.walking import drawn

DEEP_SEED = os.environ.get("TABLEGAMES_CRAWL")
SEED = int(DEEP_SEED or 1)


def start_button(screen):
    return next(each for each in Page(drawn(screen)).controls if each.action == "start")


def variations(board):
    """No change, then one for each option: its name, and a value that is not the default."""
    yield {}
    yield {"count": board.game.seats[0], "bots.s2": board.game.best_bot}
    yield {"house": every_rule(board.game, nudged)}  # One game for them all, since they are many.
    inputs = start_button(SetupScreen(board)).inputs
    # One seat's choice stands for them all.
    for each in {re.sub(r"\.s\d+$", "", each.name): each for each in inputs}.values():
        if each.name.startswith(("names.", "bots.", "count")):
            continue
        limits = [each.attributes[end] for end in ("min", "max") if end in each.attributes]
        # A rule file is not something to press.
        values = [v for v in each.choices or limits or [WORDS] if v not in (each.value, "file")]
        yield {each.name: Random(SEED).choice(values) if DEEP_SEED else values[0]}


def started(board, changes):
    screen = SetupScreen(board, rules=changes.get("house"))
    screen.act("players", {"count": changes.get("count", board.game.usual_seats)})
    fields = start_button(screen).fields(lambda each: changes.get(each.name, each.value))
    return screen.act("start", fields).screen.table


@pytest.mark.slow
@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_whatever_is_offered_can_be_done_and_every_refusal_is_plain(board, monkeypatch):
    seeds, tried, made, needed, faults = Random(SEED), set(), set(), set(), {}
    monkeypatch.setattr(match, "new_seed", lambda: seeds.getrandbits(48))
    for changes in variations(board):
        crawler = Crawler(started(board, changes), tried, seeds.random(), deep=bool(DEEP_SEED))
        crawler.crawl()
        made, needed = made | crawler.made, needed | crawler.needed
        faults |= {kind: f"With {changes}: {fault}" for kind, fault in crawler.faults.items()}
    assert not faults, "\n".join(faults.values())
    assert needed <= made, "No control was seen to make these moves."
