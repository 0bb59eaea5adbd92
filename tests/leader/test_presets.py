"""Each preset shows what its question promises."""

import numpy as np
import pytest

from tablegames.leader import (
    ANTIBODIES,
    COLOURS,
    PRESETS,
    VIRUS,
    Rules,
    by_stimulation,
    interact,
    trace,
    virus_majority,
)

BY_NAME = {preset.name: preset for preset in PRESETS}


def virus_shares(name, up_to, **changes):
    preset = BY_NAME[name]
    levels = by_stimulation(preset.cells | changes, preset.rules, up_to, runs=1000, seed=1)
    return virus_majority(levels).mean(axis=0)


def test_l13_there_are_several_each_explained_and_within_reach_of_the_sliders():
    assert len({preset.rules for preset in PRESETS}) == len(PRESETS) >= 5
    for preset in PRESETS:
        assert preset.text.startswith(f"# {preset.title}")
        assert preset.question.endswith("?")
        assert set(preset.cells) <= set(COLOURS)
        assert all(0 <= count <= 200 for count in preset.cells.values())


def test_the_default_is_the_same_for_both_sides():
    twin = dict(zip(COLOURS, ANTIBODIES + VIRUS, strict=True))
    rules, swapped = PRESETS[0].rules, Rules()
    for rule in rules.lines:
        pair = twin[rule.first], twin[rule.second]
        swapped = swapped.with_chance(*pair, rule.effect, twin[rule.colour], rule.chance)
    assert swapped == rules


def test_l12_in_the_default_enemies_fight_and_some_pairs_do_odd_things():
    lines = PRESETS[0].rules.lines
    fights = {(rule.first, rule.second) for rule in lines if rule.effect == "destroy"}
    assert fights >= {(virus, antibody) for virus in VIRUS for antibody in ANTIBODIES}
    assert any(rule.second in VIRUS and rule.colour in ANTIBODIES for rule in lines)


def test_in_the_default_cards_turn_the_result_round():
    shares = virus_shares(PRESETS[0].name, 4)
    assert shares[0] < 0.05
    assert shares[3:].min() > 0.85


def test_duel_goes_to_the_better_fighter_unless_outnumbered_two_to_one():
    shares = virus_shares("duel", 6)
    assert shares[0] > 0.9
    assert shares[6] < 0.1
    assert virus_shares("duel", 6, black=80)[6] == pytest.approx(0.5, abs=0.06)


def test_spark_hangs_on_its_one_green_cell_and_no_other():
    cards = BY_NAME["spark"].stimulation
    assert virus_shares("spark", cards, green=0)[-1] < 0.02
    for changes in ({}, {"black": 39}, {"red": 61}):
        assert virus_shares("spark", cards, **changes)[-1] > 0.97


def test_cycle_passes_the_lead_round_and_the_runs_drift_apart():
    preset = BY_NAME["cycle"]
    paths = trace(preset.cells, preset.rules, preset.stimulation, runs=500, seed=1)
    teams = paths[..., [0, 2, 3]] + paths[..., [1, 5, 4]]  # Rock, paper, scissors.
    leader = teams.mean(axis=0).argmax(axis=1)
    assert leader[np.diff(leader, prepend=-1) != 0].tolist()[:5] == [0, 1, 2, 0, 1]
    assert teams[:, -1].std(axis=0).min() > 3 * teams[:, 2].std(axis=0).max()
    assert (virus_shares("cycle", 4)[2:] > 0.5).tolist() == [True, False, True]


def test_runaway_doubles_with_each_card_unless_there_are_enough_antibodies():
    preset = BY_NAME["runaway"]
    totals = by_stimulation(preset.cells, preset.rules, 9, runs=50, seed=1).sum(axis=2).mean(axis=0)
    assert totals[7:] / totals[6:-1] == pytest.approx(2, rel=0.1)
    assert virus_shares("runaway", 6, red=60, white=60, blue=60)[-1] < 0.02


def test_sudden_death_is_settled_before_a_card_can_matter():
    preset = BY_NAME["sudden-death"]
    none, all_twelve = (interact(preset.cells, preset.rules, cards, seed=1) for cards in (0, 12))
    assert (virus_majority(none) == virus_majority(all_twelve)).mean() > 0.99
    assert virus_majority(none).mean() == pytest.approx(0.5, abs=0.06)
    assert virus_shares("sudden-death", 0, black=40)[0] > 0.65
