"""Each block does what its rules text says."""

import re
from typing import get_args

import pytest

from tablegames.dubious import KEYWORDS, KIND, DubiousCard, describe
from tablegames.dubious.card_text import LABELS
from tablegames.dubious.cards import Effect, Target, When
from tablegames.dubious.content import starters, trophies
from tablegames.dubious.moves import Aim, Buy, EndMain, PlayCard, Use
from tablegames.engine import Refusal
from tablegames.engine.values import read_value
from tests.dubious.tables import Table, block, card, ids


def test_d1_a_card_needs_a_title_and_a_sane_cost_but_no_picture_or_flavour():
    assert read_value({"id": "a", "title": "A", "cost": 3}, DubiousCard, "It").cost == 3
    for wrong in ({"title": ""}, {"title": "A", "cost": -1}):
        with pytest.raises(Refusal):
            read_value({"id": "a"} | wrong, DubiousCard, "It")


def test_d4_no_block_can_name_a_player_a_card_or_the_meta_game():
    for wrong in ({"target": "s2"}, {"target": "Seagull"}, {"effect": "punish"}):
        with pytest.raises(Refusal, match="not one of the choices"):
            read_value({"id": "a", "title": "A", "abilities": [wrong]}, DubiousCard, "It")


def test_d5_every_keyword_is_used_by_a_ready_made_card():
    text = " ".join(line for each in KIND.ready_made() for line in describe(each))
    assert [word for word in KEYWORDS if not re.search(rf"\b{word}\b", text, re.I)] == []


def test_the_starter_set_shows_off_every_block_without_free_text():
    blocks = [ability for each in starters() for ability in each.abilities]
    assert len(starters()) >= 25
    assert {ability.when for ability in blocks} == set(get_args(When)) == set(LABELS["when"])
    assert {ability.target for ability in blocks} == set(get_args(Target))
    assert {ability.effect for ability in blocks} == set(get_args(Effect)) - {"free_text"}
    assert not set(ids(starters())) & set(ids(trophies()))
    for each in KIND.ready_made():
        KIND.check(each)
        assert not each.text


def test_a_card_reads_as_sentences():
    leech = card("leech", block("main", "steal_vp", "host", 2, mana=1, pay="tap"), field="another")
    assert describe(leech) == (
        "Play this onto an opponent's field.",
        "Use in your main phase (pay 1 mana, tap this): steal 2 VP from the host.",
    )


@pytest.mark.parametrize(
    ("ability", "fault"),
    [
        (block("main", "destroy", "you"), "must be aimed at"),
        (block("on_play", "gain_vp", mana=1), "cannot have a cost"),
        (block("main", "cards_cheaper"), "must be passive"),
        (block("passive", "gain_vp"), "must change a cost"),
        (block("main", "cancel"), "in response"),
        (block("main", "free_text"), "needs some free text"),
        (block("discarded", "return", "this_card"), "left the field"),
        (block("your_start", "gain_vp"), "would never happen"),
    ],
)
def test_blocks_that_do_not_fit_are_refused(ability, fault):
    with pytest.raises(Refusal, match=f"Block 1 of “Odd” .*{fault}"):
        KIND.check(card("odd", ability, lasts="once"))


@pytest.mark.parametrize(
    ("effect", "target", "after"),
    [
        ("gain_vp", "you", [5, 1, 3]),
        ("gain_vp", "everyone", [5, 3, 5]),
        ("gain_vp", "host", [3, 1, 5]),
        ("lose_vp", "opponents", [3, 0, 1]),
        ("steal_vp", "opponents", [6, 0, 1]),
        ("steal_vp", "host", [5, 1, 1]),
    ],
)
def test_vp_blocks(effect, target, after):
    table = Table([card("a", block("on_play", effect, target, 2), field="another")], [], [])
    for seat, vp in zip(table.setup.seats, (3, 1, 3), strict=True):
        table.give(seat, vp=vp)
    table.do(PlayCard("a", "s3"))
    assert table.vp == after


