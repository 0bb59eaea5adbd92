"""Dubious's templates, drawn at every step of whole games."""

import html
import json
import re
from random import Random

import pytest

from tablegames.dubious import GAME
from tablegames.engine import AUDIENCE, CHANCE, FACILITATOR, Match, Refusal, seat_ids
from tablegames_widgets.boards import Scene
from tablegames_widgets.dubious import BOARD
from tests.widgets.dubious_tables import HOSTILE, NAMES, at_main, card, cards, scene


def buttons(page):
    found = re.findall(r'data-action="play" data-fields="(.*?)"', page)
    return [json.loads(html.unescape(fields)) for fields in found]


def steps(count, seed):
    match, rng = Match(GAME, GAME.setup(seat_ids(count)), seed=seed), Random(seed)
    while not match.over:
        if match.waiting.chance:
            match.play(CHANCE, match.roll())
        else:
            yield match
            seat = match.waiting.seats[0]
            match.play(seat, GAME.bots["random"](match.view(seat), rng))
    yield match


@pytest.mark.parametrize("count", [2, 5])
def test_every_legal_move_has_one_button_and_no_other_seat_has_any(count):
    for match in steps(count, seed=count):
        for seat in match.waiting.seats[:1]:
            view = match.view(seat)
            offered = [
                GAME.read_move(each) for each in buttons(BOARD.draw("seat", scene(match, seat)))
            ]
            if view.step in ("choose", "manual", "loop"):
                assert {option.move for option in view.by_hand} <= set(offered)
            else:
                assert sorted(map(repr, offered)) == sorted(
                    repr(each.move) for each in view.options
                )
            public = buttons(BOARD.draw("public", scene(match, AUDIENCE)))
            if view.step in ("choose", "main"):
                assert not public
            elif view.step not in ("manual", "loop"):
                assert [GAME.read_move(each) for each in public] == offered
        for idle in [
            each for each in seat_ids(count) if each not in match.waiting.seats + match.waiting.also
        ][:1]:
            assert not buttons("".join(BOARD.draw_all(("phone", "seat"), scene(match, idle))))
    (outcome,) = BOARD.outcomes(scene(match, AUDIENCE))
    winner = match.state.ceremony.winner
    assert [part.seat for part in outcome.parts if part.result == "won"] == [winner]
    assert NAMES[winner] in BOARD.draw("table", scene(match, AUDIENCE))


def test_d18_card_text_stays_text_and_its_keywords_are_underlined():
    match = at_main(
        [cards("a", title=HOSTILE, text=f"Tap {HOSTILE}"), cards("b", title=HOSTILE, text=HOSTILE)]
    )
    seat = match.waiting.seats[0]
    match.play(seat, next(each.move for each in match.view(seat).options if each.card))
    assert match.view().step == "manual"
    pages = [
        BOARD.draw("table", scene(match, AUDIENCE)),
        BOARD.draw("facilitator", scene(match, FACILITATOR)),
        *("".join(BOARD.draw_all(("phone", "seat"), scene(match, each))) for each in seat_ids(2)),
    ]
    for page in pages:
        assert "<img src=x" not in page
        assert "&lt;img src=x" in page
    assert re.search(r'<u title="Turn sideways[^"]*">Tap</u>', pages[2])


def test_d18_the_whole_table_carries_out_free_text_and_sees_no_hand():
    match = at_main([[card(f"{a}{n}", f"{a} {n}", text="Hum.") for n in range(5)] for a in "AB"])
    seat = match.waiting.seats[0]
    match.play(seat, next(each.move for each in match.view(seat).options if each.card))
    public = BOARD.draw("public", scene(match, AUDIENCE))
    assert set(re.findall(r">[AB] (\d)<", public)) == {"0"}
    assert {"type": "applied"} in buttons(public)


def test_d18_the_facilitators_manual_moves_are_calls():
    match = at_main([cards("a"), cards("b")])
    referee = scene(match, FACILITATOR)
    offered = buttons(BOARD.draw("facilitator", referee))
    more = next(each for each in offered if each.get("counter") == "vp" and each["change"] == 1)
    match.play(FACILITATOR, GAME.read_move(BOARD.compose(referee, more)))
    assert match.state.players[more["whose"]].vp == 1
    assert {"type": "applied"} not in offered


def test_d6_a_deck_is_chosen_card_by_card_and_never_holds_six():
    match = at_main([[*cards("a"), card("spare")], cards("b")], choose=False)
    seat = seat_ids(2)[0]

    def toggle(draft, card_id):
        return BOARD.revise(
            Scene(seat, match.view(seat), match.waiting, NAMES, draft), {"toggle": card_id}
        )

    with pytest.raises(Refusal, match="Take one out first"):
        toggle({}, "spare")
    with pytest.raises(Refusal, match="not your card"):
        toggle({}, "b0")
    assert toggle(toggle({}, "a0"), "spare") == {"deck": ["a1", "a2", "a3", "a4", "spare"]}
    undone = {"undone": match.waiting.step, "cards": ["spare", "a0", "a1", "a2", "a3"]}
    assert toggle(undone, "a0") == {"deck": ["spare", "a1", "a2", "a3"]}


def test_d14_throwing_out_the_other_player_leads_to_a_ceremony_with_no_judge():
    match = at_main([cards("a"), cards("b")])
    offered = buttons(BOARD.draw("facilitator", scene(match, FACILITATOR)))
    throw = next(each for each in offered if each["type"] == "throw_out")
    match.play(FACILITATOR, GAME.read_move(throw))
    table = BOARD.draw("table", scene(match, AUDIENCE))
    assert "as the last player left" in table
    assert table.count("<figure>") == 1
    (outcome,) = BOARD.outcomes(scene(match, AUDIENCE))
    assert [part.result for part in outcome.parts] == ["thrown out", "won"]
