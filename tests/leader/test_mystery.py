from itertools import permutations, product
from random import Random

import pytest

from tablegames.engine import Match, Refusal
from tablegames.leader import (
    ANTIBODIES,
    COLOURS,
    GAME,
    PRESETS,
    VIRUS,
    LeaderSetup,
    Rule,
    Rules,
    moves,
    mystery,
    shelf,
)
from tablegames.leader.guesses import score
from tablegames.leader.rule_language import PAIRS, results_of
from tablegames.leader.rules import MAX_REVISIONS
from tablegames.leader.trials import shrewd_play, stirred
from tests.afresh import afresh
from tests.leader.crises import DOCTOR, at_turn, begin, play_turn, virus_share

pytestmark = pytest.mark.slow

FEVER = PRESETS[0].rules


def is_mirrored(rules):
    for order in permutations(ANTIBODIES):
        twin = dict(zip(VIRUS + order, order + VIRUS, strict=True))
        swapped = (
            Rule(twin[r.first], twin[r.second], r.effect, twin[r.colour], r.chance)
            for r in rules.lines
        )
        if Rules.of(swapped) == rules:
            return True
    return False


def test_a_seed_gives_its_own_rules():
    assert afresh(mystery).generate(0) == mystery.generate(0) != mystery.generate(1)
    with pytest.raises(Refusal, match="The seed must be a whole number"):
        mystery.generate(-1)


@pytest.mark.parametrize("seed", range(3))
def test_l12_in_a_mystery_enemies_fight_and_a_few_pairs_are_odd(seed):
    rules, enemies = mystery.generate(seed), list(product(VIRUS, ANTIBODIES))
    fights = [rule for rule in rules.lines if rule.pair in enemies and rule.effect == "destroy"]
    assert {rule.pair for rule in fights} == set(enemies)
    assert 3 <= len(rules.lines) - len(fights) <= 5
    assert all(round(rule.chance, 2) == rule.chance for rule in rules.lines)
    assert is_mirrored(FEVER)
    assert not is_mirrored(rules)


def test_a_mystery_is_balanced_in_whole_games_too():
    assert 0.42 <= virus_share(mystery.generate(1), "random", "random", games=400) <= 0.58


@pytest.mark.parametrize("seed", range(910, 920))
def test_a_mystery_from_the_shelf_is_balanced_for_shrewd_play(seed):
    assert 0.4 <= shrewd_play(shelf.pick(Random(seed)), 1000, seed=1) <= 0.6


@pytest.mark.parametrize("seed", range(3))
def test_the_shelf_holds_what_the_generator_makes(seed):
    """If this fails, run scripts/fill_shelf.py."""
    assert Rules.of(Rule(*line) for line in shelf.shelf()[seed]) == mystery.generate(seed)


def test_a_pick_keeps_each_colour_on_its_side_and_is_seldom_seen_twice():
    def by_side(rules):
        return sorted(
            (sum(c in VIRUS for c in r.pair), r.effect, r.colour in VIRUS, r.chance)
            for r in rules.lines
        )

    shelved = [by_side(Rules.of(Rule(*line) for line in lines)) for lines in shelf.shelf()]
    picks = [shelf.pick(Random(seed)) for seed in range(200)]
    assert all(by_side(rules) in shelved for rules in picks)
    assert len(set(picks)) > 185  # 200 draws from 3,600 repeat about 5 times.


def test_the_shrewd_trial_agrees_with_whole_games_between_shrewd_bots():
    unfair = FEVER.with_chance("black", "red", "destroy", "red", "20%")
    played = virus_share(unfair, "shrewd", "shrewd", games=300)
    assert shrewd_play(unfair, 2000, seed=1) == pytest.approx(played, abs=0.04)


def test_the_checks_fail_unfair_and_lifeless_rules():
    assert mystery.bias(FEVER.with_chance("black", "red", "destroy", "red", "40%"), 0) > 0.08
    assert mystery.bias(FEVER.with_chance("black", "red", "destroy", "black", "40%"), 0) < -0.08
    assert stirred(Rules(), 0) == 0
    assert stirred(FEVER, 0) > mystery.LEAST_STIRRED


def test_a_guess_scores_for_rules_spotted_and_loses_for_rules_invented():
    real = Rules.parse(
        "red + black -> destroy red 10%\nred + green -> destroy red 10%\nred + red -> create blue"
    )
    guess = Rules.parse(
        "red + black -> destroy red 5%\nred + green -> destroy red 21%\nred + red -> destroy red 2%"
    )
    result = score(guess, real)
    assert [each.mark for each in result.marks] == ["close", "spotted", "missed", "wrong"]
    assert (result.points, result.out_of) == (2, 6)


def test_guessing_everything_or_nothing_gains_nothing():
    rules = mystery.generate(0)
    everything = Rules.of(Rule(*p, *result, 0.05) for p in PAIRS for result in results_of(*p))
    assert len(everything.lines) == len(PAIRS) * len(COLOURS)
    assert score(everything, rules).points < score(Rules(), rules).points == 0
    assert score(rules, rules).points == score(rules, rules).out_of > 0


def test_l19_a_guess_is_private_and_is_scored_at_the_reveal():
    match = at_turn(5, rules="red + black -> destroy black 5%")
    right, before = match.setup.rules, match.view()
    match.play(DOCTOR, moves.Guess(right))
    assert (match.view(), match.view(DOCTOR).own.guess) == (before, right)
    assert match.view(DOCTOR).scores == {}
    play_turn(match)
    assert {seat: each.points for seat, each in match.view().scores.items()} == {DOCTOR: 2}
    with pytest.raises(Refusal, match="The game is over"):
        match.play(DOCTOR, moves.Guess(right))


def test_guesses_are_refused_in_an_open_game_and_past_their_limit():
    with pytest.raises(Refusal, match="on show"):
        begin(mode="open").play(DOCTOR, moves.Guess(FEVER))
    match = begin()
    for _ in range(MAX_REVISIONS):
        match.play(DOCTOR, moves.Guess(Rules()))
    with pytest.raises(Refusal, match=f"at most {MAX_REVISIONS} times"):
        match.play(DOCTOR, moves.Guess(Rules()))


def test_l19_playing_again_never_hides_rules_that_were_just_revealed():
    for mode, kept in (("mystery", None), ("open", Rules())):
        match = Match(GAME, LeaderSetup(("s1", "s2"), mode, Rules()), seed=1)
        match.play_out("random")
        assert GAME.play_again(match.state).rules == kept
