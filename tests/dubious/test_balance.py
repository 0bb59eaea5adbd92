"""Playtests, and cards made from Python."""

import pytest
from msgspec.structs import replace

from benchmarks.dubious_grid import compared, pairs, plain_cards
from tablegames.dubious.balance import Playtest, block, make_card, playtest, playtesting, trial
from tablegames.dubious.card_text import LABELS, describe
from tablegames.dubious.cards import Ability
from tablegames.dubious.content import starters
from tablegames.engine import Refusal
from tests.afresh import afresh

JACKPOT = make_card("Jackpot", 0, block("gain_vp", 10))


def counted(games, with_card, without, both, **more):
    return Playtest(JACKPOT, 2, 1, games, games, with_card, without, both, games, **more)


def test_a_card_that_wins_at_once_wins_unless_it_is_stopped():
    result = playtest(JACKPOT, games=30)
    assert result.games_played_in == 30
    assert 6 <= result.wins_in_both <= result.wins_without <= 24 < result.wins_with
    assert (result.verdict, result.loops) == ("stronger", 0)


def test_a_starter_in_its_own_place_changes_no_game():
    rigged, card = afresh(trial), starters()[0]

    def led_by_the_card(*arguments):
        decks = trial.decks(*arguments)
        decks["s1"][0] = card
        return decks

    rigged.decks = led_by_the_card
    *_, result = rigged.playtesting(card, games=20)
    assert 0 < result.wins_with == result.wins_without == result.wins_in_both < 20


def test_a_starter_on_trial_is_in_no_other_place(monkeypatch):
    dealt, deal = set(), trial.decks

    def watched(*arguments):
        decks = deal(*arguments)
        dealt.update(card.title for deck in decks.values() for card in deck)
        return decks

    monkeypatch.setattr(trial, "decks", watched)
    playtest(starters()[0], games=10, players=5, seed=77)
    assert {card.title for card in starters()} - dealt == {starters()[0].title}


def test_a_seed_gives_the_same_games_however_many_follow():
    card = make_card("Wheel", 1, block("gain_vp", mana=1, pay="tap"))
    tenth = list(playtesting(card, games=15, seed=3))[9]
    *_, last = afresh(trial).playtesting(card, games=10, seed=3)
    assert replace(tenth, planned=10) == last
    assert tenth.uses > tenth.plays > 0


def test_the_interval_is_agresti_and_mins():
    # 150 pairs differ one way and 86 the other: 64/1602 ± 1.96 × √(237 - 64²/1602)/1602.
    assert counted(1600, 944, 880, 794).interval == pytest.approx((2.122, 5.868), abs=0.001)


@pytest.mark.parametrize(
    ("wins", "verdict"),
    [((70, 50, 45), "stronger"), ((50, 70, 45), "weaker"), ((55, 50, 35), "too close to call")],
)
def test_a_verdict_needs_more_than_luck(wins, verdict):
    assert counted(100, *wins).verdict == verdict


def test_d18_free_text_is_left_out_and_the_result_says_so():
    mixed = playtest(replace(JACKPOT, text="Everyone must sing."), games=5)
    assert mixed.wins_with == playtest(JACKPOT, games=5).wins_with
    assert "free text cannot be simulated" in repr(mixed)
    with pytest.raises(Refusal, match="all free text"):
        playtesting(make_card("Song", 1, text="Everyone must sing."))


def test_a_card_that_nobody_can_afford_is_said_to_be_unplayed():
    assert "never played it" in repr(playtest(replace(JACKPOT, cost=20), games=5))


def test_a_block_that_the_bots_leave_idle_is_named():
    dear, parting = block("gain_vp", mana=7), block("gain_vp", when="opponent_plays")
    idle = playtest(make_card("Vault", 0, block("gain_vp", 2), dear), games=8)
    assert idle.blocks_used == (8, 0)
    assert "never used “Use in your main phase (pay 7 mana): you gain 1 VP.”" in repr(idle)
    assert "When you play this" not in repr(idle)
    [caution] = playtest(make_card("Won", 0, block("gain_vp", 10), parting), games=1).cautions
    assert "That never happened" in caution
    assert "used “" not in repr(playtest(make_card("Vault", 0, replace(dear, amount=5)), games=8))


@pytest.mark.parametrize(
    ("effect", "when"), [("gain_mana", "on_play"), ("gain_mana", "main"), ("gain_vp", "others_end")]
)
def test_a_larger_benefit_or_a_lower_cost_is_not_clearly_worse(effect, when):
    [card] = [
        c for c in plain_cards() if (c.abilities[0].effect, c.abilities[0].when) == (effect, when)
    ]
    for worse, better in pairs(card):
        assert compared(worse, better, games=12, seed=1).verdict != "weaker", (worse, better)


def test_untapping_five_mana_for_nothing_is_stronger():
    surge = make_card("Surge", 0, block("gain_mana", 5), lasts="once")
    assert playtest(surge, games=16).verdict == "stronger"


def test_d12_loops_are_counted_and_reported():
    blocks = block("gain_vp", when="you_lose"), block("lose_vp", when="you_lose", target="you")
    card = make_card("Hiccups", 0, block("gain_vp", 3), *blocks, block("lose_vp", target="you"))
    result = playtest(card, games=5)
    assert result.loops > 0
    assert "looped and was stopped" in repr(result)


def test_blocks_fill_in_the_usual_choices():
    card = make_card("Gull", 3, block("Steal VP", 2, pay="tap"), block("cards_dearer"))
    assert describe(card) == (
        "Use in your main phase (tap this): steal 2 VP from an opponent.",
        "Passive: each opponent pays 1 more mana for cards.",
    )
    for effect in LABELS["effect"]:
        assert make_card("Any", 1, block(effect), text="Words.").abilities[0].effect == effect


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: block("gain_pv"), 'Did you mean "gain_vp"'),
        (lambda: block("gain_vp", when=3), "Choose from: on_play"),
        (lambda: block("gain_vp", 11), "most allowed is 10"),
        (lambda: block("gain_vp", ...), "whole numbers"),
        (lambda: make_card(3, "Gull"), "starts with its title"),
        (lambda: make_card("Gull", ...), "mana cost"),
        (lambda: make_card("Gull", -1), "least allowed is 0"),
        (lambda: make_card("Gull", 1, "gain_vp"), "come the blocks"),
        (lambda: make_card("Gull", 1, block("cancel", when="main")), "in response"),
        (lambda: playtest("Gull"), "Only a card"),
        (lambda: playtest(replace(JACKPOT, abilities=(Ability(amount=99),))), "most allowed"),
        (lambda: playtest(JACKPOT, games=10**9), "1 to 100,000"),
        (lambda: playtest(JACKPOT, players=6), "2 to 5 players"),
        (lambda: playtest(JACKPOT, seed="x"), "A seed is"),
    ],
)
def test_a_slip_is_refused_with_its_cause(slip, cause):
    with pytest.raises(Refusal, match=cause):
        slip()
