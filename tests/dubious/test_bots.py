"""Bots, and whole games with cards that nobody sensible would make."""

from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from tablegames.dubious import GAME, KIND, Ability, DubiousSetup
from tablegames.dubious.cards import Effect, Target, When
from tablegames.dubious.moves import Aim, Buy, EndMain, EndTurn, Pass, PlayCard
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


def main_phase(table):
    """The sensible bot's moves, until it has done spending."""
    made = []
    while (move := table.bot_move("s1", "sensible")) != EndMain():
        made.append(move)
        table.do(move)
    return made


def test_the_sensible_bot_spends_its_mana_before_it_untaps_any():
    table = Table([card("surge", block("on_play", "gain_mana", amount=5), lasts="once")], [])
    table.give("s1", mana=5)
    assert main_phase(table) == [Buy(), PlayCard("surge"), Buy()]


def test_the_sensible_bot_passes_over_a_bargain_that_would_strand_its_mana():
    gains = [
        card(f"gain{vp}", block("on_play", "gain_vp", amount=vp), cost=vp + 1) for vp in (3, 2)
    ]
    table = Table([*gains, replace(gains[1], id="twin")], [])
    table.give("s1", mana=6, tokens=6)
    main_phase(table)
    assert table.vp == [4, 0]


def test_the_sensible_bot_keeps_mana_for_a_good_ability_and_raises_the_cap_for_a_dear_one():
    table = Table([card("owl", block("others_end", "gain_vp", amount=3, mana=3, pay="tap"))], [])
    assert main_phase(table.lay("owl")) == []
    for amount, raises in ((1, False), (5, True)):
        table = Table([card("vault", block("main", "gain_vp", amount=amount, mana=7))], [])
        table.lay("vault").give("s1", tokens=6)
        table.do(EndMain())
        assert table.bot_move("s1", "sensible") == EndTurn(raises)


def test_the_sensible_bot_saves_a_theft_that_it_can_make_once_until_it_is_worth_making():
    table = Table([card("heist", block("on_play", "steal_vp", "opponent", amount=4))], [])
    table.give("s2", vp=1)
    assert PlayCard("heist") not in main_phase(table)
    table.give("s2", vp=4)
    assert PlayCard("heist") in main_phase(table)


def test_the_sensible_bot_wastes_no_mana_on_a_petty_response_in_its_own_turn():
    nudge = card("nudge", block("response", "tap", "their_card", mana=2, pay="tap"))
    table = Table([nudge], [card("envy", block("opponent_gains", "gain_vp"))]).lay("nudge", "envy")
    table.give("s1", mana=6, tokens=6)
    table.do(Buy())
    assert table.bot_move("s1", "sensible") == Pass()
