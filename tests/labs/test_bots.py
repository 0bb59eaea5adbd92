"""What holds for each of the labs in which bots play."""

import json
from pathlib import Path

import pytest

from tablegames.simulation.shares import Share
from tablegames.simulation.tournament import Standings
from tablegames.surgeon.contest import Outcome, RowsContest
from tablegames_widgets.registry import LABS

KEPT = json.loads((Path(__file__).parents[1] / "formats" / "bots-labs-v1.json").read_bytes())


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("strategy", ["Row 1: Miss A Turn if risk of jail ≥ 10%", "Seed: 1 → 2"]),
        ("balance", ["Card: Own card (3 mana)", "Gain VP: 1 → 2"]),
        ("auction", ["Kind of card: hero → room", "Difficulty: 4 → 2"]),
    ],
)
def test_kept_settings_open_and_say_what_was_changed(name, changes):
    kind = LABS[name]
    assert kind.changes(kind.briefs()[0].start, kind.read(json.dumps(KEPT[name]))) == changes


@pytest.mark.parametrize(
    ("wins", "verdict", "printed"),
    [(276, "Too close to call", "(24–31%)"), (277, "Above fair", "(25.01–31%)")],
)
def test_a_strategys_verdict_agrees_with_its_printed_interval(wins, verdict, printed):
    assert (Share(wins, 1000).low > 0.25) == (verdict == "Above fair")
    tally = {"Mine": wins, "Roller": 1000 - wins, "Gambler": 0, "Planner": 0}
    summary = LABS["strategy"].summary(RowsContest(), Outcome(Standings(tally, 1000, 1000, 1)))
    assert summary.headline.startswith(verdict)
    assert printed in summary.headline
