"""Each of Surgeon Races' house rules, and what a playtest counts."""

from fractions import Fraction
from random import Random

import pytest

from tablegames.engine import Refusal, seat_ids
from tablegames.simulation.tournament import play_fast
from tablegames.surgeon import GAME, patient_odds
from tablegames.surgeon.deck import deck_of
from tablegames.surgeon.moves import Play, Roll
from tests.surgeon.races import DIBS, DRUGS, MISS, A, B, dealt, take


@pytest.mark.parametrize("cures_at", range(2, 7))
def test_s3_the_roll_that_cures(cures_at):
    assert take(dealt(cures_at=cures_at), cures_at, 1).state.last.cured_by == A
    assert take(dealt(cures_at=cures_at), cures_at - 1, 1).state.deaths == 1
    assert patient_odds([0] * 4, cures_at=cures_at).dies == Fraction(cures_at - 1, 6) ** 4


@pytest.mark.parametrize("sentence", [1, 5])
def test_s5_a_sentence_lasts_for_so_many_patients(sentence):
    match = take(dealt(cards=0, sentence=sentence), 2, 1)
    take(match, *[6] * sentence)
    assert [(each.cures, each.jail) for each in match.state.surgeons] == [(sentence, 0), (0, 0)]


def test_s5_with_no_sentence_nobody_is_jailed_and_missed_turns_stand():
    race = take(dealt(sentence=0), 1, Play(MISS, A)).state
    assert (race.deaths, race.last.jailed) == (1, ())
    assert (race.surgeons[0].sentences, race.surgeons[0].missed_turns) == (0, 1)


@pytest.mark.parametrize("bonus", [0, 6])
def test_s8_the_drug_bonus(bonus):
    race = take(dealt(drug_bonus=bonus), Play(DRUGS), 6, 6, 1).state
    assert race.last.turns[-1].total == 1 + bonus


def test_s7_one_card_can_cost_several_turns():
    match = take(dealt(turns_missed=3), Play(MISS, B), 6, 6)
    assert (match.state.treated, match.waiting.seats) == (3, (B,))


def test_s9_extra_dibs_cards_replace_others_while_there_is_room():
    deck = deck_of(GAME.read_setup({"seats": (A, B), "dibs": True, "extra_dibs": 4}))
    assert (deck.count(DIBS), len(deck)) == (5, 20)
    with pytest.raises(Refusal, match="room for 2 cards"):
        GAME.set_up((A, B), {"cards": 1, "extra_dibs": 3})


@pytest.mark.parametrize(
    ("rules", "rolled", "move"),
    [
        ({}, 1, Roll()),
        ({"cures_at": 6}, 1, Play(DRUGS)),
        ({"drug_bonus": 5}, 1, Play(DRUGS)),
        ({}, 5, Play(DRUGS)),
        ({"drug_bonus": 0}, 5, Roll()),
    ],
)
def test_the_shrewd_bot_weighs_a_card_by_the_table_s_rules(rules, rolled, move):
    assert take(dealt(**rules), rolled).bot_move(B, "shrewd") == move


def test_a_race_s_measures():
    race = take(dealt(patients=3), 6, 1, 2, Play(DRUGS), 5, Play("jail_free")).state
    counted = {each.name: each.of(race) for each in GAME.measures + GAME.endings}
    assert GAME.scores(race) == {A: 2, B: 0}
    assert counted == {
        "deaths": 1 / 3,
        "sentences": 1,
        "winning_margin": 2,
        "cards_played": 1,
        "won_outright": True,
        "tie_break": False,
    }


def test_deaths_with_no_cards_and_no_jail_are_as_the_dice_say():
    setup = GAME.set_up(seat_ids(3), {"cards": 0, "sentence": 0, "cures_at": 6, "patients": 200})
    bots = dict.fromkeys(setup.seats, GAME.bots["shrewd"])
    deaths = sum(play_fast(GAME, setup, bots, Random(seed)).deaths for seed in range(20))
    assert deaths / 4000 == pytest.approx((5 / 6) ** 3, abs=0.025)
