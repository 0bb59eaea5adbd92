"""The board of Towers: the auction, and the tower seen from the side."""

from tablegames.towers import GAME, ROOM

from ..auction.lab import AUCTION_LAB
from ..boards import Board, Link
from .card_design import RoomDesign
from .context import context
from .outcomes import outcomes
from .setup import CARDS

BOARD = Board(
    game=GAME,
    blurb="Bid for rooms that you wrote, stack them into a tower, and shove your way to the top.",
    teaches="Probability, auctions and spending wisely",
    players="2–5",
    minutes="10–20",
    projector="Tower",
    context=context,
    outcomes=outcomes,
    setup_context=CARDS.setup_context,
    prepare=CARDS.prepare,
    for_pupils=CARDS.for_pupils,
    public_moves=True,
    labs=(AUCTION_LAB,),
    links=(
        Link("Make a room", "cards", {"kind": ROOM.name}),
        Link("Auction experiment", "auction", {"card": "room"}),
        Link("Lesson: can an auction make it fair?", "lessons", {"name": "auction"}),
    ),
)

__all__ = ["BOARD", "RoomDesign"]
