"""The board of Dungeon Crawl: the auction, the growing map, and the party beside it."""

from tablegames.crawl import GAME, HERO, LOCATION

from ..auction.lab import AUCTION_LAB
from ..boards import Board, Link
from .card_design import LocationDesign
from .context import context
from .outcomes import outcomes
from .setup import CARDS

BOARD = Board(
    game=GAME,
    blurb="Bid for heroes and traps, then build the dungeon in each other's way, card by card.",
    teaches="Auctions, odds and fair prices",
    players="2–5",
    minutes="10–25",
    projector="Dungeon map",
    context=context,
    outcomes=outcomes,
    setup_context=CARDS.setup_context,
    prepare=CARDS.prepare,
    for_pupils=CARDS.for_pupils,
    public_moves=True,
    labs=(AUCTION_LAB,),
    links=(
        Link("Make a hero", "cards", {"kind": HERO.name}),
        Link("Make a location", "cards", {"kind": LOCATION.name}),
        Link("Auction experiment", "auction", {"card": "hero"}),
        Link("Lesson: can an auction make it fair?", "lessons", {"name": "auction"}),
    ),
)

__all__ = ["BOARD", "LocationDesign"]
