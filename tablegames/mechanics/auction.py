"""Sharing out cards, known by their ids, by sealed-bid auction (X3) or by shuffle (X2).

A game keeps an `Auction` in its state and adds `MOVES` to its own. Until the auction is `over`,
it hands `waiting_for`, `chance`, `apply`, `view` and `reveals` on to the functions here. Then
`won` and `spent` say what each seat has, and what it paid.
"""

from collections.abc import Iterable, Mapping
from itertools import filterfalse
from random import Random
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from tablegames.engine import Call, Chance, Move, Refusal, SeatId, Value, Waiting, require

__all__ = [
    "MOVES",
    "Auction",
    "AuctionView",
    "Bid",
    "Sale",
    "Sharing",
    "ShowOfHands",
    "Shuffle",
    "Tiebreak",
    "apply",
    "chance",
    "reveals",
    "start",
    "view",
    "waiting_for",
]


Sharing = Annotated[
    Literal["auction", "shuffle"],
    msgspec.Meta(
        title="Share out the cards by",
        description="An auction puts a price on strong cards. A shuffle starts the game at once.",
    ),
]
Amount = Annotated[int, msgspec.Meta(ge=0)]


class Bid(Move):
    amount: Amount


class ShowOfHands(Call):
    """Every bid still awaited, shown at once on fingers or paper."""

    bids: dict[SeatId, Amount]


class Shuffle(Chance):
    """The order in which the lots are sold or dealt."""

    lots: tuple[str, ...]


class Tiebreak(Chance):
    buyer: SeatId


MOVES = (Bid, ShowOfHands, Shuffle, Tiebreak)


class Sale(Value):
    lot: str
    buyer: SeatId
    price: int
    bids: dict[SeatId, int]
    """Empty if the lot was dealt, or went free to the only seat still short of its share."""

    def cost(self, currency: str) -> str:
        return f"{self.price} {currency}" if self.price else "nothing"


class Auction(Value):
    lots: tuple[str, ...]
    """Still unsold. The first is on the block."""
    purses: dict[SeatId, int]
    """What each seat can still spare."""
    share: int
    bidders: tuple[SeatId, ...]
    """The seats still short of their share."""
    currency: str
    dealt: bool = False
    shuffled: bool = False
    bids: dict[SeatId, int] = msgspec.field(default_factory=dict)
    """Secret. A seat with nothing to spare is down for 0 without being asked."""
    sales: tuple[Sale, ...] = ()

    @property
    def over(self) -> bool:
        return not self.lots or not self.bidders

    @property
    def to_bid(self) -> tuple[SeatId, ...]:
        if not (self.lots and self.shuffled):
            return ()
        bids = self.bids
        return tuple(filterfalse(bids.__contains__, self.bidders)) if bids else self.bidders

    def won(self, seat: SeatId) -> tuple[str, ...]:
        return tuple([sale.lot for sale in self.sales if sale.buyer == seat])

    def spent(self, seat: SeatId) -> int:
        return sum([sale.price for sale in self.sales if sale.buyer == seat])


class AuctionView(Value):
    lot: str | None
    """On the block: None before the shuffle and after the last sale."""
    to_come: tuple[str, ...]
    purses: dict[SeatId, int]
    share: int
    held: dict[SeatId, int]
    bidders: tuple[SeatId, ...]
    to_bid: tuple[SeatId, ...]
    currency: str
    sales: tuple[Sale, ...]
    my_bid: int | None
    spare: int
    """The most that the viewer can bid."""


def start(
    lots: Iterable[str],
    purses: Mapping[SeatId, int],
    *,
    share: int,
    currency: str,
    dealt: bool = False,
) -> Auction:
    """Each seat in `purses` gets at most `share` lots. `dealt` skips the bidding, and is free.

    With one lot and one seat, it is over at once.
    """
    lots = tuple(lots)
    require(len(set(lots)) == len(lots), "The same card cannot be shared out twice.")
    auction = Auction(lots, dict(purses), share, tuple(purses) if share else (), currency, dealt)
    return auction if len(lots) > 1 else _begin(auction, lots)


def waiting_for(auction: Auction, step: str) -> Waiting:
    """`step` names this auction, and no other in the game: "Heroes", "Round 2, turn 3"."""
    sold = len(auction.sales)
    if auction.shuffled and (lots := sold + len(auction.lots)) > 1:
        step = f"{step}: lot {sold + 1} of {lots}"
    seats = auction.to_bid
    return Waiting(step, seats, together=step) if seats else Waiting(step, chance=True)


def chance(auction: Auction, rng: Random) -> Chance:
    if not auction.shuffled:
        return Shuffle(tuple(rng.sample(auction.lots, len(auction.lots))))
    return Tiebreak(rng.choice(_highest(auction)))


