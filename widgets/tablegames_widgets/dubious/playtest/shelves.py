"""The cards that a balance lab offers, and the words that its settings leave in the library."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tablegames.cards.records import AnyHolding
from tablegames.dubious.blocks import KIND
from tablegames.dubious.cards import DubiousCard
from tablegames.engine import require

from ... import site

MOST_LISTED = 200


def cards_of(pupils: Sequence[str]) -> list[DubiousCard]:
    """Those that they made, and those in their collections."""
    library = site.library()
    owners = [owner.id for pupil in pupils if (owner := library.owner_for(pupil))]
    made = [library.search(KIND.name, maker=owner, size=MOST_LISTED) for owner in owners]
    held = [library.search(KIND.name, owner=owner, size=MOST_LISTED) for owner in owners]
    return _worth_listing(holding for page in made + held for holding in page.holdings)


def newest_cards() -> list[DubiousCard]:
    return _worth_listing(site.library().search(KIND.name, size=MOST_LISTED).holdings)


def _worth_listing(holdings: Iterable[AnyHolding]) -> list[DubiousCard]:
    """Games deal copies of the ready-made cards, which would bury the rest."""
    ready_made = {_as_played(card) for card in KIND.ready_made()}
    cards = {holding.id: holding.card for holding in holdings if not holding.vetoed}
    return [card for card in cards.values() if _as_played(card) not in ready_made]


def _as_played(card: DubiousCard) -> DubiousCard:
    return replace(card, id="", flavour="", picture="")


def find(card_id: str) -> DubiousCard:
    for card in KIND.ready_made():
        if card.id == card_id:
            return card
    holding = site.library().get(card_id)
    require(holding.kind == KIND.name, "The balance lab is for Dubious cards only.")
    require(not holding.vetoed, "That card has been vetoed.")
    found: DubiousCard = holding.card
    return found


def check_allowed(card: DubiousCard) -> None:
    """One that this library never had, in a class from another server, is just its numbers."""
    library = site.library()
    if library.find(card.id) or library.was_deleted(card.id):
        find(card.id)


def with_words(card: DubiousCard) -> DubiousCard:
    """A vetoed or deleted card stays wordless."""
    holding = site.library().find(card.id)
    allowed = [holding.card] if holding and not holding.vetoed else []
    real = next((each for each in (*allowed, *KIND.ready_made()) if each.id == card.id), card)
    text = card.text and real.text
    return replace(card, title=real.title, text=text, flavour=real.flavour, picture=real.picture)