def test_a_target_is_asked_for_only_when_there_is_a_choice():
    gift = card("gift", block("on_play", "gain_vp", "opponent"))
    two, three = Table([gift], []), Table([gift], [], [])
    two.do(PlayCard("gift"))
    three.do(PlayCard("gift"))
    assert [option.player for option in three.view("s1").options] == ["s2", "s3"]
    with pytest.raises(Refusal, match="cannot be aimed"):
        three.do(Aim("s1"))
    three.do(Aim("s3"))
    assert (two.vp, three.vp) == ([0, 1], [0, 0, 1])


def test_card_blocks_tap_untap_return_and_destroy():
    effects = ("tap", "untap", "return", "destroy")
    wand = card("wand", *(block("main", effect, "their_card") for effect in effects))
    table = Table([wand], [card("x"), card("y")]).lay("wand", "x", "y")
    table.do(Use("wand", 0, "x"))
    assert table.field["x"].tapped
    table.do(Use("wand", 1, "x"))
    assert not table.field["x"].tapped
    with pytest.raises(Refusal, match="target"):
        table.do(Use("wand", 3, "wand"))
    table.do(Use("wand", 2, "x"), Use("wand", 3, "y"))
    assert (ids(table["s2"].hand)[-1], ids(table["s2"].discard)) == ("x", ["y"])
    assert list(table.field) == ["wand"]


@pytest.mark.parametrize(
    ("target", "reach"),
    [("this_card", "a"), ("your_card", "b"), ("their_card", "c"), ("any_card", "bc")],
)
def test_card_targets(target, reach):
    table = Table([card("a", block("main", "return", target)), card("b")], [card("c")])
    options = table.lay(*"abc").view("s1").options
    assert "".join(each.move.target for each in options if isinstance(each.move, Use)) == reach


def test_costs_in_mana_tapping_and_sacrifice():
    blocks = block("main", "gain_vp", mana=1, pay="tap"), block("main", "gain_vp", pay="sacrifice")
    table = Table([card("a", *blocks)], []).lay("a")
    table.do(Use("a"))
    assert (table["s1"].mana, table.field["a"].tapped) == (2, True)
    with pytest.raises(Refusal, match="already tapped"):
        table.do(Use("a"))
    table.do(Use("a", 1))
    assert (table.vp, ids(table["s1"].discard)) == ([2, 0], ["a"])


def test_untapping_mana_never_passes_the_cap():
    table = Table([card("a", block("on_play", "gain_mana", amount=9))], [])
    table.do(PlayCard("a"))
    assert table["s1"].mana == 5


@pytest.mark.parametrize(
    ("effect", "amount", "prices"),
    [
        ("cards_cheaper", 5, [0, 3]),
        ("cards_dearer", 1, [3, 3]),
        ("vp_cheaper", 5, [2, 1]),
        ("vp_dearer", 2, [2, 5]),
    ],
)
def test_blocks_that_change_costs(effect, amount, prices):
    table = Table([card("a", cost=2)], [card("law", block("passive", effect, "opponents", amount))])
    table.lay("law").give("s1", mana=9, tokens=9)
    table.do(PlayCard("a"))
    left = table["s1"].mana
    table.do(Buy())
    assert [9 - left, left - table["s1"].mana] == prices


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("opponent_plays", PlayCard("s1-4")),
        ("opponent_gains", Buy()),
        ("you_lose", Use("bully", 0)),
        ("discarded", Use("bully", 1)),
    ],
)
def test_triggered_blocks_fire_on_their_event_alone(when, cause):
    bully = card(
        "bully", block("main", "lose_vp", "opponent"), block("main", "destroy", "any_card")
    )
    causes = [PlayCard("s1-4"), Buy(), Use("bully", 0), Use("bully", 1), EndMain()]
    for move in causes:
        table = Table([bully], [card("a", block(when, "gain_vp", amount=5))]).lay("bully", "a")
        table.give("s2", vp=1)
        table.do(move)
        assert (table["s2"].vp >= 5) == (move == cause)


def test_a_hosted_card_triggers_on_the_hosts_turn():
    table = Table([card("a", block("host_start", "gain_vp"))], [], []).lay("a", host="s3")
    table.end_turn()
    assert table.vp == [0, 0, 0]
    table.end_turn()
    assert table.vp == [1, 0, 0]
