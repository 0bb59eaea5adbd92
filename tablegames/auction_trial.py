"""A hero, location or room of one's own design, dealt and then auctioned, a few games at a time."""

from typing import Annotated, Literal

from msgspec import Meta

from .crawl import balance as crawl
from .crawl.cards import Hero, Location
from .engine import Value, require
from .simulation.holder_wins import HolderWins
from .simulation.limits import Seed
from .simulation.shares import Share
from .simulation.steps import a_short_while
from .towers import balance as towers
from .towers.cards import Room

GAMES = 400
MAX_GAMES = 5_000
PLAYERS = 4

Playable = Hero | Location | Room
Sort = Literal["hero", "location", "room"]


class Design(Value):
    """It has a card of each sort, so that a look at another loses nothing."""

    sort: Sort = "hero"
    hero: Hero = Hero("made", "Your hero", might=3, wits=3, agility=2)
    location: Location = Location("made", "Your location")
    room: Room = Room("made", "Your room")
    games: Annotated[int, Meta(ge=1, le=MAX_GAMES)] = GAMES
    seed: Seed = 1
    version: Literal[1] = 1

    def __post_init__(self) -> None:
        require(not self.card.text, "Bots cannot read a card's free text.")

    @property
    def card(self) -> Playable:
        card: Playable = getattr(self, self.sort)
        return card


class Wins(Value):
    """Of whoever held the card."""

    dealt: Share
    auctioned: Share
    planned: int

    @property
    def progress(self) -> float:
        return self.dealt.runs / self.planned


def effect_of_auction(dealt: Share, auctioned: Share) -> str:
    """What it clearly does to the win rate: "lowers", "raises", or "" if in doubt."""
    if auctioned.high < dealt.low:
        return "lowers"
    return "raises" if auctioned.low > dealt.high else ""


def overpowered(
    card: Playable, games: int = GAMES, seed: int = 1, players: int = PLAYERS
) -> HolderWins:
    """How often the card's holder wins, among ready-made cards: dealt, and then auctioned."""
    if isinstance(card, Room):
        return towers.overpowered(card, games, seed, players)
    return crawl.overpowered(card, games, seed, players)


def play_on(design: Design, so_far: Wins | None) -> Wins:
    dealt, auctioned, games = (
        (so_far.dealt.hits, so_far.auctioned.hits, so_far.dealt.runs) if so_far else (0, 0, 0)
    )
    for number in a_short_while(games, design.games):
        by_luck, by_bidding = _holder_won(design.card, design.seed, number)
        dealt, auctioned, games = dealt + by_luck, auctioned + by_bidding, number + 1
    return Wins(Share(dealt, games), Share(auctioned, games), design.games)


def _holder_won(card: Playable, seed: int, number: int) -> tuple[bool, bool]:
    if isinstance(card, Room):
        tower = towers.among_ready_made(card, PLAYERS)
        return towers.TRIALS.holder_won(card.id, tower, seed, number)
    return crawl.TRIALS.holder_won(card.id, crawl.among_ready_made(card, PLAYERS), seed, number)
