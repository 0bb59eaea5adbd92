"""What players bring to a game from the library. A guest has no owner, and brings nothing."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablegames.cards import Library, Owner
from tablegames.engine import SeatId, require
from tablegames.storage.store import Store

from .blocks import KIND
from .cards import DubiousCard
from .content import trophies
from .setup import MOST_TO_CHOOSE_FROM, DubiousSetup, Entrant, Signed

MOST_PROTOTYPES_OFFERED = 200


def library_in(store: Store) -> Library:
    return Library(store, {KIND.name: KIND})


def entrant(library: Library, seat: SeatId, owner: Owner) -> Entrant:
    """An owner's signed cards, less any that are ripped or vetoed (D2, D6)."""
    found = library.search(
        KIND.name,
        owner=owner.id,
        prototype=False,
        vetoed=False,
        ripped=False,
        size=MOST_TO_CHOOSE_FROM,
    )
    cards = tuple(Signed(holding.card, holding.star) for holding in found.holdings)
    return Entrant(seat, owner.id, owner.symbol, cards)


def playtester(seat: SeatId, cards: Iterable[DubiousCard]) -> Entrant:
    """A seat at a playtest game. It has no owner, since no collection is at stake (D2)."""
    return Entrant(seat, cards=tuple(map(Signed, cards))[:MOST_TO_CHOOSE_FROM])


def prototypes(library: Library, owner: str | None = None) -> list[DubiousCard]:
    """The newest cards that could be a trophy, or be tried in a playtest game."""
    found = library.search(
        KIND.name, owner=owner, prototype=True, vetoed=False, size=MOST_PROTOTYPES_OFFERED
    )
    return [holding.card for holding in found.holdings]


def trophy(library: Library, card_id: str) -> DubiousCard:
    """A ready-made trophy, or an unvetoed prototype."""
    if card := next((card for card in trophies() if card.id == card_id), None):
        return card
    holding = library.get(card_id)
    title = f"“{holding.card.title}”"
    require(holding.prototype, f"{title} has been won already. Choose another trophy.", "D6")
    require(not holding.vetoed, f"{title} has been vetoed. Choose another trophy.")
    prototype: DubiousCard = holding.card
    return prototype


def renew(store: Store, setup: DubiousSetup) -> DubiousSetup:
    """The collections as they now are. No new prototype becomes the trophy unread."""
    library = library_in(store)
    if setup.playtest_game:
        return replace(setup, entrants=tuple(_revised(library, each) for each in setup.entrants))
    seats: dict[Owner, SeatId] = {}
    for last in setup.entrants:
        if owner := library.owner(last.owner):
            seats.setdefault(owner, last.seat)  # Two may have been merged since.
    entrants = tuple(entrant(library, seat, owner) for owner, seat in seats.items())
    return replace(setup, entrants=entrants, trophy=_next_trophy(library, setup.trophy, entrants))


def _revised(library: Library, last: Entrant) -> Entrant:
    """The same prototypes with any edits, less those that have since been vetoed or deleted."""
    cards = []
    for card in (brought.card for brought in last.cards):
        holding = library.find(card.id)
        if not (holding.vetoed if holding else library.was_deleted(card.id)):
            cards.append(holding.card if holding else card)
    return playtester(last.seat, cards)


def _next_trophy(
    library: Library, last: DubiousCard | None, entrants: tuple[Entrant, ...]
) -> DubiousCard | None:
    """The same prototype if it is still to be had, or else a ready-made card that nobody holds."""
    if not entrants and last is None:
        return None
    kept = library.find(last.id) if last else None
    if kept and kept.prototype and not kept.vetoed and kept.card == last:
        return last
    held = {signed.card.title for each in entrants for signed in each.cards}
    return next((card for card in trophies() if card.title not in held and card != last), None)
