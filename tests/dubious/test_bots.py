"""Bots, and whole games with cards that nobody sensible would make."""

from random import Random
from typing import get_args

import pytest

from tablegames.dubious import GAME, KIND, Ability, DubiousSetup
from tablegames.dubious.cards import Effect, Target, When
from tablegames.dubious.moves import Aim, PlayCard
from tablegames.engine import FACILITATOR, Match, Refusal, seat_ids
from tests.dubious.tables import Table, block, card, ids


def any_block(rng):
    while True:
        when, effect, target = (rng.choice(get_args(kind)) for kind in (When, Effect, Target))
        pay = rng.choice(["nothing", "nothing", "tap", "sacrifice"])
        ability = Ability(when, rng.choice([0, 0, 2]), pay, effect, rng.randint(1, 3), target)
        try:
            KIND.check(card("trial", ability, text="Hum."))
        except Refusal:
            continue
        return ability


def wild_table(rng):
    def any_card(name):
        blocks = [any_block(rng) for _ in range(rng.randint(0, 4))]
        text = "Hum." if any(each.effect == "free_text" for each in blocks) else ""
        field = rng.choice(["own", "another", "any"])
        return card(name, *blocks, cost=rng.randint(0, 4), field=field, text=text)

    players = range(rng.randint(2, 5))
    return Table(*([any_card(f"c{seat}{n}") for n in range(5)] for seat in players))


@pytest.mark.parametrize("level", GAME.bots)
def test_any_cards_play_to_an_end_with_every_listed_move_legal_and_no_card_lost(level):
    for seed in range(12):
        rng = Random(seed)
        table = wild_table(rng)
        while not table.over:
            seat = table.waiting.seats[0]
            move = table.bot_move(seat, level)
            if rng.random() < 0.03:
                seat = rng.choice([seat, FACILITATOR])
                view = table.view(seat)
                listed = [each.move for each in view.options + view.by_hand]
                seat, move = (seat, rng.choice(listed)) if listed else (view.asked[0], move)
            table.play(seat, move)
            table.settle()
            for owner, player in table.state.players.items():
                laid = tuple(each.card for each in table.state.field if each.owner == owner)
                cards = sorted(ids(player.hand + player.discard + laid))
                assert cards == ([] if player.out else ids(player.deck))
                assert player.vp >= 0
                assert 0 <= player.mana <= player.tokens
        assert GAME.result(table.state).winner in table.setup.seats


def test_the_sensible_bot_beats_the_random_one():
    wins = 0
    for seed in range(60):
        match = Match(GAME, DubiousSetup(seat_ids(2)), seed)
        match.settle({"s1": "sensible", "s2": "random"})
        wins += GAME.result(match.state).winner == "s1"
    assert wins >= 45


def test_the_sensible_bot_plays_a_bargain_hinders_the_leader_and_shuns_self_harm():
    harm = card("harm", block("your_start", "lose_vp"))
    table = Table([harm, card("raid", block("on_play", "steal_vp", "opponent"))], [], [])
    table.give("s2", vp=2)
    table.give("s3", vp=6)
    table.settle({"s1": "sensible"})
    made = [entry.move for entry in table.log]
    assert made[1:3] == [PlayCard("raid"), Aim("s3")]
    assert PlayCard("harm") not in made
