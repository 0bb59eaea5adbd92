"""The cards on show: those in the library, and then the ready-made ones."""

import time
import zlib
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from tablegames.cards.owners import folded
from tablegames.cards.records import AnyHolding
from tablegames.engine import Value
from tablegames.engine.cards import AnyCardKind, Card
from tablegames.storage.store import Store

from .. import site
from ..web import render
from .design import design_of
from .face import card_face

READY_MADE = "ready-made"
"""In a search, it stands in the place of an owner."""


@dataclass(frozen=True)
class Exhibit:
    kind: AnyCardKind
    card: Card
    holding: AnyHolding | None = None
    """None for a ready-made card."""

    @classmethod
    def of(cls, holding: AnyHolding) -> "Exhibit":
        return cls(site.library().kind(holding.kind), holding.card, holding)

    @property
    def face(self) -> Markup:
        return card_face(self.card)

    @property
    def back(self) -> Markup:
        return render(
            "cards/back.html",
            label=self.kind.label,
            holding=self.holding,
            signed=design_of(self.kind.card).signed,
            hue=zlib.crc32(self.kind.name.encode()) % 360,
        )

    @property
    def words(self) -> str:
        card = self.card
        return " ".join((card.title, *design_of(type(card)).lines(card), card.text, card.flavour))

    @property
    def in_play(self) -> bool:
        return not (self.holding and (self.holding.vetoed or self.holding.ripped))

    @property
    def testable(self) -> bool:
        """Whether its maker can have bots test it, and tune it."""
        free = self.holding and self.holding.prototype and not self.holding.vetoed
        return bool(free and design_of(self.kind.card).bots_lab)

    @property
    def playtest_url(self) -> str:
        lab = design_of(self.kind.card).lab
        vetoed = self.holding and self.holding.vetoed
        return site.page_url(lab, card=self.card.id) if lab and not vetoed else ""

    @property
    def owner(self) -> str:
        owner = self.holding and site.library().owner(self.holding.owner)
        return owner.label if owner else ""

    @property
    def marks(self) -> list[str]:
        if self.holding is None:
            return ["Ready-made"]
        marks = ["Vetoed"] if self.holding.vetoed else []
        if self.holding.ripped:
            marks.append("Ripped up")
        elif design_of(self.kind.card).signed:
            star = "★ Punished" if self.holding.star else "☆ Signed"
            marks.append("Prototype" if self.holding.prototype else star)
        return marks

    @property
    def history(self) -> list[tuple[str, str]]:
        """Each event's day, and what happened."""
        lines = []
        for event in self.holding.history if self.holding else ():
            owner = site.library().owner(event.owner)
            day = time.strftime("%d %b %Y", time.localtime(event.at))
            lines.append((day, event.told(owner.name if owner else "")))
        return lines


class Search(Value):
    """An empty field matches everything."""

    kind: str = ""
    words: str = ""
    owner: str = ""

    def page(self, number: int, size: int) -> tuple[list[Exhibit], int]:
        """One page of the cards that match, and how many match in all."""
        start, library = (number - 1) * size, site.library()
        if wanted := folded(self.words).split():
            index = _index(library.store, library.store.revision_of(library.topic))
            found = [
                exhibit
                for exhibit, words in index
                if all(word in words for word in wanted) and self._admits(exhibit)
            ]
            return found[start : start + size], len(found)
        kept = library.search(self.kind, owner=self.owner or None, page=number, size=size)
        shown = [Exhibit.of(holding) for holding in kept.holdings] if start < kept.total else []
        ready = [exhibit for exhibit in _ready_made() if self._admits(exhibit)]
        shown += ready[max(0, start - kept.total) :][: size - len(shown)]
        return shown, kept.total + len(ready)

    def _admits(self, exhibit: Exhibit) -> bool:
        owner = exhibit.holding.owner if exhibit.holding else READY_MADE
        return self.kind in ("", exhibit.kind.name) and self.owner in ("", owner)


def _ready_made() -> list[Exhibit]:
    kinds = site.library().kinds.values()
    return [Exhibit(kind, card) for kind in kinds for card in kind.ready_made()]


@lru_cache(maxsize=1)
def _index(store: Store, revision: int) -> list[tuple[Exhibit, str]]:
    """Every card, with its words. The library's own search cannot read what blocks say."""
    exhibits = [*map(Exhibit.of, site.library().holdings()), *_ready_made()]
    return [(exhibit, folded(exhibit.words)) for exhibit in exhibits]


def find_exhibit(kind: str, card_id: str) -> Exhibit:
    library = site.library()
    sort = library.kind(kind)
    ready = next((card for card in sort.ready_made() if card.id == card_id), None)
    return Exhibit(sort, ready) if ready else Exhibit.of(library.get(card_id))
