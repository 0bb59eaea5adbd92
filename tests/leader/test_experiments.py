import csv
import io
import itertools

import numpy as np
import pytest

from tablegames.engine import Refusal
from tablegames.leader import interact
from tablegames.leader.experiments import (
    Difference,
    Location,
    Rerun,
    chaos,
    experiment,
    rerun,
    sweep,
    sweeping,
)
from tablegames.leader.experiments.subject import Runs

KILL = "red + black -> destroy black"
# Every fight is a fair coin, so black outlasts red as in the problem of points.
FAIR = Location({"black": 2, "red": 1}, f"{KILL} 50%\nred + black -> destroy red 50%")


def test_an_experiment_is_the_kernels_runs_and_its_chance_is_the_exact_one():
    result = experiment(FAIR, runs=4000, seed=3)
    assert (result.counts == interact(FAIR.cells, FAIR.rules, 0, 4000, 3)).all()
    assert result.virus_ahead.value == pytest.approx(3 / 4, abs=0.025)
    assert result.mean["red"] == pytest.approx(1 / 4, abs=0.025)


@pytest.mark.parametrize("chance", ["20%", ".2", "0,2", "1/5"])
def test_a_tweak_leaves_the_original_alone_and_is_listed(chance):
    changed = FAIR.with_rule(f"{KILL} {chance}").with_cells(red=5)
    assert changed.changes_from(FAIR) == [
        "red cells: 5 instead of 1",
        "black + red → destroy black: 20% instead of 50%",
    ]
    assert len(FAIR.with_rule(f"{KILL} 0%").rules.lines) == 1


def test_a_rerun_tells_a_real_change_from_none():
    real = rerun(FAIR, FAIR.with_cells(red=2))
    assert real.difference.low < -1 / 4 < real.difference.high
    assert real.findings()[0] == "Now the virus ends ahead less often."
    idle = rerun(FAIR, FAIR.with_rule("blue + blue -> destroy blue 1%"))
    assert idle.findings()[0].startswith("No clear change")


def test_a_difference_covers_the_truth_19_times_in_20():
    draws = np.random.default_rng(1).multinomial(200, [0.15, 0.05, 0.8], 4000).tolist()
    differences = [Difference(gained, lost, 200) for gained, lost, _ in draws]
    assert 0.935 < np.mean([d.low <= 0.1 <= d.high for d in differences]) < 0.965


def test_chaos_finds_a_cell_that_changes_the_odds():
    result = chaos(FAIR, "red", runs=2000)
    assert result.findings()[0] == "One extra cell changes the odds."
    assert result.seed_effect.flipped == pytest.approx(2 * 3 / 4 * 1 / 4, abs=0.04)
    assert (result.gap(result.extra_cell)[0], result.gap(result.new_seed)[0]) == (1, 0)


def test_chaos_does_not_take_reshuffled_meetings_for_an_effect():
    # The extra cell is bound to be destroyed and harms nothing, so the odds stay even.
    crowd = FAIR.with_cells(black=30, red=30).with_stimulation(6)
    for colour in ("red", "black"):
        crowd = crowd.with_rule(f"{colour} + yellow -> destroy yellow")
    result = chaos(crowd, "yellow")
    assert result.cell_effect.flipped > 0.02
    assert "no clear change to the odds" in result.findings()[0]
    assert "changes who meets whom" in repr(result)


def test_chaos_with_no_rules_claims_nothing():
    assert chaos(Location({"black": 9}, "")).findings()[0].startswith("Neither")


def test_a_sweep_of_two_things_has_the_exact_chances_and_a_csv(tmp_path):
    result = sweep(FAIR, {"black": np.arange(1, 4), KILL: ["50%", 0]}, runs=3000)
    exact = {(n, 0): 1 for n in (1, 2, 3)} | {(n, 0.5): 1 - 0.5**n for n in (1, 2, 3)}
    assert result.chances == pytest.approx(exact, abs=0.03)
    result.to_csv(tmp_path / "sweep.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "sweep.csv").read_text("utf-8-sig"))))
    assert [(row["black"], row[KILL]) for row in rows[:2]] == [("1", "0.0"), ("1", "0.5")]
    assert len(rows) == 6


def test_two_results_of_one_pair_can_be_swept_together():
    varied = {KILL: ["90%"], "red + black -> destroy red": ["10%"]}
    assert sweep(FAIR, varied, runs=3000).chances[0.9, 0.1] == pytest.approx(0.19, abs=0.03)


def test_a_flat_sweep_puts_its_highest_and_lowest_down_to_luck():
    flat = sweep(FAIR, {"blue + blue -> destroy blue": [n / 100 for n in range(60)]}, runs=300)
    assert "could be luck" in repr(flat)
    assert "could be luck" not in repr(sweep(FAIR, {"black": [1, 2, 3]}, runs=300))


def test_a_sweep_can_be_stopped_part_way():
    steps = list(itertools.islice(sweeping(FAIR, {"stimulation": range(4)}), 3))
    assert [step.progress for step in steps] == [0, 0.25, 0.5]
    assert "from 2 of the 4 points" in repr(steps[-1])


@pytest.mark.parametrize(
    ("varied", "runs", "reason"),
    [
        ({"black": itertools.count()}, 1, "1 to 101 values"),
        ({"black": range(40), "red": range(40)}, 1, "limit is 1,000"),
        ({"black": range(30), "red": range(30)}, 3000, "limit is 2,000,000"),
        ({"stimulation": [12]}, 20_000, "limit is 25,000,000,000"),
        ({"black": [1]}, 10**9, "1 to 20,000"),
        ({"stimulation": [1, 13]}, 1, "0 to 12"),
        ({"black": [1.5]}, 1, "whole numbers"),
        ({"black": 5}, 1, "list of values"),
        ({"pink": [1]}, 1, "cannot be varied"),
        ({KILL: ["60%"]}, 1, "110%"),
        ({}, 1, "one or two things"),
    ],
)
def test_a_bad_sweep_is_refused_before_it_starts(varied, runs, reason):
    with pytest.raises(Refusal, match=reason):
        sweeping(FAIR, varied, runs=runs)


def test_a_small_rise_that_is_more_than_luck_is_not_from_50_to_50():
    paths, run = np.zeros((10_000, 1, 6), int), np.arange(10_000)
    before, after = Runs(paths, [0], run < 4980), Runs(paths, [0], run < 5020)
    words = Rerun(FAIR, FAIR.with_cells(black=3), 1, before, after).findings()[1]
    assert words.startswith("From 49.80% to 50.20% of 10,000 runs. That rise is more than luck")
