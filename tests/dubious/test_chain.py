"""The chain, free text and the facilitator's calls (D12, D14, D18)."""

import pytest

from tablegames.dubious import GAME, moves
from tablegames.dubious.moves import Buy, MoveCard, Pass, PlayCard, Settle, Strike, ThrowOut, Use
from tablegames.engine import CHANCE, FACILITATOR, Refusal
from tablegames.mechanics.manual import Adjust, Applied
from tests.dubious.tables import Table, block, card, ids

PRIZE = card("prize", block("on_play", "gain_vp", amount=3), cost=2, lasts="once")
WISH = card("wish", text="Whoever hums best gains 2 VP.")


def veto(name):
    return card(name, block("response", "cancel", mana=1, pay="tap"))


def test_d12_costs_are_paid_at_once_and_never_refunded():
    table = Table([PRIZE], [veto("no")]).lay("no")
    table.do(PlayCard("prize"))
    assert (table.asked, table["s1"].mana) == (("respond", "s2"), 1)
    table.do(Use("no"))
    assert (table.vp, table["s1"].mana, ids(table["s1"].discard)) == ([0, 0], 1, ["prize"])


def test_d12_effects_resolve_in_reverse_so_a_cancel_can_be_cancelled():
    table = Table([PRIZE, veto("yes")], [veto("no")]).lay("yes", "no")
    table.do(PlayCard("prize"), Use("no"))
    assert [stacked.link.card.id for stacked in table.view().stack] == ["no", "prize", "prize"]
    table.do(Use("yes"))
    assert (table.vp, table["s2"].mana) == ([3, 0], 3)


def test_d12_the_chance_to_respond_goes_clockwise_past_those_with_nothing():
    table = Table([PRIZE], [veto("poor")], [veto("c")], [], [veto("e")]).lay("poor", "c", "e")
    table.give("s2", mana=0)
    table.do(Buy())
    assert table.asked == ("main", "s1"), "A purchase cannot be cancelled."
    table.give("s1", mana=2)
    table.do(PlayCard("prize"))
    assert table.asked == ("respond", "s3")
    table.do(Pass())
    assert table.asked == ("respond", "s5")
    table.do(Pass())
    assert table["s1"].vp == 4


def test_d12_the_chance_to_answer_a_response_goes_clockwise_from_whoever_made_it():
    table = Table([PRIZE, veto("a")], [veto("b")], [veto("c")]).lay("a", "b", "c")
    table.do(PlayCard("prize"), Use("b"))
    assert table.asked == ("respond", "s3")


def test_d12_you_may_answer_a_trigger_that_your_own_card_set_off():
    spy = card("spy", block("opponent_plays", "gain_vp"))
    table = Table([PRIZE, veto("no")], [spy]).lay("no", "spy")
    table.do(PlayCard("prize"), Use("no"))
    assert table.vp == [3, 0]


def test_d12_an_effect_whose_target_has_gone_does_nothing():
    axe = card("axe", block("main", "destroy", "their_card"))
    table = Table([axe], [card("eel", block("response", "return", "this_card"))]).lay("axe", "eel")
    table.do(Use("axe"), Use("eel"))
    assert (table["s2"].discard, table.said[-1]) == ((), "s1 has no target for “Axe”")


def test_d12_an_endless_chain_is_stopped_and_handed_to_the_table():
    a, b = (card(name, block("opponent_gains", "steal_vp", "opponent")) for name in "ab")
    table = Table([a], [b]).lay("a", "b")
    table.do(Buy())
    assert (table.asked, table.view().stack, sum(table.vp)) == (("loop", "s1"), (), 1)
    table.do(Adjust("s1", "mana", 3), Applied(), Buy())
    assert (table.asked, sum(table.vp)) == (("main", "s1"), 2)


def test_d12_a_card_used_without_end_rests_until_the_next_turn():
    table = Table([card("a", block("main", "gain_mana"))], []).lay("a")
    table.do(*[Use("a")] * 25, Applied())
    with pytest.raises(Refusal, match="caught in a loop"):
        table.do(Use("a"))
    table.end_turn()
    table.end_turn()
    table.do(Use("a"))
    assert table.asked == ("main", "s1")


