"""One run as a film of its meetings, and twins."""

import json
import pickle
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from tablegames.engine import Refusal
from tablegames.leader import COLOURS, PRESETS, Rules, interact, virus_majority
from tablegames.leader.experiments.twins import twin_odds
from tablegames.leader.simulator.meetings import film

REFERENCE = Path(__file__).parents[1] / "reference"
CASES = json.loads((REFERENCE / "interactions.json").read_text())["cases"]
BY_NAME = {preset.name: preset for preset in PRESETS}
FEVER, BUTTERFLY, SPARK = (BY_NAME[name] for name in ("fever", "butterfly", "spark"))
WORD, GOLDEN = 2**64, 0x9E3779B97F4A7C15


def split_mix(word):
    word = (word + GOLDEN) % WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return word ^ word >> 31


def by_brute_force(cells, rules, meetings, seed):
    """Every meeting, with every cell in a list."""
    line = [colour for colour in COLOURS for _ in range(cells.get(colour, 0))]
    for number in range(1, meetings + 1):
        place = split_mix(seed) + 2 * number * GOLDEN
        roll, picks = (split_mix(place) >> 11) / 2**53, split_mix(place + GOLDEN)
        pair = fired = None
        if len(line) > 1:
            others = list(line)
            one = others.pop(picks % 2**32 * len(line) >> 32)
            pair, left = (one, others[(picks >> 32) * len(others) >> 32]), roll
            fired = next((r for r in rules.for_pair(*pair) if (left := left - r.chance) < 0), None)
        if fired and fired.effect == "create":
            line = sorted([*line, fired.colour], key=COLOURS.index)
        elif fired:
            line.remove(fired.colour)
        yield number, pair, roll, fired, tuple(map(line.count, COLOURS))


def told(meeting):
    return meeting.number, meeting.pair, meeting.roll, meeting.rule, meeting.counts


def finished_odds(twins, cells):
    odds = None
    while not (odds and odds.done):
        odds = twin_odds(cells, twins.rules, twins.stimulation, twins.seed, twins.extra, odds)
    return odds


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_l11_l12_each_twins_kept_meetings_are_those_of_a_run_by_brute_force(preset):
    twins = film(preset.cells, preset.rules, 2, seed=7, extra="red")
    for dish, more in enumerate((0, 1)):
        cells = preset.cells | {"red": preset.cells["red"] + more}
        truth = list(by_brute_force(cells, preset.rules, 2000, seed=7))
        kept = list(map(told, twins.meetings(dish)))
        assert kept[:500] == truth[:500]
        assert kept == [truth[number - 1] for number, *_ in kept]
        assert kept[-1] == truth[-1]


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_l10_l12_films_end_as_the_exact_odds_say(case):
    rules, runs = Rules.parse("\n".join(case["rules"])), 2000
    films = (film(case["cells"], rules, case["stimulation"], seed) for seed in range(runs))
    ends = np.array([each.ends[0] for each in films])
    sd, ahead = np.array(case["sd"]), case["virus_majority"]
    assert (abs(ends.mean(axis=0) - case["mean"]) <= 4 * sd / runs**0.5 + 1e-3).all()
    assert ends.std(axis=0) == pytest.approx(sd, rel=0.12, abs=0.03)
    assert virus_majority(ends).mean() == pytest.approx(ahead, abs=0.04)


def test_a_card_continues_the_same_run():
    longest = {met.number: met for met in film(FEVER.cells, FEVER.rules, 12).meetings()}
    assert max(longest) == 2_048_000
    assert len(longest) < 900
    for cards in range(6):
        *_, last = film(FEVER.cells, FEVER.rules, cards).meetings()
        assert last == longest[500 * 2**cards]


def test_a_film_skips_to_meetings_in_which_something_happened():
    later = [met for met in film(FEVER.cells, FEVER.rules, 3).meetings() if met.number >= 500]
    changed = [now for before, now in pairwise(later) if now.counts != before.counts]
    assert len(changed) > 50
    assert all(met.rule for met in changed)


@pytest.mark.parametrize("cells", [{}, {"red": 1}])
def test_l11_with_fewer_than_two_cells_nobody_meets(cells):
    lonely = film(cells, Rules.parse("red + red -> destroy red"), 1)
    assert {(met.pair, met.rule) for met in lonely.meetings()} == {(None, None)}
    assert lonely.ends == lonely.starts


def test_a_film_survives_pickling_and_lists_its_meetings_for_a_spreadsheet():
    certain = film({"red": 2}, Rules.parse("red + red -> destroy red"), extra="red")
    heading, *rows = pickle.loads(pickle.dumps(certain)).rows()
    start, first, *_ = (dict(zip(heading, row, strict=True)) for row in rows if row[0] == "B")
    assert len(rows) == 2 * 501
    assert (start["red"], first["red"], first["result"]) == (3, 2, "destroy red")


@pytest.mark.parametrize(
    ("bad", "reason"),
    [({"stimulation": 13}, "0 to 12"), ({"seed": -1}, "seed"), ({"extra": "pink"}, "not a colour")],
)
def test_bad_settings_are_refused(bad, reason):
    with pytest.raises(Refusal, match=reason):
        film(FEVER.cells, FEVER.rules, **bad)


def test_butterflys_twins_set_out_together_and_end_far_apart_with_the_odds_unchanged():
    preset = BUTTERFLY
    twins = film(preset.cells, preset.rules, preset.stimulation, preset.seed, preset.extra)
    counts = np.array([[met.counts for met in twins.meetings(dish)] for dish in (0, 1)])
    first, second = counts[..., :3].sum(axis=2) / counts.sum(axis=2)
    assert abs(first - second)[:400].max() < 0.08
    assert (first[-1], second[-1]) == pytest.approx((1, 0), abs=0.01)
    assert counts.sum(axis=2).min() > 25
    assert "changed who won this run, but not the odds" in finished_odds(
        twins, preset.cells
    ).sentence(twins)


def test_a_cell_that_changes_the_odds_is_said_to():
    cells = SPARK.cells | {"green": 0}
    twins = film(cells, SPARK.rules, SPARK.stimulation, extra="green")
    odds = finished_odds(twins, cells)
    assert odds.without.value < 0.02 < 0.97 < odds.with_extra.value
    assert odds.sentence(twins).startswith("One extra green cell changed the odds: in 2,000 runs")


def test_the_odds_come_in_steps_that_add_up_and_give_no_verdict_early():
    twins = film(FEVER.cells, FEVER.rules, 4, extra="black")
    first = twin_odds(FEVER.cells, FEVER.rules, 4, 1, "black")
    assert 0 < first.progress < 1
    assert first.sentence(twins).startswith("Checking")
    odds = finished_odds(twins, FEVER.cells)
    for share, black in ((odds.without, 40), (odds.with_extra, 41)):
        ends = interact(FEVER.cells | {"black": black}, FEVER.rules, 4, runs=2000, seed=1)
        assert share.hits == virus_majority(ends).sum()


@pytest.mark.slow
def test_a_cell_that_cannot_change_the_odds_is_seldom_said_to():
    # The virus ends ahead just when red loses the duel, with an idle yellow or without.
    rules = Rules.parse("black + red -> destroy black 50%\nblack + red -> destroy red 50%")
    cells = {"black": 1, "red": 1}
    odds = [twin_odds(cells, rules, 0, seed, "yellow") for seed in range(200)]
    assert all(each.done and each.difference.flipped > 0.1 for each in odds)
    assert sum(each.changed for each in odds) <= 6
