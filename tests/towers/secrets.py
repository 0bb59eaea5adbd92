"""The secrets of Towers, for the conformance suite: hands, and bids not yet opened."""

from msgspec.structs import replace

from tablegames.towers import Room
from tablegames.towers.state import with_climber


def other_secrets(tower, rng):
    for seat, climber in tower.climbers.items():
        if climber.hand:
            hand = (Room("other", "Other", difficulty=rng.randint(2, 7)), *climber.hand[1:])
            yield {seat}, with_climber(tower, replace(climber, hand=hand))
    sale = tower.auction
    if sale and sale.to_bid:
        for seat in sale.bids:
            bids = sale.bids | {seat: rng.randint(0, sale.purses[seat])}
            yield {seat}, replace(tower, auction=replace(sale, bids=bids))