def apply(auction: Auction, seat: SeatId, move: Move) -> Auction:
    if not (auction.lots and auction.bidders):
        raise Refusal("Every lot has gone.")
    if isinstance(move, Bid):
        return _bid(auction, seat, move.amount)
    if isinstance(move, ShowOfHands):
        return _show_hands(auction, move.bids)
    if isinstance(move, Shuffle) and not auction.shuffled:
        require(sorted(move.lots) == sorted(auction.lots), "A shuffle holds each card once.", "X2")
        return _begin(auction, move.lots)
    if isinstance(move, Tiebreak) and auction.shuffled and not auction.to_bid:
        require(move.buyer in _highest(auction), "Only a highest bidder can win the draw.", "X3")
        return _next_lot(_sell(auction, move.buyer))
    raise Refusal("The cards are still being shared out.", "X2")


def view(auction: Auction, seat: SeatId) -> AuctionView:
    lots = auction.lots if auction.shuffled and auction.bidders else ()
    held = dict.fromkeys(auction.purses, 0)
    for sale in auction.sales:
        held[sale.buyer] += 1
    lot, to_come = lots[0] if lots else None, lots[1:]
    my_bid, spare = auction.bids.get(seat), auction.purses.get(seat, 0)
    return AuctionView(
        lot,
        to_come,
        auction.purses,
        auction.share,
        held,
        auction.bidders,
        auction.to_bid,
        auction.currency,
        auction.sales,
        my_bid,
        spare,
    )


def reveals(before: Auction | None, after: Auction | None) -> bool:
    """Whether a move opened the bids. `after` may be None, or the game's next auction."""
    if before is None or not before.to_bid:
        return False
    return after is None or after.lots != before.lots or after.sales != before.sales


def _begin(auction: Auction, lots: tuple[str, ...]) -> Auction:
    auction = replace(auction, lots=lots, shuffled=True)
    seats = auction.bidders
    while auction.dealt and not auction.over:
        auction = _sell(auction, seats[len(auction.sales) % len(seats)])
    return _next_lot(auction)


def _bid(auction: Auction, seat: SeatId, amount: int) -> Auction:
    if seat in auction.bids or seat not in auction.bidders or not auction.shuffled:
        require(seat in auction.purses, "You are not in this auction.")
        require(seat in auction.bidders, "You have your full share, so you bid no more.", "X3")
        require(auction.shuffled, "The lots must be shuffled first.", "X2")
        raise Refusal("Your bid is already in.", "X3")
    spare = auction.purses[seat]
    if not 0 <= amount <= spare:
        raise Refusal(f"You can spare 0 to {spare} {auction.currency}, not {amount}.", "X3")
    bids = {**auction.bids, seat: amount}
    auction = replace(auction, bids=bids)
    if len(bids) < len(auction.bidders):
        return auction
    highest = _highest(auction)
    return _next_lot(_sell(auction, highest[0])) if len(highest) == 1 else auction


def _show_hands(auction: Auction, bids: Mapping[SeatId, int]) -> Auction:
    awaited = auction.to_bid
    require(awaited, "No bids are awaited just now.", "X3")
    require(set(bids) == set(awaited), "Give one bid for each player who has yet to bid.", "X3")
    for seat in awaited:
        auction = _bid(auction, seat, bids[seat])
    return auction


def _highest(auction: Auction) -> list[SeatId]:
    bids = auction.bids
    top = max(bids.values())
    return [seat for seat in auction.bidders if bids[seat] == top]


def _sell(auction: Auction, buyer: SeatId) -> Auction:
    bidders, lots, purses = auction.bidders, auction.lots, auction.purses
    bids = {seat: auction.bids[seat] for seat in bidders} if auction.bids else {}
    price = bids.get(buyer, 0)
    if auction.share == 1 or len(auction.won(buyer)) + 1 == auction.share:
        bidders = tuple([seat for seat in bidders if seat != buyer])
    return replace(
        auction,
        lots=lots[1:],
        purses={**purses, buyer: purses[buyer] - price},
        bidders=bidders,
        bids={},
        sales=(*auction.sales, Sale(lots[0], buyer, price, bids)),
    )


def _next_lot(auction: Auction) -> Auction:
    """Nobody is asked who has no choice: the last bidder, or one with nothing to spare."""
    while len(auction.bidders) == 1 and auction.lots:
        auction = _sell(auction, auction.bidders[0])
    if not auction.lots:
        return auction
    spent_out = {seat: 0 for seat in auction.bidders if auction.purses[seat] < 1}
    return replace(auction, bids=spent_out) if spent_out else auction