def test_d14_a_player_thrown_out_has_their_cards_sacrificed_and_then_removed():
    bomb = card("bomb", block("discarded", "gain_vp", "opponents"))
    table = Table([bomb], [card("guest")], []).lay("bomb").lay("guest", host="s1")
    with pytest.raises(Refusal, match="Only the facilitator"):
        table.play("s2", ThrowOut("s1"))
    table.call(ThrowOut("s1"))
    assert (table.vp, table.asked, table.field) == ([0, 1, 1], ("main", "s2"), {})
    assert (table["s1"].hand, table["s1"].discard, ids(table["s2"].discard)) == ((), (), ["guest"])
    table.give("s2", vp=9)
    table.do(Buy())
    with pytest.raises(Refusal, match="one of the losers"):
        table.play(CHANCE, moves.NameJudge("s1"))


def test_d14_d17_the_last_player_wins_with_no_judge_and_no_draw():
    table = Table([], [])
    table.call(ThrowOut("s1"))
    outcome = GAME.result(table.state)
    assert table.over
    assert (outcome.trophy.seat, outcome.judge, outcome.transfers) == ("s2", "", ())


def test_d18_free_text_joins_the_chain_and_can_be_cancelled():
    table = Table([WISH], [veto("no")]).lay("no")
    table.do(PlayCard("wish"), Use("no"))
    assert table.asked == ("main", "s1")


def test_d18_the_table_applies_free_text_with_logged_manual_moves():
    table = Table([WISH], [card("x")]).lay("x")
    with pytest.raises(Refusal, match="cannot be done now"):
        table.do(Adjust("s1", "vp", 2))
    table.do(PlayCard("wish"))
    assert "hums best" in table.view().stack[0].words
    table.do(Adjust("s2", "vp", 2), moves.Tap("x"), moves.Untap("x"), MoveCard("x", "discard"))
    table.play("s2", MoveCard("s2-4", "field", "s1"))
    with pytest.raises(Refusal, match="not for you"):
        table.play("s2", Applied())
    table.do(Applied())
    assert (table.vp, ids(table["s2"].discard), table.field["s2-4"].host) == ([0, 2], ["x"], "s1")
    assert sum("by hand" in line for line in table.said) == 5
    table.do(Use("wish", 1))
    assert table.asked == ("manual", "s1")


def test_d18_a_manual_move_cannot_probe_anothers_hand():
    table = Table([WISH], [card("x")])
    table.do(PlayCard("wish"))
    for name in ("x", "no-such-card"):
        with pytest.raises(Refusal, match="your own hand"):
            table.do(MoveCard(name, "discard"))


def test_d18_a_block_can_time_free_text_and_what_is_done_by_hand_triggers_effects():
    late = card("late", block("your_end", "free_text"), text="Gain a VP if it is raining.")
    table = Table([late], [card("echo", block("opponent_gains", "gain_vp"))]).lay("echo")
    table.do(PlayCard("late"), moves.EndMain(), Adjust("s1", "vp", 1), Applied())
    assert (table.vp, table.asked) == ([1, 1], ("raise", "s1"))


def test_d18_the_facilitator_strikes_out_an_effect_or_corrects_the_table():
    table = Table([WISH], [card("echo", block("opponent_gains", "gain_vp"))]).lay("echo")
    table.do(PlayCard("wish"))
    table.call(Strike(table.view().stack[0].link.number))
    table.call(Settle(Adjust("s1", "vp", 4)))
    assert (table.asked, table.vp) == (("main", "s1"), [4, 0])
    assert Settle(moves.Tap("echo")) in [each.move for each in table.view(FACILITATOR).by_hand]
    with pytest.raises(Refusal, match="Only VP and mana"):
        table.call(Settle(Adjust("s1", "luck", 1)))
