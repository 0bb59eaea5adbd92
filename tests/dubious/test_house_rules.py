"""Each house rule in a scripted game, what bots make of them, and the playtest's measures."""

from random import Random

import pytest

from tablegames.dubious import GAME, DubiousSetup
from tablegames.dubious.moves import Buy, Draw, EndMain, EndTurn, PlayCard, Punish, Settle, Use
from tablegames.engine import Match, Refusal, seat_ids
from tablegames.mechanics.manual import Adjust
from tablegames.simulation.tournament import play_fast
from tests.dubious.tables import Table, block, card, ids

MEDAL = card("medal", block("on_play", "gain_vp"), cost=2, lasts="once")


def measured(duel):
    return {measure.name: measure.of(duel) for measure in (*GAME.measures, *GAME.endings)}


@pytest.mark.parametrize(
    ("rules", "winner", "rounds"),
    [
        # With blank cards and a fixed cap, s1 buys 1 VP a turn from 3, 5, 5... mana.
        ({}, "s1", 10),
        ({"vp_to_win": 4}, "s1", 4),
        ({"starting_vp": 7}, "s1", 3),
        # s1 buys 1, 2, 2... and s2 buys 2, 2, 2...
        ({"vp_price": 2}, "s2", 5),
        ({"vp_price": 2, "second_handicap": 2}, "s1", 6),
        ({"first_handicap": 3}, "s2", 10),
        ({"first_handicap": 10}, "s2", 10),
        ({"tokens": 11}, "s1", 4),
        ({"last_round": 3}, "s2", 3),
        ({"vp_price": 6}, "s2", 30),
    ],
)
def test_a_race_of_buyers_ends_when_arithmetic_says(rules, winner, rounds):
    table = Table([], [], cap_rise=0, **rules)
    table.play_out()
    assert (GAME.winners(table.state), table.state.round) == ((winner,), rounds)


def test_d9_nobody_may_start_with_enough_to_win():
    with pytest.raises(Refusal, match=r"without playing.*D9"):
        GAME.set_up(seat_ids(2), {"vp_to_win": 3, "starting_vp": 3})


def test_d8_the_cap_rises_by_the_house_rule_or_not_at_all():
    table = Table([], [], cap_rise=3)
    table.end_turn(raise_cap=True)
    assert [(table[seat].mana, table[seat].tokens) for seat in ("s1", "s2")] == [(3, 8), (7, 8)]
    table = Table([], [], cap_rise=0)
    table.do(EndMain())
    assert [option.move for option in table.view("s1").options] == [EndTurn()]
    with pytest.raises(Refusal, match="cannot be raised"):
        table.do(EndTurn(raise_cap=True))


@pytest.mark.parametrize(
    ("draws", "choices", "left"), [(0, "", "abc"), (2, "ca", "b"), (3, "", "")]
)
def test_d8_a_player_chooses_what_to_take_back_unless_it_is_all_or_nothing(draws, choices, left):
    table = Table([card(name, lasts="once") for name in "abc"], [], draws=draws)
    table.do(*map(PlayCard, "abc"), EndMain(), *map(Draw, choices))
    assert (table.asked, ids(table["s1"].discard)) == (("raise", "s1"), list(left))


def test_d12_a_loop_is_stopped_at_the_house_limit():
    table = Table([card("pump", block("main", "gain_vp"))], [], loop_limit=4).lay("pump")
    table.do(*[Use("pump")] * 5)
    assert (table.asked, table.vp) == (("loop", "s1"), [4, 0])


def test_d3_big_decks_open_a_second_pack_of_starters():
    match = Match(GAME, DubiousSetup(seat_ids(5), deck_size=8), seed=1)
    match.settle()
    cards = [each for player in match.state.players.values() for each in player.hand]
    assert (len(set(ids(cards))), len({each.title for each in cards})) == (40, 30)


@pytest.mark.parametrize(
    ("rules", "drawn_from"),
    [
        ({"judge_lots": 2, "winner_lots": 3}, "22111"),
        ({"judge_lots": 0, "winner_lots": 1}, "1"),
        ({"deck_size": 2, "winner_lots": 3}, "21"),
    ],
)
def test_d17_the_draw_after_a_rip_follows_the_stakes(rules, drawn_from):
    table = Table([], [], starred=["s1-0"], **rules)
    table.call(Settle(Adjust("s1", "vp", 10)))
    table.settle()
    table.do(Punish("s1-0"))
    table.settle()
    assert "".join(each.id[1] for each in table.state.ceremony.lots) == drawn_from


def test_the_public_house_rules_hold_nobodys_cards():
    house = Table([MEDAL], [], vp_price=4).view("s2").house
    assert (house.entrants, house.vp_price) == ((), 4)


@pytest.mark.parametrize(("price", "move"), [(1, Buy()), (3, PlayCard("medal"))])
def test_the_sensible_bot_weighs_a_card_against_the_price_of_a_vp(price, move):
    table = Table([MEDAL], [], vp_price=price, tokens=4)
    assert table.bot_move("s1", "sensible") == move


@pytest.mark.parametrize(("rules", "move"), [({}, PlayCard("tree")), ({"last_round": 1}, Buy())])
def test_the_sensible_bot_invests_only_if_there_is_time(rules, move):
    table = Table([card("tree", block("your_start", "gain_vp"), cost=3)], [], **rules)
    assert table.bot_move("s1", "sensible") == move


@pytest.mark.parametrize(("price", "raises"), [(5, False), (8, True)])
def test_the_sensible_bot_raises_the_cap_to_a_whole_number_of_vp(price, raises):
    table = Table([], [], vp_price=price)
    table.do(EndMain())
    assert table.bot_move("s1", "sensible") == EndTurn(raises)


def test_the_measures_of_a_short_game():
    table = Table([MEDAL], [], vp_to_win=2, first_handicap=0)
    table.do(PlayCard("medal"))
    assert GAME.scores(table.state) == {"s1": 1, "s2": 0}
    table.do(Buy())
    table.play_out()
    assert measured(table.state) == {
        "rounds": 1,
        "vp_bought": 1 / 2,
        "cards_played": 1 / 10,
        "margin": 2,
        "on_points": True,
        "stopped": False,
    }


def test_the_turn_order_starts_from_whoever_chance_picks():
    # A race to 1 VP is always won by whoever goes first.
    setup = DubiousSetup(seat_ids(3), vp_to_win=1, vp_price=1, deck_size=2)

    def buyer(view, rng):
        return Buy() if view.step == "main" else view.options[-1].move

    players = dict.fromkeys(setup.seats, buyer)
    duels = [play_fast(GAME, setup, players, Random(seed)) for seed in range(12)]
    assert {GAME.winners(duel) for duel in duels} == {(seat,) for seat in setup.seats}
    assert all(GAME.turn_order(duel)[:1] == GAME.winners(duel) for duel in duels)
