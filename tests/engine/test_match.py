import pytest

from tablegames.engine import CHANCE, FACILITATOR, Dice, Match, Refusal, Setup
from tablegames.engine.dice import read_dice
from tests.engine.sealed import SEALED, Bid, Hurry


@pytest.fixture
def match():
    return Match(SEALED, Setup(("a", "b")), seed=1)


def both_bid(match, first=1, second=2):
    match.play("a", Bid(first))
    match.play("b", Bid(second))


def test_scripted_dice_decide_the_result(match):
    both_bid(match)
    match.play(CHANCE, Dice((6, 3)))
    assert match.view().rounds == ((7, 5),)


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        ("a", Bid(10), r"Bid 0 to 9\. \(rule B1\)"),
        ("z", Bid(1), "not your go"),
        ("a", Hurry(), "Only the facilitator"),
        ("a", Dice((6, 6)), "cannot choose how chance falls"),
        (CHANCE, Dice((6, 6)), "nothing to roll"),
        ("a", Bid(1, "x" * 301), "at most 300 characters"),
    ],
)
def test_a_refusal_says_why(match, seat, move, reason):
    with pytest.raises(Refusal, match=reason):
        match.play(seat, move)
    assert match.log == []


@pytest.mark.parametrize(("faces", "reason"), [((6,), "2 dice, not 1"), ((6, 7), "most allowed")])
def test_impossible_dice_are_refused(match, faces, reason):
    both_bid(match)
    with pytest.raises(Refusal, match=reason):
        match.play(CHANCE, Dice(faces))


@pytest.mark.parametrize("typed", ["3 5 1", "351", " 3,5; 1 ", "3+5+1"])
def test_real_dice_can_be_typed_in_any_usual_way(typed):
    assert read_dice(typed) == Dice((3, 5, 1))


@pytest.mark.parametrize("typed", ["", "3 7", "10", "three", "-1"])
def test_what_is_not_dice_is_refused(typed):
    with pytest.raises(Refusal, match="die"):
        read_dice(typed)


def test_undo_gives_no_second_roll_even_after_an_extra_move():
    rolls = set()
    for seed in range(20):
        match = Match(SEALED, Setup(("a", "b")), seed)
        both_bid(match)
        match.settle()
        first = match.log[-1].move
        match.undo()
        match.play("a", Bid(5))
        match.play("b", Bid(2))
        match.settle()
        assert match.log[-1].move == first
        rolls.add(first)
    assert len(rolls) > 10


def test_undo_and_redo_take_a_move_with_its_roll(match):
    both_bid(match)
    match.settle()
    after = match.state
    match.undo()
    assert match.waiting.seats == ("b",)
    match.redo()
    assert match.state == after


def test_a_new_move_forgets_what_could_be_redone(match):
    both_bid(match)
    match.undo()
    match.play("b", Bid(7))
    assert not match.can_redo


def test_a_seat_may_undo_only_its_own_move_and_only_before_a_reveal(match):
    match.play("a", Bid(1))
    assert not match.may_undo("b")
    assert match.undo("a") is False
    both_bid(match)
    with pytest.raises(Refusal, match="Only the facilitator"):
        match.undo("b")
    assert match.undo(FACILITATOR) is True


def test_seats_need_ids_of_their_own():
    for seats in (("a", "a"), ("a", "chance"), ("a", "b/c")):
        with pytest.raises(Refusal, match="id of its own"):
            Match(SEALED, Setup(seats))
