"""A turn (D8-D11, D13)."""

import pytest

from tablegames.dubious import GAME
from tablegames.dubious.moves import Buy, Draw, EndMain, EndTurn, Pass, PlayCard, Use
from tablegames.engine import Refusal
from tests.dubious.tables import Table, block, card, ids


def test_d8_recharge_untaps_only_your_own_cards_and_tokens():
    table = Table([card("a")], [card("b")]).lay("a", "b", tapped=True)
    table.do(Buy())
    table.end_turn()
    assert (table.field["a"].tapped, table.field["b"].tapped, table["s1"].mana) == (True, False, 0)
    table.end_turn()
    assert (table.field["a"].tapped, table["s1"].mana) == (False, 5)


def test_d8_vp_cost_three_mana_as_often_as_you_can_pay():
    table = Table([], [])
    table.give("s1", mana=8, tokens=8)
    table.do(Buy(), Buy())
    with pytest.raises(Refusal, match="costs 3 mana, and you have 2"):
        table.do(Buy())
    assert table.vp == [2, 0]


def test_d8_triggers_come_before_opponents_at_the_start_and_after_them_at_the_end():
    watcher = card("w", block("others_start", "gain_vp"), block("others_end", "gain_vp"))
    clock = card("c", block("your_start", "gain_vp"), block("your_end", "gain_vp"))
    table = Table([watcher], [clock]).lay("w", "c")
    table.end_turn()
    assert (table.asked, table.vp) == (("window", "s1"), [0, 1])
    table.do(Pass(), EndMain())
    assert (table.asked, table.vp) == (("window", "s1"), [0, 1])
    table.do(Pass())
    assert (table.asked, table.vp) == (("raise", "s2"), [0, 2])


def test_d8_you_draw_one_discarded_card_of_your_choice():
    table = Table([card("a", lasts="once"), card("b", lasts="once")], [])
    table.do(PlayCard("a"), PlayCard("b"), EndMain())
    with pytest.raises(Refusal, match="not in your discard"):
        table.do(Draw("s1-4"))
    table.do(Draw("b"))
    assert (ids(table["s1"].discard), table.asked) == (["a"], ("raise", "s1"))
    table.do(EndTurn())
    table.end_turn()
    table.do(EndMain())
    assert ids(table["s1"].hand)[-2:] == ["b", "a"]


def test_d8_raising_the_cap_gives_everybody_a_tapped_token():
    table = Table([], [], [])
    table.end_turn(raise_cap=True)
    mana = [(player.mana, player.tokens) for player in table.state.players.values()]
    assert mana == [(3, 6), (5, 6), (5, 6)]


def test_d8_effects_that_trigger_together_resolve_clockwise_from_the_active_player():
    decks = [[card(name, block("host_start", "gain_vp"))] for name in "abc"]
    table = Table(*decks).lay(*"abc", host="s2")
    table.end_turn()
    assert table.said[-3:] == ["s2 gains 1 VP", "s3 gains 1 VP", "s1 gains 1 VP"]


def test_d9_ten_on_your_own_turn_wins_before_the_next_effect():
    table = Table([card("a", block("on_play", "gain_vp"), block("on_play", "lose_vp"))], [])
    table.give("s1", vp=9)
    table.do(PlayCard("a"))
    assert (table.state.ceremony.winner, table.vp) == ("s1", [10, 0])


def test_d9_ten_on_anothers_turn_wins_only_when_yours_starts_and_before_its_triggers():
    gift = card("gift", block("on_play", "gain_vp", "opponent", 10))
    table = Table([gift], [card("leak", block("your_start", "lose_vp"))]).lay("leak")
    table.do(PlayCard("gift"))
    assert table.asked == ("main", "s1")
    table.end_turn()
    assert (table.state.ceremony.winner, table.vp) == ("s2", [0, 10])


def test_d9_a_winner_is_not_first_asked_to_aim_a_start_trigger():
    table = Table([], [card("fine", block("your_start", "lose_vp", "opponent"))], []).lay("fine")
    table.give("s2", vp=10)
    table.end_turn()
    assert table.asked == ("judge",)


def test_d9_vp_never_fall_below_zero():
    table = Table([card("a", block("on_play", "lose_vp", "everyone", 5))], [])
    table.give("s2", vp=2)
    table.do(PlayCard("a"))
    assert table.vp == [0, 0]


@pytest.mark.parametrize(
    ("when", "tapped", "left"), [("passive", False, 1), ("passive", True, 0), ("always", True, 1)]
)
def test_d10_a_passive_needs_its_card_untapped_unless_it_says_otherwise(when, tapped, left):
    sale = block(when, "vp_cheaper")
    table = Table([card("laid", sale), card("held", sale)], []).lay("laid", tapped=tapped)
    table.do(Buy())
    assert table["s1"].mana == left


def test_d10_a_tapped_card_does_not_trigger():
    table = Table([], [card("a", block("opponent_gains", "gain_vp"))]).lay("a", tapped=True)
    table.do(Buy())
    assert table.vp == [1, 0]


def test_d11_each_ability_is_usable_at_its_own_time_alone():
    timings = ("main", "response", "others_end", "others_start")
    table = Table([card("a", *(block(when, "gain_vp") for when in timings))], []).lay("a")

    def usable():
        for number in range(4):
            before = table.position
            try:
                table.do(Use("a", number))
            except Refusal:
                continue
            table.position = before
            yield timings[number]

    assert list(usable()) == ["main"]
    table.end_turn()
    assert list(usable()) == ["others_start"]
    table.do(Pass(), Buy())
    assert list(usable()) == ["response"]
    table.do(Pass(), EndMain())
    assert list(usable()) == ["others_end"]


def test_d13_a_card_goes_on_anothers_field_only_if_it_says_so():
    table = Table([card("home"), card("away", field="another")], [])
    for wrong in (PlayCard("home", "s2"), PlayCard("away")):
        with pytest.raises(Refusal, match="D13"):
            table.do(wrong)
    table.do(PlayCard("away", "s2"))
    assert (table.field["away"].host, table.field["away"].tapped) == ("s2", False)


def test_d13_the_owner_uses_untaps_and_gets_back_a_hosted_card():
    guest = card("guest", block("main", "gain_vp", pay="tap"), field="another")
    table = Table([guest], [card("broom", block("main", "destroy", "any_card"))]).lay("broom")
    table.do(PlayCard("guest", "s2"), Use("guest"))
    table.end_turn()
    assert table.field["guest"].tapped
    with pytest.raises(Refusal, match="only your own"):
        table.do(Use("guest"))
    table.do(Use("broom"))
    assert (ids(table["s1"].discard), table["s2"].discard) == (["guest"], ())


def test_after_thirty_rounds_the_most_vp_wins_and_a_tie_goes_to_the_later_player():
    table = Table([], [], [])
    table.give("s1", vp=4)
    table.give("s2", vp=4)
    for _ in range(90):
        table.end_turn()
    table.play_out()
    outcome = GAME.result(table.state)
    assert (outcome.winner, outcome.won_by, outcome.rounds) == ("s2", "stalemate", 30)
