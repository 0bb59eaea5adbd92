"""What must hold of every game.

A game with secrets supplies `tests/<game>/secrets.py`. Its `other_secrets(state, rng)` yields
pairs: the seats that know some secret, and the state with that secret changed.
"""

import math
from functools import cache
from importlib import import_module
from random import Random

import msgspec
import pytest

from tablegames.engine import AUDIENCE, CHANCE, FACILITATOR, Match, Refusal, seat_ids
from tablegames.games import GAMES
from tablegames.storage.saves import Save, read_save, write_save
from tablegames.storage.seats import seats_named
from tests.engine import sealed
from tests.house_rules import as_far_as_allowed, mixes

ALL = GAMES | {"sealed": sealed.SEALED}
every_game = pytest.mark.parametrize("game", ALL.values(), ids=ALL)


def played(game, players, seed):
    match = Match(game, game.setup(seat_ids(players)), seed)
    match.play_out("random")
    return match


def matches(game, seeds=1):
    sizes = {game.seats[0], game.usual_seats, game.seats[-1]}
    return [played(game, players, seed) for players in sizes for seed in range(seeds)]


@cache
def _by_house_rules(name):
    game, found = ALL[name], []
    for seed, (players, wanted) in enumerate(mixes(game) if game.house_rules else ()):
        rules = as_far_as_allowed(game, players, wanted)
        match = Match(game, game.set_up(seat_ids(players), rules), seed)
        try:
            match.play_out(list(game.bots)[seed % 2 - 1])
        except Exception as error:
            error.add_note(f"With {players} players, the seed {seed} and {rules}")
            raise
        found.append(match)
    return found


def by_house_rules(game):
    """Finished games, by the weakest bot and the best in turn."""
    return [copy_of(match) for match in _by_house_rules(game.name)]


def with_moments(game):
    """Games, and how many moments of each to look at."""
    return [(each, 60) for each in matches(game)] + [(each, 6) for each in by_house_rules(game)]


def moments(match, most):
    """The match wound back to points spread over its log."""
    for position in range(0, len(match.log) + 1, 1 + len(match.log) // most):
        match.position = position
        yield match


@every_game
def test_random_play_ends_with_a_result_at_every_table_size(game):
    for players in game.seats:
        for seed in range(3):
            match = played(game, players, seed)
            assert match.over
            assert msgspec.json.encode(game.result(match.state)) != b"{}"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_house_rules_give_a_game_that_ends_or_are_refused_with_a_clause(game):
    refusals = []
    for players, rules in mixes(game):
        try:
            game.set_up(seat_ids(players), rules)
        except Refusal as refusal:
            refusals.append(refusal)
    assert not [refusal for refusal in refusals if not refusal.clause]
    finished = by_house_rules(game)
    assert any(game.changes_in(match.setup) for match in finished) == bool(game.house_rules)
    for match in finished:
        assert match.over
        shares = [ending.of(match.state) for ending in game.endings]
        assert not shares or sum(shares) == pytest.approx(1)
        for measure in game.measures:
            value = measure.of(match.state)
            assert 0 <= value <= 1 if measure.share else math.isfinite(value), measure.name


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_save_and_the_next_game_keep_the_house_rules(game):
    for match in by_house_rules(game):
        rules = game.rules_in(match.setup)
        if game.play_again:
            assert game.rules_in(game.play_again(match.state)) == rules
        match.position = min(match.position, 150)
        save = Save(match, seats_named([""] * len(match.setup.seats)))
        loaded = read_save(write_save(save), ALL).match
        assert (game.rules_in(loaded.setup), loaded.state) == (rules, match.state)


@every_game
def test_the_winners_are_players_and_the_result_agrees(game):
    for match in matches(game) + by_house_rules(game):
        winners, result = game.winners(match.state), msgspec.to_builtins(game.result(match.state))
        assert len(set(winners) & set(match.setup.seats)) == len(winners)
        if "winner" in result or "winners" in result:
            assert winners == (result.get("winners") or (result["winner"],))


@every_game
def test_the_best_bot_plays_unless_another_is_named(game):
    told, untold = (Match(game, game.setup(seat_ids(game.seats[0])), seed=1) for _ in range(2))
    told.play_out(game.best_bot)
    untold.play_out()
    assert told.log == untold.log


@every_game
def test_once_the_game_is_over_every_move_is_refused(game):
    match = played(game, game.usual_seats, seed=0)
    for entry in match.log:
        with pytest.raises(Refusal):
            match.play(entry.seat, entry.move)


@every_game
def test_a_seed_decides_a_game(game):
    first, again, other = (played(game, game.usual_seats, seed).log for seed in (1, 1, 2))
    assert first == again != other


@every_game
def test_a_save_replays_to_the_same_state(game):
    for whole in matches(game):
        seats = seats_named([""] * len(whole.setup.seats))
        for match in moments(whole, most=5):
            loaded = read_save(write_save(Save(match, seats)), ALL).match
            assert loaded.state == match.state
            assert loaded.log == match.log[: match.position]


@every_game
def test_any_move_at_any_time_is_played_or_refused_and_a_refusal_changes_nothing(game):
    rng, refusals = Random(0), 0
    for whole, most in with_moments(game):
        moves = [entry.move for entry in whole.log]
        seats = [*whole.setup.seats, CHANCE, FACILITATOR, AUDIENCE, "stranger"]
        for match in moments(whole, most):
            before = msgspec.msgpack.encode(match.state)
            for move in rng.sample(moves, min(8, len(moves))):
                seat = rng.choice(match.waiting.seats or seats if rng.random() < 0.6 else seats)
                trial = copy_of(match)
                try:
                    trial.play(seat, move)
                except Refusal:
                    refusals += 1
                    assert (trial.position, trial.log) == (match.position, match.log)
                else:
                    assert seat not in (AUDIENCE, "stranger")
                    trial.view()
            assert msgspec.msgpack.encode(match.state) == before
    assert refusals


def copy_of(match):
    copy = object.__new__(Match)
    vars(copy).update({k: v[:] if isinstance(v, list) else v for k, v in vars(match).items()})
    return copy


@pytest.mark.parametrize("name", [name for name, game in ALL.items() if game.has_secrets])
def test_changing_a_secret_changes_no_view_of_those_who_do_not_know_it(name):
    game, rng, changed = ALL[name], Random(0), 0
    module = sealed if name == "sealed" else import_module(f"tests.{name}.secrets")
    for whole, most in with_moments(game):
        for match in moments(whole, most):
            for knowers, other in module.other_secrets(match.state, rng):
                changed += other != match.state
                assert game.waiting_for(other) == match.waiting
                for seat in {*match.setup.seats, AUDIENCE, FACILITATOR} - set(knowers):
                    assert game.view(other, seat) == match.view(seat)
    assert changed


@every_game
def test_a_table_of_the_wrong_size_is_refused(game):
    for players in (game.seats[0] - 1, game.seats[-1] + 1):
        with pytest.raises(Refusal, match=f"not {players}"):
            Match(game, game.setup(seat_ids(players)))
