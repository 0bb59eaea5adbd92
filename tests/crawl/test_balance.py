"""The main balance targets, on samples small enough to run every time."""

from collections import Counter

import pytest

from tablegames.crawl import CrawlSetup, balance, bots
from tablegames.engine import Refusal, seat_ids

pytestmark = pytest.mark.slow


def test_seats_are_near_fair_and_both_endings_happen():
    outcomes = [crawl.result for crawl in balance.TRIALS.games_of(CrawlSetup(seat_ids(3)), 300)]
    wins = Counter(seat for outcome in outcomes for seat in outcome.winners)
    assert [wins[seat] / 300 for seat in seat_ids(3)] == pytest.approx([1 / 3] * 3, abs=0.08)
    assert 30 < sum(outcome.ending == "last_standing" for outcome in outcomes) < 270


@pytest.mark.parametrize(
    ("bot", "players", "most"),
    [(bots.random, 2, 0.3), (bots.idle, 2, 0.5), (bots.never_bids, 4, 0.25)],
)
def test_sensible_play_beats_careless_play(bot, players, most):
    assert balance.TRIALS.against_sensible(bot, players, 160).value < most


def test_writing_impossible_cards_loses():
    assert balance.writing(balance.EXTREMES["impossible"], 2, 200).high < 0.5


def test_an_auction_tames_an_overpowered_hero():
    dealt, auctioned = balance.overpowered(balance.CHAMPION, 150, 1)
    assert auctioned.high < dealt.low


@pytest.mark.parametrize("wrong", [{"games": 0}, {"players": 6}, {"card": "a dragon"}])
def test_an_experiment_that_cannot_run_is_refused(wrong):
    with pytest.raises(Refusal):
        balance.overpowered(**wrong)
