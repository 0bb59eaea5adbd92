import json
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import BrokenExecutor, Future
from dataclasses import replace
from itertools import chain, count, repeat
from random import Random
from types import SimpleNamespace
from unittest.mock import Mock

import msgspec
import numpy as np
import pytest

from tablegames import compare, new_match, sweep
from tablegames.engine import CHANCE, Dice, Match, Measure, Refusal, seat_ids
from tablegames.engine.whims import Whims
from tablegames.games import GAMES
from tablegames.simulation import cores
from tablegames.simulation.comparison import comparison
from tablegames.simulation.course import Course
from tablegames.simulation.curve import sides_along
from tablegames.simulation.findings import report
from tablegames.simulation.playtest import match_of, play_games, sharpen, side_of
from tablegames.surgeon.moves import Roll

from .raffle import GAME as RAFFLE

SURGEON = GAMES["surgeon"]
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
def test_the_match_to_watch_is_the_game_that_was_counted(game):
    side = side_of(game, games=3, seed=5)
    played, match = play_games(game, side, range(3)), match_of(game, side, 2)
    assert match.over
    assert played.column("moves")[2] == len(match.log)
    for measure in (*game.measures, *game.endings):
        assert played.column(measure.name)[2] == measure.of(match.state)
    found = report(game, played)
    assert bool(found.about("seats")) == (found.skill is not None) == (game.name != "ward")


@every_game
def test_what_a_match_plays_out_unread_would_have_been_read_the_same(game):
    match = Match(game, game.setup(seat_ids(game.usual_seats)), 3)
    match.play_out()
    assert [match.read(entry.move) for entry in match.log] == [entry.move for entry in match.log]


def test_whims_are_those_of_a_random_of_that_name():
    for draw in (
        lambda rng: rng.random(),
        lambda rng: rng.gauss(0, 1),
        lambda rng: rng.randint(1, 99),
    ):
        lazy, plain = Whims("7/bot/1"), Random("7/bot/1")
        assert [draw(lazy) for _ in range(5)] == [draw(plain) for _ in range(5)]


def test_steps_that_cross_processes_add_up_to_the_whole():
    side = side_of(SURGEON, {"patients": 5}, games=60)
    played = play_games(SURGEON, side, range(1))
    while played.progress < 1:
        played = sharpen(SURGEON, side, pickle.loads(pickle.dumps(played)))
    assert played == play_games(SURGEON, side, range(60))


def test_sides_that_play_the_same_are_spelt_the_same():
    one = side_of(SURGEON, {"sentence": "1", "cures_at": 5, "cards": 10})
    other = side_of(SURGEON, {"cures_at": 5, "sentence": 1}, players=4)
    assert msgspec.json.encode(one) == msgspec.json.encode(other)
    assert one.unchanged == side_of(SURGEON, {"cures_at": 4})


def test_each_player_rolls_the_same_dice_whatever_the_rules():
    def rolls(rules):
        match = match_of(SURGEON, side_of(SURGEON, rules), 0)
        rolled = {seat: [] for seat in match.setup.seats}
        for position, entry in enumerate(match.log):
            if isinstance(entry.move, Dice):
                rolled[match.waiting_at(position).roller].append(entry.move)
        return rolled

    lenient, harsh = rolls({"sentence": 0}), rolls({"sentence": 6, "cures_at": 6})
    assert lenient != harsh
    for seat, dice in harsh.items():
        assert all(one == other for one, other in zip(dice, lenient[seat], strict=False))


@pytest.mark.parametrize(
    ("tables", "changes", "last"),
    [
        ("000 000 111 111", 0, []),
        ("100 111 111 211", 0, []),
        ("000 000 000 000 100 101 201", 0, ["b"]),
        ("100 110 110 210", 0, ["c"]),
        ("100 110 120 220 221 223", 2, ["c"]),
        ("100 100 120 120", 1, ["b", "c"]),
    ],
)
def test_the_lead_changes_only_when_another_is_ahead_alone(tables, changes, last):
    course = Course(("a", "b", "c"), lambda table: dict(zip("abc", map(int, table), strict=True)))
    for table in tables.split():
        course.watch(CHANCE, Dice((1,)), table)
    assert (course.lead_changes, course.last_at_half_time) == (changes, last)


