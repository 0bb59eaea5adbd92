"""Luck is not called a finding, and a finding is not called luck."""

import json
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest
from msgspec.structs import replace

from tablegames import compare
from tablegames.simulation.comparison import comparison
from tablegames.simulation.findings import report
from tablegames.simulation.playtest import play_games, side_of
from tablegames.simulation.shares import Z_95

from .raffle import GAME as RAFFLE

REFERENCE = json.loads((Path(__file__).parents[1] / "reference/dice-odds.json").read_text())
GAMES = 100
LOOKS = (5, 20, 40, 70, GAMES)


def played(games=GAMES, **rules):
    return play_games(RAFFLE, side_of(RAFFLE, rules, games=games), range(games))


@pytest.fixture(scope="module")
def watched():
    """150 comparisons of a rule that only scrambles the luck, each looked at as it sharpens."""
    sides = [played(shuffles=shuffles) for shuffles in range(151)]
    return [
        [comparison(RAFFLE, before.first(count), after) for count in LOOKS]
        for before, after in pairwise(sides)
    ]


def share_of(watched, flagged):
    return sum(any(map(flagged, looks)) for looks in watched) / len(watched)


def test_scrambled_luck_is_flagged_in_at_most_one_comparison_in_twenty(watched):
    assert len(watched[0][0].changes) == 16
    assert share_of(watched, lambda look: look.findings) <= 0.05


def test_a_95_per_cent_test_of_each_measure_would_flag_most_of_those(watched):
    def naive(look):
        pairs = zip(look.before.measures.values(), look.after.measures.values(), strict=True)
        errors = ((a.value - b.value, a.high - a.low, b.high - b.low) for a, b in pairs)
        return any(gap**2 > (first**2 + second**2) / 4 for gap, first, second in errors)

    assert share_of(watched, naive) > 0.5


def test_a_fair_game_of_pure_luck_is_seldom_said_to_be_anything_else(watched):
    def unfair(look):
        return any(side.favoured or side.hindered for side in (look.before, look.after))

    assert share_of(watched, unfair) <= 0.05
    assert share_of(watched, lambda look: {look.before.skill, look.after.skill} != {"luck"}) <= 0.05


@pytest.mark.parametrize(
    "truths",
    [
        {"spin_0": 0.5, "spin_1": 0.5, "spin_2": 0.5},
        {"spin_6": 0.05, "spin_7": 0.05, "seat_2_wins": 0.25},
    ],
)
def test_intervals_hold_the_true_value_19_times_in_20(watched, truths):
    held = [
        measure.low <= truths[name] <= measure.high
        for *_, last in watched
        for name, measure in last.after.measures.items()
        if name in truths
    ]
    error = (0.95 * 0.05 / len(held)) ** 0.5
    assert sum(held) / len(held) == pytest.approx(0.95, abs=1.5 * Z_95 * error)


def test_an_interval_of_a_change_reaches_nothing_only_if_it_could_be_luck(watched):
    real = compare(RAFFLE, {"extra": 20}, games=200)
    changes = [change for look in (*watched[0], real) for change in look.changes.values()]
    assert {change.verdict for change in changes} == {"up", "down", "luck", "same"}
    for change in changes:
        assert (change.low <= 0 <= change.high) == (change.verdict in ("luck", "same"))


@pytest.mark.parametrize("rules", [{}, {"drug_bonus": 5}], ids=["nothing", "a card nobody has"])
def test_what_cannot_matter_changes_no_game(rules):
    result = compare("surgeon", {"cards": 0} | rules, before={"cards": 0}, games=15)
    assert {change.verdict for change in result.changes.values()} == {"same"}


def test_a_change_of_known_size_is_found_and_measured():
    two = next(c for c in REFERENCE["surgeon_one_patient"]["cases"] if c["bonuses"] == [0, 0])
    before, after = Fraction(two["dies"]), Fraction(4, 6) ** 2
    one_patient = {"patients": 1, "cards": 0}
    result = compare(
        "surgeon", one_patient | {"cures_at": 5}, before=one_patient, players=2, games=400
    )
    old, new = result.before.measures["deaths"], result.after.measures["deaths"]
    assert old.low < before < old.high
    assert new.low < after < new.high
    assert result.changes["deaths"].verdict == "up"
    assert result.changes["deaths"].low < after - before < result.changes["deaths"].high


def test_a_seat_that_is_better_is_named():
    found = report(RAFFLE, played(400, extra=10))
    assert (found.favoured, found.fair_share) == (("first_player_wins",), 0.25)
    first = found.measures["first_player_wins"]
    assert first.low < 20 / 50 < first.high


def test_skill_is_found_and_a_good_seat_is_not_mistaken_for_it():
    # Only the first seat guesses, so the expert gains in a quarter of its games.
    skilful = report(RAFFLE, played(600, prize=100))
    assert (skilful.skill, skilful.skill_share) == ("up", 0.25)
    assert skilful.measures["skill"].low < 1 / 4 + 3 / 4 * 1 / 4 < skilful.measures["skill"].high
    assert report(RAFFLE, played(600, extra=40)).skill == "luck"


def test_an_early_look_needs_more_than_a_finished_result():
    before, after = played(60), played(60, extra=20)
    early = [replace(each, side=replace(each.side, games=1000)) for each in (before, after)]
    finished = comparison(RAFFLE, before, after).changes["first_player_wins"]
    assert comparison(RAFFLE, *early).changes["first_player_wins"].low < finished.low
