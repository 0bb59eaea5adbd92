from functools import partial

import numpy as np
import pytest

from tablegames.engine import Match, Refusal, seat_ids
from tablegames.leader import (
    COLOURS,
    GAME,
    LOCATIONS,
    PRESETS,
    Batch,
    LeaderSetup,
    Orders,
    Rules,
    Special,
    moves,
)
from tablegames.leader.experiments import Location, chaos, example_game, finished_game, rerun, sweep
from tablegames.leader.experiments.chaos_and_noise import chaos_further
from tablegames.leader.experiments.reruns import rerun_further
from tablegames.leader.experiments.sweeps import begin_sweep
from tablegames.storage.saves import Save, write_save
from tablegames.storage.seats import seats_named

NO_RULES = Rules()
# Every other colour destroys black on sight, so none survives, and nothing else happens.
CERTAIN = Rules.parse("\n".join(f"{c} + black -> destroy black" for c in COLOURS[1:]))


def played(rules, seed, leaders=1):
    match = Match(GAME, LeaderSetup(seat_ids(2 * leaders), "open", rules), seed)
    match.play_out("random")
    return match


def scripted(rules, orders, seed=0):
    match = Match(GAME, LeaderSetup(seat_ids(2), "open", rules), seed)
    for turn in orders:
        for seat, each in zip(seat_ids(2), turn, strict=True):
            match.play(seat, moves.Send(each))
        match.settle()
    return match


def tables_of(game):
    return [[turn.body.get(at, (0,) * 6) for at in LOCATIONS] for turn in game.leader.turns]


def all_in(location, turn, colours, **more):
    return Orders(tuple(Batch(colour, location, 10 * turn) for colour in colours), **more)


def duel(doctors_place):
    """On turn 2 the virus destroys its first ten black cells."""
    return [
        (
            all_in(
                "heart",
                turn,
                ("black", "green", "yellow"),
                destroy=(Batch("black", "heart", 10),) * (turn == 2),
                stimulate=("colon",) * (turn == 1),
            ),
            all_in(doctors_place, turn, ("red", "white", "blue")),
        )
        for turn in range(1, 6)
    ]


# Both sides put everything in the heart, and do nothing else.
FIGHT = [(Orders(virus.place), doctor) for virus, doctor in duel("heart")]


def assert_reruns_are_the_real(game):
    runs = game.run(10, 5)
    assert (runs.paths[:, 1:] == tables_of(game)).all()
    assert (runs.happened == game.verdict.lives).all()
    assert not runs.short


def test_l4_l17_l18_with_no_rules_every_rerun_is_the_real_game():
    matches = [played(NO_RULES, seed, leaders=16) for seed in range(3)]
    games = [finished_game(match, number) for match in matches for number in range(1, 17)]
    for game in games:
        assert_reruns_are_the_real(game)
    assert {game.verdict.decided_by for game in games} >= {"locations", "cells"}


@pytest.mark.parametrize(
    ("grow", "castrate", "locations"),
    [
        ({}, {3: Special()}, 5),
        ({3: Special()}, {}, 7),
        ({5: Special()}, {5: Special()}, 6),
        ({3: Special()}, {4: Special("testes")}, 6),
        ({3: Special()}, {5: Special("testes2")}, 6),
        ({3: Special()}, {4: Special(burn=True)}, 5),
        ({4: Special()}, {3: Special()}, 6),
        ({4: Special(burn=True)}, {3: Special()}, 7),
    ],
)
def test_l15_certain_outcomes_rerun_exactly_whatever_the_specials(grow, castrate, locations):
    orders = []
    for turn in range(1, 6):
        fight = "testes" if turn <= 3 else "heart"
        virus, doctor = (
            (Batch(fighter, fight, 10 * turn), *all_in("liver", turn, others).place)
            for fighter, *others in (COLOURS[:3], COLOURS[3:])
        )
        specials = grow.get(turn), castrate.get(turn)
        orders.append(
            [Orders(virus, (), (fight,), specials[0]), Orders(doctor, (), (), specials[1])]
        )
    game = finished_game(scripted(CERTAIN, orders))
    assert (len(game.leader.body), game.leader.body["heart"]) == (locations, (0, 0, 0, 90, 0, 0))
    assert_reruns_are_the_real(game)