def test_a_comeback_is_a_win_from_last_place_and_seats_are_counted_in_turn_order():
    game = replace(
        RAFFLE,
        scores=lambda raffle: {"s1": 1, "s2": 0},
        turn_order=lambda raffle: ("s2", "s1"),
    )
    played = play_games(game, side_of(game, {"extra": 20}, players=2), range(50))
    second_won = [game.winners(match_of(game, played.side, n).state) == ("s2",) for n in range(50)]
    assert 0 < sum(second_won) < 25
    assert (
        list(played.column("comebacks")) == list(played.column("first_player_wins")) == second_won
    )


def test_a_games_own_measure_takes_the_place_of_a_shared_one():
    game = replace(RAFFLE, measures=(Measure("moves", "Turns", lambda raffle: 7),))
    assert [(m.title, m.value) for m in compare(game, games=2).after.about("length").values()] == [
        ("Turns", 7)
    ]


def test_in_a_game_of_pairs_only_the_first_pair_are_rivals():
    found = compare("leader", players=4, games=2).after
    assert (list(found.about("seats")), found.fair_share) == (
        ["first_player_wins", "seat_2_wins"],
        0.5,
    )
    titles = [each.title for each in found.about("seats").values()]
    assert titles == ["The virus wins", "The doctor wins"]


def test_skill_is_the_best_bots_whichever_bot_plays_the_other_games():
    game = replace(RAFFLE, playtester="wrong")
    played = play_games(game, side_of(game, {"prize": 100}, players=2), range(0, 160, 8))
    assert played.column("skill").all()  # In each of these, the best bot has the seat that guesses.
    assert not played.column("first_player_wins").all()


def test_surgeons_playtester_picks_on_no_seat_more_than_another():
    """With everyone level, the bot that tables are offered always picks on the first."""
    rules = {"jail_free_weight": 0, "drugs_weight": 0}
    match = new_match("surgeon", 4, rules, seed=1)
    match.play("s1", Roll())
    match.play(CHANCE, Dice((6,)))
    view = match.view("s2")
    picked = Counter(SURGEON.playtest_bot(view, Random(n)).target for n in range(300))
    assert picked.keys() == {"s1", "s3", "s4"}
    assert min(picked.values()) > 75


def test_figures_that_read_alike_are_not_put_down_to_luck():
    before = play_games(RAFFLE, side_of(RAFFLE, games=20), range(20))
    shuffled = play_games(RAFFLE, before.side, [*range(4, 20), *range(4)])
    said = repr(comparison(RAFFLE, before, shuffled))
    assert "no clear change" in said
    assert "could be luck" not in said


def test_numbers_may_be_numpys_or_typed_loosely():
    two, five = np.array([2, 5])
    asked = side_of(SURGEON, {"cures_at": five}, players=two, games=five, seed=two)
    assert msgspec.json.encode(asked) == msgspec.json.encode(
        side_of(SURGEON, {"cures_at": 5}, players=2, games=5, seed=2)
    )
    for given in ("05", "+5", " 5 ", "5.0", np.float64(5)):
        assert SURGEON.read_rules({"cures_at": given}) == {"cures_at": 5}
    for given in (4.5, "nan", "inf", 10**400, True, None, object()):
        with pytest.raises(Refusal, match="a whole number"):
            SURGEON.read_rules({"cures_at": given})


def test_a_comparison_is_of_the_games_that_both_sides_have_played():
    before, after = (side_of(RAFFLE, rules, games=50) for rules in ({"prize": 1}, {"extra": 3}))
    some, more = play_games(RAFFLE, before, range(10)), play_games(RAFFLE, after, range(30))
    result = comparison(RAFFLE, some, more)
    assert (result.before.count, result.after.count, result.progress) == (10, 10, 0.2)
    assert result.rules == {"extra": (0, 3), "prize": (1, 0)}
    assert result.beyond_bots == {"extra": "People sulk."}
    assert "People sulk." in repr(result)
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(Refusal, match="Only the house rules can differ"):
        comparison(RAFFLE, some, play_games(RAFFLE, side_of(RAFFLE, seed=2, games=50), range(1)))


def test_a_sweep_is_made_of_the_sides_that_a_comparison_would_play():
    curve = sweep(RAFFLE, "extra", [40, 0, 10], rules={"shuffles": 1}, games=40)
    result = compare(RAFFLE, {"shuffles": 1, "extra": 40}, before={"shuffles": 1}, games=40)
    assert list(curve.points) == [0, 10, 40]
    assert (curve.points[0], curve.points[40]) == (result.before, result.after)
    assert len(curve.rows()) == 1 + 3 * len(result.changes)
    assert curve.beyond_bots in repr(curve)


