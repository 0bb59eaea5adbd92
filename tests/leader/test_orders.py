import pytest

from tablegames.engine import CHANCE, FACILITATOR, Refusal
from tablegames.leader import Batch, Orders, Special, moves
from tablegames.leader.orders import Left, left_to_spend, problems
from tablegames.leader.turn import before_interactions
from tests.leader.crises import DOCTOR, VIRUS, at_turn, begin, hand, orders, play_turn, send

GREEN_AND_YELLOW = Batch("green", "brain", 10), Batch("yellow", "brain", 10)


def black(**counts):
    return (*(Batch("black", at, count) for at, count in counts.items()), *GREEN_AND_YELLOW)


def test_l5_a_side_places_ten_of_each_colour_for_each_turn():
    match = begin()
    assert [play_turn(match)["brain"] for _ in range(5)] == [
        (total,) * 6 for total in (10, 30, 60, 100, 150)
    ]


def test_l5_a_colour_splits_any_way_between_two_locations():
    body = play_turn(begin(), {"place": black(heart=1, liver=9)})
    assert (body["heart"][0], body["liver"][0], body["brain"][0]) == (1, 9, 0)


def test_l5_repeated_and_empty_lines_are_not_a_third_location():
    match = begin()
    send(match, VIRUS, place=(Batch("black", "heart", 2), *black(heart=3, liver=5, colon=0)))
    assert match.view(VIRUS).own.sent.place == black(heart=5, liver=5)


@pytest.mark.parametrize(
    ("details", "reason"),
    [
        ({"place": black(heart=9)}, "exactly 10 black cells: 1 still to place.*L5"),
        ({"place": black(heart=12)}, "2 too many.*L5"),
        ({"place": black(heart=3, liver=3, colon=4)}, "one location or two, not 3.*L5"),
        ({"place": black(heart=15, liver=-5)}, "from 0 to 10,000,000"),
        ({"place": black(heart=10**30)}, "from 0 to 10,000,000"),
        ({"place": black(testes2=10)}, "no Testes2.*L5"),
        ({"place": (Batch("red", "brain", 1), *black(heart=10))}, "cannot order red.*L5"),
        ({"place": black(heart=0) * 1000}, "50"),
        ({"destroy": (Batch("black", "brain", 1),)}, "shows 0 black in the Brain.*L6"),
        ({"destroy": (Batch("red", "brain", 0),)}, "cannot order red.*L6"),
        ({"stimulate": ("testes2",)}, "no Testes2"),
        ({"stimulate": ("brain",) * 7}, "6 Stimulation cards left.*spend 7.*L7"),
    ],
)
def test_l5_l6_l7_an_illegal_order_is_refused_with_its_reason(details, reason):
    match = begin()
    with pytest.raises(Refusal, match=reason):
        send(match, VIRUS, **details)
    assert match.log == []


def test_l6_a_side_destroys_its_own_cells_up_to_the_last_report():
    match = at_turn(2)
    with pytest.raises(Refusal, match="shows 10 red in the Brain, so you cannot destroy 11"):
        send(match, DOCTOR, destroy=(Batch("red", "brain", 6), Batch("red", "brain", 5)))
    body = play_turn(match, doctor={"destroy": (Batch("red", "brain", 10),)})
    assert body["brain"] == (30, 30, 30, 20, 30, 30)


def test_l4_l6_a_rerun_destroys_what_is_there_and_then_places():
    old = Orders(place=(Batch("black", "brain", 7),), destroy=(Batch("black", "brain", 50),))
    assert before_interactions({"brain": (3, 1, 0, 0, 0, 0)}, old) == {"brain": (7, 1, 0, 0, 0, 0)}


def test_l7_six_cards_last_the_whole_game():
    match = begin()
    play_turn(match, {"stimulate": ("brain", "brain", "heart", "liver", "colon")})
    assert (hand(match, VIRUS).cards, hand(match, DOCTOR).cards) == (1, 6)
    with pytest.raises(Refusal, match="1 Stimulation card left"):
        send(match, VIRUS, stimulate=("brain", "heart"))


def test_l8_orders_can_be_replaced_until_the_turn_is_resolved():
    match = begin()
    send(match, VIRUS, to="heart", stimulate=("heart",) * 6)
    assert (match.waiting.seats, match.waiting.also) == ((DOCTOR,), (VIRUS,))
    body = play_turn(match, {"to": "liver"})
    assert (sum(body["heart"]), sum(body["liver"]), hand(match, VIRUS).cards) == (0, 30, 6)


def test_l9_a_silent_side_lands_whole_and_at_random_and_plays_no_card():
    landings = set()
    for seed in range(30):
        match = begin(seed=seed)
        send(match, VIRUS)
        match.play(FACILITATOR, moves.Resolve())
        match.settle()
        (turn,) = match.state.leaders[0].turns
        assert (turn.missed, turn.virus) == (("doctor",), orders(begin(), VIRUS))
        assert turn.doctor == Orders(place=turn.doctor.place)
        assert [(b.colour, b.count) for b in turn.doctor.place] == [
            ("red", 10),
            ("white", 10),
            ("blue", 10),
        ]
        assert turn.body[turn.doctor.place[0].location][3] == 10
        landings.add(tuple(batch.location for batch in turn.doctor.place))
    assert len(landings) > 20
    assert any(len(set(each)) < 3 for each in landings)  # Each colour has a draw of its own.
    assert len({location for each in landings for location in each}) == 6


def test_l9_only_the_referee_resolves_and_cells_land_only_where_they_can():
    match = begin()
    send(match, VIRUS)
    with pytest.raises(Refusal, match="Only the facilitator"):
        match.play(VIRUS, moves.Resolve())
    match.play(FACILITATOR, moves.Resolve())
    with pytest.raises(Refusal, match="just the sides that sent no orders"):
        match.play(CHANCE, moves.Scatter({VIRUS: ("brain",) * 3}))
    with pytest.raises(Refusal, match="no Testes2"):
        match.play(CHANCE, moves.Scatter({DOCTOR: ("testes2",) * 3}))


def test_a_draft_is_told_what_is_left_and_all_that_is_wrong():
    mine = hand(begin(), VIRUS)
    draft = Orders((Batch("black", "heart", 4), GREEN_AND_YELLOW[0]), (), ("heart",), Special())
    assert left_to_spend(mine, draft) == Left({"black": 6, "green": 0, "yellow": 10}, cards=5)
    assert [problem.clause for problem in problems(mine, draft)] == ["L5", "L5", "L14"]