def test_reruns_follow_the_real_games_distribution():
    rules = PRESETS[0].rules
    turns = next(
        turns
        for seed in range(99)
        if "testes2" in (turns := played(rules, seed).state.leaders[0].turns)[3].body
    )
    orders = [
        [Orders(o.place, (), o.stimulate, o.special) for o in (turn.virus, turn.doctor)]
        for turn in turns
    ]
    games = [finished_game(scripted(rules, orders, seed)) for seed in range(250)]
    real, runs = np.array([tables_of(game) for game in games]), games[0].run(2000, 1)
    again = runs.paths[:, 1:]
    error = again.std(axis=0) * np.sqrt(1 / 250 + 1 / 2000)
    assert (abs(real.mean(axis=0) - again.mean(axis=0)) <= 4.5 * error + 0.1).all()
    assert real.std(axis=0).sum() == pytest.approx(again.std(axis=0).sum(), rel=0.08)
    lived = np.mean([game.verdict.lives for game in games])
    assert lived == pytest.approx(runs.share.value, abs=0.11)


def test_l6_a_rerun_destroys_what_is_there_and_says_so():
    game = finished_game(scripted(NO_RULES, duel("heart")))
    assert "L6" not in repr(rerun(game, runs=10))
    result = rerun(game, game.with_rules(CERTAIN), runs=10)
    assert (result.before.short, result.after.short, result.after.paths.min()) == (0, 10, 0)
    assert "destroyed what was there (L6)" in repr(result)
    assert "(L6)" in repr(chaos(result.changed, runs=10))
    assert "(L6)" in repr(sweep(result.changed, {"red in heart on turn 1": [10]}, runs=10))


def test_l10_a_moved_card_doubles_the_meetings_where_it_lands_and_nowhere_else():
    # Green and yellow make a black cell whenever they meet, so more meetings make more.
    rules = Rules.parse("green + yellow -> create black")
    game = finished_game(scripted(rules, duel("brain")))
    moved = game.with_card_moved(game.cards[0], "heart", turn=5)
    result = rerun(game, moved, runs=200)
    assert result.changes == [
        "the virus’s card in the colon on turn 1 moves to the heart on turn 5"
    ]
    assert (result.before.paths[:, :5] == result.after.paths[:, :5]).all()
    before, after = (
        (runs.paths[:, 5, 1, 0] - runs.paths[:, 4, 1, 0] - 50).mean()
        for runs in (result.before, result.after)
    )
    assert 1.75 < after / before < 2
    assert [share.value for share in result.held("brain")] == [1, 1]


def test_l18_one_extra_cell_can_break_a_dead_heat():
    game = finished_game(scripted(NO_RULES, FIGHT))
    result = chaos(game, "green", runs=50)
    assert [runs.share.value for runs in result.trials.values()] == [1, 0, 1]


def test_any_leader_of_a_save_file_can_be_rerun(tmp_path):
    match, path = played(NO_RULES, 1, leaders=2), tmp_path / "game.json"
    path.write_bytes(write_save(Save(match, seats_named("abcd"))))
    assert finished_game(path, 2).leader == match.state.leaders[1]
    with pytest.raises(Refusal, match="from 1 to 2"):
        finished_game(path, 3)
    with pytest.raises(Refusal, match="cannot be opened"):
        finished_game(tmp_path / "none.json")


def test_l19_an_unfinished_game_is_refused():
    with pytest.raises(Refusal, match="still secret"):
        finished_game(scripted(NO_RULES, duel("heart")[:4]))


@pytest.mark.parametrize(
    ("thing", "reason"),
    [
        ("black", "where and when"),
        ("black in testes2 on turn 1", "there is no 'testes2'"),
        ("black in heart on turn 6", "1 to 5"),
        ("stimulation in heart on turn 1", "0 to 12"),
    ],
)
def test_a_sweep_of_something_that_a_game_lacks_is_refused(thing, reason):
    with pytest.raises(Refusal, match=reason):
        sweep(example_game(), {thing: [13]})


