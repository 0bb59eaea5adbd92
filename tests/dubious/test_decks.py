"""Set-up (D2, D3, D6, D7)."""

import pytest

from tablegames.dubious import GAME, DubiousSetup, Entrant, Signed
from tablegames.dubious.content import starters, trophies
from tablegames.dubious.moves import ChooseDeck, Deal
from tablegames.engine import AUDIENCE, CHANCE, FACILITATOR, Match, Refusal, seat_ids
from tests.dubious.tables import Table, card, entrant, ids


def dealt(players, *entrants, trophy=None, seed=1):
    match = Match(GAME, DubiousSetup(seat_ids(players), entrants, trophy), seed)
    match.settle()
    return match


def choosing():
    return Table([card(name) for name in "abcdef"], [card(name) for name in "uvwxyz"], [])


def test_d2_a_prototype_or_anothers_card_cannot_be_in_a_deck():
    for stranger in ("cup", "z"):
        with pytest.raises(Refusal, match="D2"):
            choosing().play("s1", ChooseDeck((*"abcd", stranger)))
    with pytest.raises(Refusal, match="must be a prototype"):
        dealt(2, entrant("s1", [card("a")]), trophy=card("a"))


def test_d3_a_short_collection_is_topped_up_and_the_starters_are_kept():
    match = dealt(2, Entrant("s1", "ann", cards=(Signed(card("a")), Signed(card("b")))))
    hand = match.view("s1").hand
    assert ids(hand[:2]) == ["a", "b"]
    assert [each in starters() for each in hand[2:]] == [True] * 3
    match.play_out()
    kept = GAME.result(match.state).dealt
    assert [held.card for held in kept if held.owner == "ann"] == list(hand[2:])
    assert len(kept) == 8


@pytest.mark.parametrize("count", [4, 6])
def test_d3_starters_top_a_deck_up_to_exactly_five(count):
    match = Match(GAME, DubiousSetup(seat_ids(2), (entrant("s2", []),), card("cup")), seed=1)
    with pytest.raises(Refusal, match="D3"):
        match.play(CHANCE, Deal("s1", {"s1": tuple(ids(starters()[:count]))}))


def test_a_dealt_card_never_shares_an_id_with_one_that_was_brought():
    hoarder = Entrant("s1", cards=tuple(map(Signed, starters() + trophies())))
    state = dealt(5, hoarder).state
    fresh = [state.trophy, *(each for cards in state.dealt.values() for each in cards)]
    assert len(set(ids(fresh)) - set(ids(starters() + trophies()))) == 21


def test_d6_seats_alone_give_five_cards_five_tokens_and_a_random_first_player():
    states = [dealt(3, seed=seed).state for seed in range(20)]
    assert {state.active for state in states} == {"s1", "s2", "s3"}
    assert states[0].trophy in trophies()
    assert {(len(p.hand), p.tokens, p.vp) for p in states[0].players.values()} == {(5, 5, 0)}


def test_d6_decks_are_chosen_at_once_and_in_secret():
    table, other = choosing(), choosing()
    assert (table.asked, bool(table.waiting.together)) == (("choose", "s1", "s2"), True)
    table.play("s2", ChooseDeck(tuple("uvwxy")))
    other.play("s2", ChooseDeck(tuple("vwxyz")))
    for seat in ("s1", "s3", AUDIENCE, CHANCE, FACILITATOR):
        assert table.view(seat) == other.view(seat)
    table.play("s1", ChooseDeck(tuple("bcdef")))
    assert (table.asked, ids(table.view("s1").hand)) == (("main", "s1"), list("bcdef"))


@pytest.mark.parametrize("cards", ["abcd", "abcdef", "aabcd"])
def test_d14_set_up_refuses_any_deck_but_five_different_cards(cards):
    with pytest.raises(Refusal, match="exactly 5"):
        choosing().play("s1", ChooseDeck(tuple(cards)))


def test_a_muddled_set_up_is_refused():
    with pytest.raises(Refusal, match="here twice"):
        dealt(2, entrant("s1", [card("a")]), entrant("s2", [card("a")]))
    with pytest.raises(Refusal, match="different seat"):
        dealt(2, entrant("s9", []))


def test_d7_the_first_two_players_start_with_three_and_four_mana_once():
    table, mana = Table([], [], []), []
    for _ in range(5):
        mana.append(table[table.state.active].mana)
        table.end_turn()
    assert mana == [3, 4, 5, 5, 5]


def test_d7_the_handicaps_follow_the_first_player_round_the_table():
    entrants = tuple(entrant(seat, []) for seat in seat_ids(3))
    match = Match(GAME, DubiousSetup(seat_ids(3), entrants, card("cup")), seed=1)
    match.play(CHANCE, Deal("s3", {}))
    assert [player.mana for player in match.view().players] == [4, 5, 3]
