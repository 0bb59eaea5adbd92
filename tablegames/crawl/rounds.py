"""The order of play: heroes, locations, and then rounds of turns, with writing between them."""

from msgspec.structs import replace

from tablegames.engine import SeatId
from tablegames.mechanics.auction import Auction, Sale
from tablegames.mechanics.writing import may_write

from . import ending, sharing, turn
from .state import BID, HEROES, LOCATIONS, MANUAL, PLACE, ROLL, WRITE, Crawl

_BUY = {
    HEROES: sharing.buy_hero,
    LOCATIONS: sharing.buy_location,
    BID: turn.pay_to_place,
}


def sell_heroes(crawl: Crawl) -> Crawl:
    return bidding(crawl.asking(HEROES), sharing.hero_auction(crawl))


def _sell_locations(crawl: Crawl, lots: list[str], share: int) -> Crawl:
    return bidding(crawl.asking(LOCATIONS), sharing.location_auction(crawl, lots, share))


def bidding(crawl: Crawl, after: Auction) -> Crawl:
    """X3: each lot is handed over as it is sold, and play moves on after the last."""
    before = crawl.auction
    if before and before.lots == after.lots:
        return replace(crawl, auction=after)
    for sale in after.sales[len(before.sales) if before else 0 :]:
        crawl = _BUY[crawl.step](crawl, sale)
    if not after.over:
        return replace(crawl, auction=after)
    crawl = replace(crawl, auction=None)
    if crawl.step is HEROES:
        return _sell_locations(crawl, list(crawl.locations), crawl.setup.locations_each)
    if crawl.step is BID:
        return _ask_to_place(crawl, after.sales[0].buyer)
    return _begin_round(crawl if crawl.round else sharing.give_first_gold(crawl))


def _begin_round(crawl: Crawl) -> Crawl:
    return _begin_turn(replace(crawl, round=crawl.round + 1), crawl.standing[0])


def _begin_turn(crawl: Crawl, seat: SeatId) -> Crawl:
    """C4: if no opponent holds a location, the hero's own player places one."""
    crawl = replace(crawl, active=seat, turns=crawl.turns + 1)
    sale = turn.bids_to_place(crawl)
    return bidding(crawl.asking(BID), sale) if sale else _ask_to_place(crawl, seat)


def _ask_to_place(crawl: Crawl, seat: SeatId) -> Crawl:
    """Nobody is asked who has one location and one square for it."""
    hand = crawl.players[seat].hand
    if len(hand) == 1 and len(squares := turn.sites(crawl)) == 1:
        return turn.place(crawl, seat, hand[0].id, squares[0])
    return crawl.asking(PLACE, seat)


def after_walk(crawl: Crawl) -> Crawl:
    return crawl.asking(ROLL) if crawl.attempt else end_turn(crawl)


def after_roll(crawl: Crawl) -> Crawl:
    return crawl.asking(MANUAL, crawl.active) if turn.has_free_text(crawl) else end_turn(crawl)


def end_turn(crawl: Crawl) -> Crawl:
    """C6: the dark comes last in a turn, and a player who is out gets no more of them."""
    before, crawl = crawl, turn.put_out_the_fallen(turn.meet_the_dark(crawl))
    if ending.is_over(crawl):
        # Only free text can fell the last heroes together, and then they are all in the running.
        return ending.finish(crawl, crawl.standing or before.standing)
    seats = crawl.setup.seats
    for later in seats[seats.index(crawl.active) + 1 :]:
        if not crawl.players[later].out:
            return _begin_turn(crawl, later)
    return _end_round(crawl)


def _end_round(crawl: Crawl) -> Crawl:
    """X1: by option, players may write between rounds."""
    if crawl.setup.writing:
        written = {seat: player.written for seat, player in crawl.players.items()}
        if writers := may_write(written, crawl.setup.writes_each):
            return crawl.asking(WRITE, *writers)
    return _begin_round(crawl)


def done_writing(crawl: Crawl, seat: SeatId) -> Crawl:
    """X1: new locations are auctioned to everyone. With a shuffle, writers keep their own."""
    if waiting := [each for each in crawl.asked if each != seat]:
        return crawl.asking(WRITE, *waiting)
    fresh, crawl = crawl.fresh, replace(crawl, fresh=())
    if crawl.setup.sharing == "auction":
        return _sell_locations(crawl, [each.id for each in fresh], len(fresh))
    for each in fresh:
        crawl = sharing.buy_location(crawl, Sale(each.id, crawl.writers[each.id], 0, {}))
    return _begin_round(crawl)
