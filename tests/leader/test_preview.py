import pytest

from tablegames.engine import FACILITATOR, Refusal
from tablegames.leader import Orders, Special
from tablegames.leader.preview import preview
from tests.leader.crises import DOCTOR, VIRUS, at_turn, begin, orders, send


def test_the_odds_match_a_hand_calculation():
    match = begin(mode="open")
    odds = preview(match.view(VIRUS), orders(match, VIRUS), runs=2000).locations
    # With no rules, the doctor holds the heart if any of three colours lands there.
    assert odds["heart"].theirs == pytest.approx(1 - (5 / 6) ** 3, abs=0.04)
    assert odds["heart"].yours == 0
    assert odds["brain"].yours == pytest.approx(1 - (1 / 6) ** 3, abs=0.01)


def test_the_odds_follow_the_drafts_cards_and_special():
    match = at_turn(3, rules="red + red -> create black 10%", mode="open")
    view = match.view(DOCTOR)
    plain = preview(view, orders(match, DOCTOR), runs=50)
    bold = preview(view, orders(match, DOCTOR, stimulate=("brain",) * 6, special=Special()), 50)
    assert (plain.locations["brain"].yours, bold.locations["brain"].yours) == (1, 0)
    assert set(plain.locations) - set(bold.locations) == {"testes"}


def test_the_odds_know_nothing_of_the_opponents_orders():
    match = begin(mode="open")
    before = preview(match.view(VIRUS), orders(match, VIRUS), runs=20)
    send(match, DOCTOR)
    assert preview(match.view(VIRUS), orders(match, VIRUS), runs=20) == before


def test_a_preview_needs_open_rules_a_seat_a_legal_draft_and_few_enough_runs():
    match = begin(mode="open")
    draft = orders(match, VIRUS)
    for arguments, reason in [
        ((begin().view(VIRUS), draft), "mystery"),
        ((match.view(FACILITATOR), draft), "Only a player"),
        ((match.view(VIRUS), Orders()), "still to place"),
        ((match.view(VIRUS), draft, 10**9), "1 to 5,000"),
    ]:
        with pytest.raises(Refusal, match=reason):
            preview(*arguments)
