import pytest

from tablegames.engine import CHANCE, Refusal
from tablegames.leader import Special, moves
from tablegames.leader.specials import describe
from tests.leader.crises import DOCTOR, VIRUS, at_turn, hand, play_turn, send

PLAY, BURN = Special(), Special(burn=True)
NOBODY = (0,) * 6


def turn(match, grow=None, castrate=None):
    """Both sides send everything to the testes, if there are any. Gives what is left of them."""
    to = "testes" if "testes" in hand(match, VIRUS).body else "brain"
    body = play_turn(match, {"to": to, "special": grow}, {"to": to, "special": castrate})
    assert list(body)[:5] == ["brain", "heart", "lungs", "liver", "colon"]
    return dict(list(body.items())[5:])


@pytest.mark.parametrize(
    ("turns", "left"),
    [
        ([{"castrate": PLAY}], {}),
        ([{"grow": PLAY}], {"testes": (30,) * 6, "testes2": (30,) * 6}),
        ([{"grow": PLAY, "castrate": PLAY}], {"testes": (30,) * 6}),
        ([{"grow": PLAY}, {"castrate": Special("testes")}], {"testes2": (30,) * 6}),
        ([{"grow": PLAY}, {"castrate": Special("testes2")}], {"testes": (70,) * 6}),
        ([{"grow": PLAY}, {"castrate": BURN}], {}),
        ([{"castrate": PLAY}, {"grow": PLAY}], {"testes": NOBODY}),
        ([{"castrate": PLAY}, {"grow": BURN}], {"testes": NOBODY, "testes2": NOBODY}),
    ],
)
def test_l15_every_row_of_the_table(turns, left):
    match = at_turn(3)
    assert [turn(match, **specials) for specials in turns][-1] == left


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize("seat", [VIRUS, DOCTOR])
def test_l14_no_special_before_turn_3(number, seat):
    match = at_turn(number)
    assert hand(match, seat).specials == ()
    with pytest.raises(Refusal, match="before turn 3"):
        send(match, seat, special=PLAY)


def test_l14_l15_cards_that_cancel_are_both_spent():
    match = at_turn(3)
    turn(match, PLAY, PLAY)
    for seat, card in ((VIRUS, "Grow a Pair"), (DOCTOR, "Castration")):
        assert hand(match, seat).specials == ()
        with pytest.raises(Refusal, match=f"played your {card} card already"):
            send(match, seat, special=PLAY)


def test_l14_specials_act_on_turn_5_too():
    match = at_turn(5)
    assert turn(match, castrate=PLAY) == {}
    assert match.view().leaders[0].verdict.cells == {"virus": 300, "doctor": 300}


def test_l4_l14_a_special_acts_after_the_interactions():
    match = at_turn(3, rules="red + black -> destroy black")
    send(match, VIRUS, to="testes", special=PLAY)
    send(match, DOCTOR, to="testes")
    after = (4, 30, 30, 30, 30, 30)
    match.play(CHANCE, moves.Interact((hand(match, VIRUS).body | {"testes": after},)))
    assert match.view().leaders[0].body["testes2"] == after


def test_l5_l15_a_new_location_can_be_named_from_the_next_turn_and_a_lost_one_cannot():
    match = at_turn(3)
    with pytest.raises(Refusal, match="no Testes2"):
        send(match, VIRUS, to="testes2", special=PLAY)
    turn(match, grow=PLAY)
    body = play_turn(match, {"to": "testes2"}, {"special": Special("testes")})
    assert body["testes2"] == (70, 70, 70, 30, 30, 30)
    with pytest.raises(Refusal, match="no Testes at"):
        send(match, VIRUS, to="testes")


def test_l15_a_nomination_is_required_after_grow_a_pair_and_refused_otherwise():
    match = at_turn(3)
    with pytest.raises(Refusal, match="nominate nothing"):
        send(match, DOCTOR, special=Special("testes"))
    turn(match, grow=PLAY)
    assert hand(match, DOCTOR).specials == (Special("testes"), Special("testes2"), BURN)
    for special in (PLAY, Special("brain")):
        with pytest.raises(Refusal, match="Nominate Testes or Testes2"):
            send(match, DOCTOR, special=special)


def test_l15_a_burn_is_legal_only_where_offered_and_spends_a_card():
    match = at_turn(3)
    for seat in (VIRUS, DOCTOR):
        with pytest.raises(Refusal, match="A burn is only for"):
            send(match, seat, special=BURN)
    turn(match, castrate=PLAY)
    with pytest.raises(Refusal, match="spend 7, counting the burn"):
        send(match, VIRUS, special=BURN, stimulate=("brain",) * 6)
    turn(match, grow=BURN)
    assert hand(match, VIRUS).cards == 5


def test_l15_no_burn_is_offered_without_a_card():
    match = at_turn(3)
    play_turn(match, {"stimulate": ("brain",) * 6}, {"special": PLAY})
    assert hand(match, VIRUS).specials == (PLAY,)


def test_each_way_to_play_a_special_is_described():
    assert "Remove Testes2," in describe("doctor", Special("testes2"), ["testes", "testes2"])
    assert "copy" in describe("virus", PLAY, ["testes"])
    assert describe("virus", BURN, []) == (
        "Add Testes and Testes2, new and empty. This burns a Stimulation card."
    )
