"""The secrets of Dungeon Crawl, for the conformance suite."""

from msgspec.structs import replace

from tablegames.crawl import Location

OTHER = Location("other", "Other")


def other_secrets(crawl, rng):
    for seat, player in crawl.players.items():
        if player.hand:
            yield {seat}, crawl.with_player(seat, hand=(OTHER, *player.hand[1:]))
    if (sale := crawl.auction) and sale.to_bid:
        for seat, bid in sale.bids.items():
            yield {seat}, replace(crawl, auction=replace(sale, bids=sale.bids | {seat: bid + 1}))
