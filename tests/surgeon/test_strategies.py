from random import Random

import pytest

from tablegames.engine import Refusal, seat_ids
from tablegames.simulation.tournament import play_fast
from tablegames.surgeon import GAME, SurgeonSetup, legal_moves
from tablegames.surgeon.me import Me, move_for
from tablegames.surgeon.ready import booster, gambler, planner, roller
from tablegames.surgeon.state import Step
from tablegames.surgeon.strategies import READY, Mistake, read_function, tournament_of


def test_the_choices_are_the_legal_moves():
    met = set()

    def bot(view, rng):
        legal = legal_moves(view)
        if view.step is Step.TURN:
            choices = Me(view, rng).choices
            assert all(move_for(choice, view, rng) in legal for choice in choices)
            assert len(choices) == len({getattr(move, "card", "") for move in legal})
            met.update(choices)
        return rng.choice(legal)

    setup = SurgeonSetup(seat_ids(3), dibs=True)
    for seed in range(20):
        play_fast(GAME, setup, dict.fromkeys(setup.seats, bot), Random(seed))
    assert met == {"roll", "wait", "boost", "miss", "free", "dibs"}


def test_the_first_of_two_sees_the_odds_from_a_grid_of_36():
    seen = []

    def spy(me):
        seen.append((me.cure_chance, me.risk, me.still_to_roll, me.lead, len(me.cards)))
        return "roll"

    tournament_of([spy, spy], games=1, patients=1).run()
    assert seen[0] == (13.5 / 36, 6 / 36, 1, 0, 10)


def test_thought_beats_chance():
    rates = tournament_of([planner, booster, gambler, roller], games=400).run().rates
    assert rates["Planner"].low > max(rates["Gambler"].high, rates["Roller"].high)


def test_copies_are_told_apart_and_every_game_has_a_winner():
    wins = tournament_of([*READY.values(), roller], games=14, dibs=True).run().wins
    assert {"Roller (1)", "Roller (2)", "Planner"} < wins.keys()
    assert sum(wins.values()) == 14


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("if me.bonus\n        pass", 2, "end with a colon"),
        ("return 1 +", 2, "cannot read"),
        ("x = true", 2, "Write True, with a capital"),
        ("return best_roll > 3", 2, "in front: me.best_roll"),
        ("if can('roll'): pass", 2, "in front: me.can"),
        ("return cure_chanse", 2, "me.cure_chance"),
        ("total = 1\n    return totl", 3, "Did you mean total"),
        ("return Me.bonus", 2, "Did you mean me"),
        ("return random()", 2, "me.luck"),
        ("return banana", 2, "Check its spelling"),
        ("return me.roll()", 2, 'return "roll"'),
        ("return me.bonus()", 2, "no brackets"),
        ("return me.can()", 2, "round brackets"),
        ("return me.can['roll']", 2, "round brackets"),
        ("if me.can == 'roll': pass", 2, "round brackets"),
        ("if me.can: pass", 2, "round brackets"),
        ("return me.bonus > '1'", 2, "without quotation marks"),
        ("me.bonus = 2", 2, "not change it"),
        ("bonus = bonus + 1", 2, "before it is given a value"),
        ("return 'Roll'", 2, 'small letters.*"roll"'),
        ("return “roll”", 2, "straight quotation marks"),
        ("return 'roll", 2, "quotation mark is missing"),
        ("return me.can('roll'", 2, "bracket is missing"),
        ("if me.bonus = 2: pass", 2, "write == and not ="),
        ("if me.bonus => 2: pass", 2, "Write >="),
        ("if me.bonus && me.lead: pass", 2, "Write and"),
        ("if !me.bonus: pass", 2, "Write not"),
        ("if me.risk < 20%: pass", 2, "as 0.2"),
        ("if me.bonus: pass\n    else if me.lead: pass", 3, "elif"),
        ("if me.bonus: pass\n    else me.lead: pass", 3, "takes no test"),
        ("if me.bonus != 2 # Careful!\n        pass", 2, "end with a colon"),
        ("Return 'roll'", 2, "small letter"),
        ("if me.bonus:\n    return 'roll'", 3, "Indent the line after a colon"),
        ("x = 1\n      x = 2", 3, "Line this up"),
        ("x = 1\nreturn 'roll'", 3, "inside your function"),
        ("x = 1\n    return roll", 3, 'write it as "roll"'),
        ("return me.best_rol", 2, "Did you mean .best_roll"),
        ("x = 0\n    return 1 / x", 3, "division by zero"),
        ("x = 1", 2, "without returning"),
        ("return ['roll']", 2, "one word"),
        ("return 'jump'", 2, "not a choice"),
        ("x = 1\n    return 'wait'", 3, "not in jail"),
        ("return me.can('jump')", 2, "only choices"),
        ("while True: pass", 2, "for ever"),
        ("return sum(range(10**30))", 2, "at most"),
        ("return mine(me)", 2, "calling itself"),
        ("raise SystemExit", 2, "SystemExit"),
        ("return input()", 2, "cannot use input"),
        ("import random", 2, "me.luck"),
        ("try: pass\n    except: pass", 2, "cannot use try"),
        ("pass\nwhile 1: pass", 3, "for ever"),
        ("pass\ndef mine(): pass", 3, "def mine"),
    ],
)
def test_a_mistake_names_its_line(body, line, words):
    with pytest.raises(Mistake, match=words) as caught:
        tournament_of([read_function(f"def mine(me):\n    {body}"), roller], games=5).run()
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("text", "played"),
    [
        ("def mine(me): return helper(me)\ndef helper(me): return 'roll'", "mine"),
        ("def mine(me): return 'roll'\ndef old(me): return mine(me)", "mine"),
        ("def choose(me): return helper(me)\ndef helper(me): return 'roll'", "choose"),
        ("def first(me): return 'roll'\ndef second(me): return 'roll'", "second"),
    ],
)
def test_mine_is_played_and_never_a_helper(text, played):
    assert read_function(text).__name__ == played


@pytest.mark.parametrize("text", ["", "x = 1", "#" * 20_000, "\0", "-" * 9000 + "1"], ids=len)
def test_text_with_no_function_is_refused(text):
    with pytest.raises(Refusal):
        read_function(text)
