"""What the chronicle says. Nothing here changes how a game goes."""

from msgspec.structs import replace

from tablegames.engine import SeatId
from tablegames.mechanics.auction import Sale
from tablegames.mechanics.chronicle import say
from tablegames.mechanics.manual import Adjust

from .cards import Hero, Location
from .state import Crawl, Reckoning


def takes(crawl: Crawl, sale: Sale, card: Hero | Location) -> Crawl:
    """A shuffle keeps hands secret, and so goes untold."""
    if crawl.setup.sharing == "shuffle":
        return crawl
    currency = "health" if isinstance(card, Hero) else "menace"
    words = f"takes “{card.title}” for {sale.cost(currency)}"
    return _headline(crawl, sale.buyer, words, tuple(sale.bids))


def writes(crawl: Crawl, seat: SeatId) -> Crawl:
    return say(crawl, seat, "writes a new location")


def wins_the_right(crawl: Crawl, sale: Sale) -> Crawl:
    """Before the winner pays, so that whoever has any menace was asked to bid."""
    asked = tuple([seat for seat in sale.bids if crawl.players[seat].menace])
    words = f"wins the right to place, for {sale.cost('menace')}"
    return _headline(crawl, sale.buyer, words, asked) if sale.bids else crawl


def places(crawl: Crawl, seat: SeatId, card: Location) -> Crawl:
    return say(crawl, seat, f"places “{card.title}”")


def rests(crawl: Crawl) -> Crawl:
    return _headline(crawl, crawl.active, "rests", (crawl.active,))


def walks_on(crawl: Crawl) -> Crawl:
    return _headline(crawl, crawl.active, "walks on", (crawl.active,))


def challenge(crawl: Crawl, due: Reckoning) -> Crawl:
    seat, faces = crawl.active, due.attempt.faces
    words = f"rolls {sum(faces)} and {_outcome(due)}"
    crawl = say(crawl, seat, words, chosen_by=(seat,), dice=faces)
    if due.toll:
        crawl = say(crawl, seat, f"pays a toll of {due.toll} gold")
    if due.cut:
        crawl = say(crawl, due.keeper, f"earns {due.cut} gold as its keeper")
    if due.applause:
        crawl = say(crawl, due.writer, f"earns {due.applause} gold for writing a fair fight")
    return crawl


def adjusted(crawl: Crawl, move: Adjust) -> Crawl:
    return say(crawl, move.whose, f"has {move.counter} changed by hand: {move.change:+}")


def meets_the_dark(crawl: Crawl) -> Crawl:
    return say(crawl, crawl.active, f"loses {crawl.threat} health to the dark")


def is_out(crawl: Crawl, seat: SeatId) -> Crawl:
    return say(crawl, seat, "is out")


def _outcome(due: Reckoning) -> str:
    card = due.attempt.card
    if due.attempt.cleared:
        healing = f" and {due.healing} health" if due.healing else ""
        return f"clears “{card.title}” for {card.gold} gold{healing}"
    tumble = ", tumbling to the entrance" if card.feature == "collapse" else ""
    return f"takes {card.damage} damage at “{card.title}”{tumble}"


def _headline(crawl: Crawl, seat: SeatId, words: str, chosen_by: tuple[SeatId, ...]) -> Crawl:
    """The last challenge is old news by now."""
    return say(replace(crawl, attempt=None), seat, words, chosen_by=chosen_by)