def test_a_sweep_leaves_out_what_cannot_be_played_and_says_why():
    def start(setup):
        if setup.extra > 20:
            raise Refusal("Too many tickets.")
        return RAFFLE.start(setup)

    curve = sweep(replace(RAFFLE, start=start), "extra", [0, 30], games=1)
    assert (list(curve.points), curve.refused) == ([0], {30: "Too many tickets."})
    with pytest.raises(Refusal, match="Too many tickets"):
        sweep(replace(RAFFLE, start=start), "extra", [30], games=1)


@every_game
def test_a_sweep_takes_in_both_ends_and_the_designers_value(game):
    for name, rule in game.house_rules.items():
        sides, refused = sides_along(game, side_of(game), name)
        assert {rule.low, rule.default, rule.high} <= {*sides, *refused}
        assert len(sides) + len(refused) == min(12, rule.high - rule.low + 1)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: compare("chess"), "no game called"),
        (lambda: compare("surgeon", {"cure": 5}), "no house rule “cure”"),
        (lambda: compare("surgeon", {"cures_at": 7}), "from 2 to 6"),
        (lambda: compare("surgeon", 5), "by name"),
        (lambda: compare("surgeon", games=0), "1 to 100,000"),
        (lambda: compare("surgeon", seed=-1), "A seed"),
        (lambda: compare("leader", players=3), "in pairs"),
        (lambda: sweep("surgeon", "cure"), "no house rule “cure”"),
        (lambda: sweep("surgeon", "cures_at", 5), "a list or a range"),
        (lambda: sweep("surgeon", "cures_at", "345"), "a list or a range"),
        (lambda: sweep("surgeon", ["cures_at"]), "one house rule"),
        (lambda: sweep("surgeon", "cures_at", []), "1 to 200 values"),
        (lambda: match_of(SURGEON, side_of(SURGEON, games=5), 5), "from 0 to 4"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_cause(ask, words):
    with pytest.raises(Refusal, match=words):
        ask()


def test_a_small_job_starts_no_process(monkeypatch):
    monkeypatch.setattr(cores, "_processes", lambda count: pytest.fail("A process was started."))
    ticks = count(step=0.01)
    monkeypatch.setattr(cores, "time", SimpleNamespace(perf_counter=lambda: next(ticks)))
    assert cores.play_sides(RAFFLE, [side_of(RAFFLE, games=200)], cores=8)[0].count == 200


def test_the_games_of_a_process_that_is_killed_are_played_here(monkeypatch):
    lost = Future()
    lost.set_exception(BrokenExecutor())
    pool = Mock(**{"submit.side_effect": chain([lost, Future()], repeat(BrokenExecutor()))})
    monkeypatch.setattr(cores, "_processes", lambda count: pool)
    monkeypatch.setattr(cores, "WORTH_SECONDS", 1e-9)
    side = side_of(RAFFLE, games=130)
    assert cores.play_sides(RAFFLE, [side], cores=2) == [play_games(RAFFLE, side, range(130))]
    assert pool.submit.call_count > 2


UNGUARDED = """
import json
from concurrent.futures import wait
from tablegames import surgeon
from tablegames.simulation import cores
from tablegames.simulation.playtest import side_of

class Patient:  # However slowly the other process starts, its games are the ones that count.
    def __init__(self, count, start=cores._processes):
        self.pool = start(count)
    def submit(self, *task):
        sent.append(self.pool.submit(*task))
        wait(sent)
        return sent[-1]

sent, cores._processes, cores.WORTH_SECONDS = [], Patient, 1e-9
sides = [side_of(surgeon.GAME, {"patients": count}, games=70) for count in (2, 3)]
one, two = (cores.play_sides(surgeon.GAME, sides, count) for count in (1, 2))
print(json.dumps([one == two, sum(future.result().count for future in sent)]))
"""


def test_two_cores_give_the_results_of_one_from_a_script_with_no_guard(tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED)
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    same, played_elsewhere = json.loads(run.stdout)
    assert (same, run.stderr) == (True, "")
    assert played_elsewhere > 0
