"""Small, seeded samples of the report in docs/reference/games.md."""

from collections import Counter

import pytest

from tablegames.engine import Refusal, seat_ids
from tablegames.towers import GAME, TowersSetup, balance, bots

pytestmark = pytest.mark.slow


def test_seats_are_near_fair_and_both_endings_happen():
    games = balance.TRIALS.games_of(TowersSetup(seat_ids(2)), 200)
    outcomes = [GAME.result(tower) for tower in games]
    assert 80 <= sum("s1" in each.winners for each in outcomes) <= 120
    endings = Counter(each.ending for each in outcomes)
    assert min(endings["goal"], endings["rooms"]) >= 20


@pytest.mark.parametrize("bot", [bots.random, bots.idle])
def test_random_and_idle_players_lose(bot):
    assert balance.TRIALS.against_sensible(bot, 2, 40).high < 0.3


def test_never_bidding_loses():
    assert balance.TRIALS.against_sensible(bots.never_bids, 2, 400).value < 0.5


@pytest.mark.parametrize("card", [balance.IMPOSSIBLE, balance.OVERPOWERED])
def test_writing_only_extreme_rooms_loses(card):
    assert balance.writing(card, 3, 100).value < 0.3


def test_an_auction_tames_an_overpowered_room():
    dealt, auctioned = balance.overpowered(balance.OVERPOWERED, 200, 1, players=3)
    assert dealt.low > 1 / 3
    assert auctioned.value < dealt.low


@pytest.mark.parametrize("bad", [{"games": 0}, {"seed": -1}, {"players": 9}, {"card": "lift"}])
def test_a_bad_experiment_is_refused(bad):
    with pytest.raises(Refusal):
        balance.overpowered(**bad)
