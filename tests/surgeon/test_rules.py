"""Surgeon Races, clause by clause."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from tablegames.engine import AUDIENCE, CHANCE, FACILITATOR, Match, Refusal, seat_ids
from tablegames.mechanics.manual import Adjust, Applied
from tablegames.surgeon import GAME, SurgeonSetup
from tablegames.surgeon.content import patients_of
from tablegames.surgeon.deck import deck_of
from tablegames.surgeon.moves import Deal, Draw, Play, Roll, Throw, Wait
from tests.surgeon.races import DIBS, DRUGS, FREE, MISS, A, B, C, dealt, take


def each(match, counter):
    return [getattr(surgeon, counter) for surgeon in match.state.surgeons]


def refused(match, move, why):
    with pytest.raises(Refusal, match=why):
        take(match, move)


def test_s1_the_default_deal_is_hidden_and_as_even_as_can_be():
    match = Match(GAME, SurgeonSetup(seat_ids(4)), seed=1)
    match.settle()
    hands = [match.view(seat).hand for seat in seat_ids(4)]
    assert [len(hand) for hand in hands] == [10] * 4
    assert sorted(Counter(sum(hands, ())).values()) == [13, 13, 14]
    assert len(set(match.state.queue)) == 25
    assert match.view(AUDIENCE).hand == match.view(FACILITATOR).hand == ()


def test_s1_the_first_turn_moves_on_with_each_patient():
    match, firsts = dealt(3), []
    for _ in range(4):
        firsts += match.waiting.seats
        take(match, 6, 1, 1)
    assert firsts == [A, B, C, A]


def test_s1_a_table_sets_the_mix():
    setup = SurgeonSetup((A, B), cards=6, jail_free_weight=0, drugs_weight=3)
    assert Counter(deck_of(setup)) == {MISS: 3, DRUGS: 9}
    with pytest.raises(Refusal, match="at least one kind"):
        GAME.start(replace(setup, miss_a_turn_weight=0, drugs_weight=0))
    with pytest.raises(Refusal, match="room for 0 cards"):
        GAME.start(replace(setup, cards=0, dibs=True))


def test_s1_a_deal_from_another_deck_is_refused():
    match = Match(GAME, SurgeonSetup((A, B), cards=1, patients=1))
    with pytest.raises(Refusal, match="not dealt from"):
        match.play(CHANCE, Deal(((DIBS,), (DIBS,)), (0,)))
    with pytest.raises(Refusal, match="patients"):
        match.play(CHANCE, replace(match.roll(), queue=(999,)))


def test_s1_a_class_s_own_patients_join_at_least_forty_of_ours():
    assert len(set(patients_of(SurgeonSetup((A, B))))) >= 40
    match = Match(GAME, SurgeonSetup((A, B), patients=3, own_patients=("Al", "Bo")))
    assert {"Al", "Bo"} < {patients_of(match.setup)[n] for n in match.roll().queue}


def test_s1_a_table_s_own_card_is_applied_with_manual_moves():
    match = dealt(own_cards=("Jail a rival, and take a cure",))
    refused(match, Adjust(A, "cures", 1), "one roll or one card")
    take(match, Play("own_1"), Adjust(A, "cures", 1), Adjust(B, "jail", 2))
    refused(match, Adjust(B, "cures", -1), "from 0")
    refused(match, Adjust(B, "cards", 1), "only cures")
    refused(match, Adjust(B, "missed_turns", 1), "S7")
    refused(match, Roll(), "Finish carrying out")
    take(match, Applied(), Wait())
    assert (each(match, "cures"), each(match, "jail")) == ([1, 0], [0, 1])


def test_s2_a_turn_is_one_roll_or_one_card_which_is_discarded():
    match = dealt()
    assert each(match, "jail") == [0, 0]
    refused(match, Wait(), "S2")
    refused(match, Play(DIBS), "do not hold")
    take(match, Play(DRUGS))
    assert (match.view(A).hand.count(DRUGS), each(match, "cards")) == (2, [8, 9])
    assert match.waiting.seats == (B,)


def test_s2_an_empty_hand_rolls_unasked_until_nobody_has_cards():
    match = take(dealt(cards=1, jail_free_weight=0, miss_a_turn_weight=0), Play(DRUGS), 4, 4)
    assert match.waiting.dice == 1
    assert dealt(cards=0).waiting.seats == (A,)


def test_s3_low_rolls_kill_and_all_the_lowest_are_jailed():
    match = take(dealt(3), 2, 3, 2)
    assert (match.state.deaths, each(match, "jail")) == (1, [3, 0, 3])


def test_s3_only_those_who_rolled_count():
    assert each(take(dealt(), Play(DRUGS), 3), "jail") == [0, 3]
    match = take(dealt(), Play(DRUGS), Play(DRUGS))
    assert (match.state.deaths, each(match, "jail")) == (1, [0, 0])


def test_s4_the_highest_roll_cures_and_nobody_is_jailed():
    match = take(dealt(), 1, 4)
    assert (each(match, "cures"), each(match, "jail")) == ([0, 1], [0, 0])


def test_s4_a_tie_is_a_fair_draw_among_those_tied():
    match, rng = take(dealt(3), 5, 4, 5), Random(0)
    draws = Counter(GAME.chance(match.state, rng).winner for _ in range(1000))
    assert set(draws) == {A, C}
    assert 440 < draws[A] < 560
    with pytest.raises(Refusal, match="S4"):
        match.play(CHANCE, Draw(B))
    match.play(CHANCE, Draw(C))
    assert each(match, "cures") == [0, 0, 1]


def test_s5_jail_lasts_for_the_next_three_patients():
    match = take(dealt(), 2, 1)
    refused(match, Roll(), "S5")
    refused(match, Play(DRUGS), "S5")
    refused(match, Play(MISS, A), "S5")
    patients = ((Wait(), 4), (4, Wait()), (Wait(), 4))
    assert [each(take(match, *turns), "jail")[1] for turns in patients] == [2, 1, 0]
    assert each(take(match, 4, 5), "cures") == [3, 1]


def test_s6_get_out_of_jail_free_needs_jail_and_uses_the_turn():
    match = dealt()
    refused(match, Play(FREE), "S6")
    take(match, 2, 1, Play(FREE))
    assert (each(match, "jail"), match.waiting.seats) == ([0, 0], (A,))


def test_s7_missed_turns_queue_up_and_start_on_this_patient():
    match = take(dealt(3), Play(MISS, C), Play(MISS, C))
    assert (match.state.last.turns[-1].did, each(match, "missed_turns")) == ("missed", [0, 0, 1])
    take(match, 4)
    assert (match.waiting.seats, each(match, "missed_turns")) == ((A,), [0, 0, 0])


def test_s7_neither_oneself_nor_a_prisoner_can_be_chosen_even_on_their_last_patient():
    match = take(dealt(), 2, 1, Wait(), 4, 4, Wait(), Wait())
    for target in (A, B, "", "s9"):
        refused(match, Play(MISS, target), "S7")


def test_s7_going_to_jail_wipes_the_queue():
    match = take(dealt(), 1, Play(MISS, A))
    assert (each(match, "jail"), each(match, "missed_turns")) == ([3, 0], [0, 0])


@pytest.mark.parametrize(("face", "cures", "jail"), [(2, [1, 1], [0, 0]), (1, [0, 1], [3, 3])])
def test_s8_the_total_counts_everywhere(face, cures, jail):
    match = take(dealt(), Play(DRUGS), 4, 3, face)
    assert (each(match, "cures"), each(match, "jail")) == (cures, jail)
    assert each(match, "bonus") == [0, 0]


def test_s8_the_bonus_never_stacks_and_is_lost_without_a_roll():
    assert each(take(dealt(), Play(DRUGS), 4, 4, Play(DRUGS)), "bonus") == [2, 0]
    assert each(take(dealt(), Play(DRUGS), 4, 4, Play(MISS, B)), "bonus") == [0, 0]
    assert each(take(dealt(), Play(DRUGS), 4, Play(MISS, A)), "bonus") == [0, 0]


def test_s9_dibs_replaces_one_card_and_voids_the_rolls():
    match = dealt(dibs=True)
    assert (len(deck_of(match.setup)), deck_of(match.setup).count(DIBS)) == (18, 1)
    take(match, 4, 1, 6, Play(DIBS))
    assert (each(match, "cures"), each(match, "jail")) == ([2, 0], [0, 0])


def test_s9_a_prisoner_who_plays_dibs_stays_in():
    match = take(dealt(dibs=True), 1, 2, 1, Play(DIBS))
    assert (each(match, "cures"), each(match, "jail")) == ([1, 0], [2, 0])


def test_s9_the_turn_passes_for_those_yet_to_act():
    match = take(dealt(3, dibs=True), 6, 1, 1, 6, 1, 1, Play(DRUGS), 6, 1)
    race = match.state
    a, b, c = race.surgeons
    race = replace(race, surgeons=(a, replace(b, missed_turns=3), c))
    _, b, c = GAME.apply(race, A, Play(DIBS)).surgeons
    # B serves one for Dibs, and one as first to act on the next patient.
    assert (race.surgeons[2].bonus, c.bonus, b.missed_turns) == (2, 0, 1)


def test_s9_those_who_have_acted_do_not_lose_a_second_turn():
    match = take(dealt(dibs=True), 4, 1, Play(DRUGS), Play(DIBS))
    assert each(match, "bonus") == [0, 2]


def test_s10_most_cures_wins():
    match = take(dealt(patients=2), 1, 4, 1, 2)
    result = GAME.result(match.state)
    assert (match.over, result.winner, result.deaths, result.tied) == (True, B, 1, ())


@pytest.mark.parametrize(
    ("strong", "weak"), [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")]
)
def test_s10_rock_paper_scissors_is_secret_simultaneous_and_repeats_on_a_draw(strong, weak):
    for winner, loser in ((A, B), (B, A)):
        match = take(dealt(patients=1), 1, 1, Throw(weak), Throw(weak))
        assert match.waiting.seats == (A, B)
        before = match.view(loser)
        match.play(winner, Throw(strong))
        assert match.view(loser) == before
        match.play(loser, Throw(weak))
        assert GAME.result(match.state).winner == winner


@pytest.mark.parametrize(("players", "tie_break"), [(2, "coin"), (3, "rock_paper_scissors")])
def test_s10_a_coin_or_lots(players, tie_break):
    match = take(dealt(players, patients=1, tie_break=tie_break), *[1] * players)
    draws = {GAME.chance(match.state, Random(seed)).winner for seed in range(30)}
    assert draws == set(seat_ids(players))
    match.play(CHANCE, Draw(B))
    assert (match.over, match.state.winner) == (True, B)


def test_the_shrewd_bot_wins_well_over_its_quarter_against_three_random_ones():
    wins = 0
    for seed in range(100):
        match = Match(GAME, SurgeonSetup(seat_ids(4), dibs=True), seed)
        match.settle(dict.fromkeys(seat_ids(4), "random") | {B: "shrewd"})
        wins += match.state.winner == B
    assert wins > 38