def test_numpy_integers_serve_as_seeds_and_runs():
    game = example_game()
    for run in (rerun, chaos, partial(sweep, varied={"black in brain on turn 1": [0, 1]})):
        assert run(game, runs=np.int8(5), seed=np.int64(1)).rows() == run(game, runs=5).rows()


def test_held_takes_any_case_and_refuses_what_the_game_never_had():
    result = rerun(example_game(), runs=5)
    assert result.held("Brain") == result.held("brain", 5)
    with pytest.raises(Refusal, match="The turn must be a whole number from 0 to 5"):
        result.held("brain", 9)
    with pytest.raises(Refusal, match="no 'spleen'"):
        result.held("spleen")


@pytest.mark.parametrize("name", [3, None, ["black"]])
def test_names_that_are_not_text_are_refused(name):
    game, duel = example_game(), Location.preset("duel")
    for subject in (game, duel):
        for tweak in (
            subject.with_extra_cell,
            partial(subject.with_chance, chance=0.1),
            partial(subject.with_amount, amount=1),
        ):
            with pytest.raises(Refusal, match="in quotes"):
                tweak(name)
    with pytest.raises(Refusal, match="in quotes"):
        game.with_placed(1, name, "brain", 1)


@pytest.mark.parametrize(
    "spellings",
    [
        ("black in brain on turn 1", "Black in the brain on turn 01"),
        ("stimulation in heart on turn 2", "Stimulation  in heart on turn 2"),
        ("red + black -> destroy red", "Black + red → destroy red"),
    ],
)
def test_a_sweep_refuses_one_thing_spelt_two_ways(spellings):
    with pytest.raises(Refusal, match="the same thing"):
        sweep(example_game(), dict.fromkeys(spellings, (0, 1)), runs=1)


def test_steps_add_up_to_the_runs_of_one_call():
    game = example_game()
    changed = game.with_stimulation(4, "heart", turn=2).with_placed(40_000, "red", "liver", 2)
    steps, noise = [rerun_further(None, game, changed, 300, 7)], None
    while steps[-1].after.share.runs < 300:
        steps.append(rerun_further(steps[-1], game, changed, 300, 7))
    assert steps[0].after.share.runs < 50
    whole = rerun(game, changed, runs=300, seed=7)
    assert (steps[-1].rows(), steps[-1].findings()) == (whole.rows(), whole.findings())
    while not noise or noise.original.share.runs < 100:
        noise = chaos_further(noise, game, "black", 100, 7)
    whole = chaos(game, runs=100, seed=7)
    assert (noise.rows(), noise.gap(noise.new_seed)) == (whole.rows(), whole.gap(whole.new_seed))


def test_a_long_point_of_a_sweep_takes_several_steps():
    game = example_game()
    steps = [begin_sweep(game, {"stimulation in brain on turn 1": [8]}, 200, 1)]
    while steps[-1].progress < 1:
        steps.append(steps[-1].further())
    (point,), whole = steps[-1].sweep.points, game.with_stimulation(8, "brain", 1).run(200, 1)
    assert len(steps) > 3
    assert (point.share, point.mean) == (whole.share, tuple(whole.counts.mean(axis=0)))


def test_many_runs_keep_only_the_first_thousand_paths():
    game, result = example_game(), None
    while not result or result.before.share.runs < 1500:
        result = rerun_further(result, game, game, 1500, 1)
    assert len(result.before.paths) == 1000


def test_a_sweep_that_is_too_long_is_told_the_meetings_of_all_its_points():
    game, cards = example_game(), range(7, 12)
    points = (
        game.with_stimulation(one, "brain", 1).with_stimulation(other, "heart", 2)
        for one in cards
        for other in (0, 3, 4)
    )
    meetings = 10_000 * sum(point.interactions for point in points)
    varied = {"stimulation in brain on turn 1": cards, "stimulation in heart on turn 2": (0, 3, 4)}
    with pytest.raises(Refusal, match=f"needs {meetings:,} meetings"):
        sweep(game, varied, runs=10_000)
