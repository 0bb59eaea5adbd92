from collections import Counter
from random import Random

import pytest

from tablegames.engine import AUDIENCE, CHANCE, FACILITATOR, Refusal
from tablegames.mechanics import auction
from tablegames.mechanics.auction import Bid, Sale, ShowOfHands, Shuffle, Tiebreak


def opened(lots="abc", share=1, dealt=False, **purses):
    purses = purses or {"s1": 5, "s2": 5, "s3": 5}
    sale = auction.start(lots, purses, share=share, currency="gold", dealt=dealt)
    return auction.apply(sale, CHANCE, Shuffle(tuple(lots))) if len(lots) > 1 else sale


def bidding(sale, **bids):
    for seat, amount in bids.items():
        sale = auction.apply(sale, seat, Bid(amount))
    return sale


def test_x2_a_shuffle_deals_equal_shares_for_nothing():
    sale = opened("abcdefg", share=2, dealt=True)
    assert sale.over
    assert [sale.won(seat) for seat in sale.purses] == [("a", "d"), ("b", "e"), ("c", "f")]
    assert sale.purses == {"s1": 5, "s2": 5, "s3": 5}


def test_x2_a_shuffle_gives_every_order_alike_and_loses_no_card():
    sale = auction.start("abc", {"s1": 1, "s2": 1}, share=1, currency="gold")
    rng = Random(1)
    orders = Counter(auction.chance(sale, rng).lots for _ in range(1200))
    assert len(orders) == 6
    assert all(150 < count < 250 for count in orders.values())
    with pytest.raises(Refusal, match="each card once"):
        auction.apply(sale, CHANCE, Shuffle(("a", "a", "b")))


def test_x3_the_highest_bid_wins_and_only_the_winner_pays():
    sale = bidding(opened(), s1=2, s2=4, s3=0)
    assert sale.sales == (Sale("a", "s2", 4, {"s1": 2, "s2": 4, "s3": 0}),)
    assert sale.purses == {"s1": 5, "s2": 1, "s3": 5}
    assert (sale.spent("s1"), sale.spent("s2")) == (0, 4)


def test_x3_a_tie_is_drawn_among_the_highest():
    sale = bidding(opened(), s1=3, s2=1, s3=3)
    assert auction.waiting_for(sale, "Heroes").chance
    assert {auction.chance(sale, Random(seed)).buyer for seed in range(20)} == {"s1", "s3"}
    with pytest.raises(Refusal, match="highest bidder"):
        auction.apply(sale, CHANCE, Tiebreak("s2"))
    assert auction.apply(sale, CHANCE, Tiebreak("s3")).purses["s3"] == 2


@pytest.mark.parametrize(
    ("seat", "amount", "reason"),
    [
        ("s1", 6, "spare 0 to 5 gold, not 6"),
        ("s1", -1, "not -1"),
        ("s2", 1, "full share"),
        ("s3", 1, "already in"),
        ("s4", 1, "not in this auction"),
    ],
)
def test_x3_a_bad_bid_is_refused_with_its_reason(seat, amount, reason):
    sale = bidding(bidding(opened(), s1=2, s2=4, s3=0), s3=2)
    with pytest.raises(Refusal, match=reason):
        auction.apply(sale, seat, Bid(amount))


def test_x3_a_show_of_hands_joins_the_sealed_bids_and_sells_the_lot():
    before = bidding(opened(), s2=4)
    after = auction.apply(before, FACILITATOR, ShowOfHands({"s3": 0, "s1": 2}))
    assert after.sales == (Sale("a", "s2", 4, {"s1": 2, "s2": 4, "s3": 0}),)
    assert (after.bids, after.to_bid) == ({}, ("s1", "s3"))
    assert auction.reveals(before, after)


@pytest.mark.parametrize(
    ("bids", "reason"),
    [
        ({"s1": 1}, "one bid for each"),
        ({"s1": 1, "s2": 5, "s3": 1}, "one bid for each"),
        ({"s1": 1, "s3": 6}, "0 to 5 gold, not 6"),
    ],
)
def test_x3_a_show_of_hands_needs_just_the_awaited_bids_each_within_its_limit(bids, reason):
    with pytest.raises(Refusal, match=reason):
        auction.apply(bidding(opened(), s2=4), FACILITATOR, ShowOfHands(bids))


def test_x3_no_bid_shows_before_all_are_in():
    low, high = (bidding(opened(), s1=amount, s2=1) for amount in (0, 5))
    for viewer in ("s2", "s3", AUDIENCE, FACILITATOR):
        assert auction.view(low, viewer) == auction.view(high, viewer)
    assert auction.view(high, "s1").my_bid == 5
    assert not auction.reveals(opened(), high)
    assert auction.reveals(high, bidding(high, s3=0))


def test_x3_nobody_is_asked_who_has_no_choice():
    sale = opened("abcd", share=2, s1=3, s2=0)
    assert auction.waiting_for(sale, "Rooms").seats == ("s1",)
    sale = bidding(bidding(sale, s1=1), s1=1)
    assert sale.over
    assert sale.sales[2:] == (Sale("c", "s2", 0, {}), Sale("d", "s2", 0, {}))
    assert auction.waiting_for(opened(s1=0, s2=0), "Rooms").chance


def test_each_lot_is_its_own_stretch_of_simultaneous_play():
    stages = opened(), bidding(opened(), s1=1), bidding(opened(), s1=1, s2=2, s3=3)
    assert [auction.waiting_for(sale, "Heroes").together for sale in stages] == [
        "Heroes: lot 1 of 3",
        "Heroes: lot 1 of 3",
        "Heroes: lot 2 of 3",
    ]
