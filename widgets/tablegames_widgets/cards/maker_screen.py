"""The teacher's card maker, and which screen an address opens."""

from collections.abc import Set

from tablegames.engine import Refusal
from tablegames.engine.seats import Name

from .. import site
from ..boards import Screen, Show, render
from ..boards.screen import TeachersScreen
from .design import Fields
from .exhibits import Exhibit, Search, find_exhibit
from .maker import Maker


def first_screen(kind: str | None = None) -> Screen:
    from .gallery_screen import GalleryScreen

    kinds = site.library().kinds
    asked = kind or site.asked_for("kind") or ""
    kind = asked if asked in kinds else next(iter(kinds))
    if site.asked_for("view") == "gallery":
        return GalleryScreen(Search(asked if asked in kinds else ""))
    try:
        for purpose in ("edit", "copy"):
            if card_id := site.asked_for(purpose):
                return MakerScreen(kind, find_exhibit(kind, card_id), editing=purpose == "edit")
    except Refusal:
        pass  # It has been deleted since.
    return MakerScreen(kind)


class MakerScreen(Maker, TeachersScreen):
    def __init__(self, kind: str, start: Exhibit | None = None, editing: bool = False) -> None:
        self.editing = start.card.id if start and editing else ""
        self._address = f"kind={kind}"
        if start:
            self._address += f"&{'edit' if editing else 'copy'}={start.card.id}"
        place = ("card-draft", self._address)
        self.open_draft(site.library().kind(kind), place, start.card if start else None)

    @property
    def topics(self) -> Set[str]:
        return {site.library().topic}

    def render(self) -> str:
        library = site.library()
        makers = None if self.editing else [owner.name for owner in library.owners()]
        return render(
            "cards/maker_page.html",
            address=self._address,
            kind=self.kind,
            kinds=library.kinds.values(),
            editing=self.editing,
            form=self.form(editing=bool(self.editing), makers=makers),
        )

    def do_make(self, kind: str) -> Show:
        return Show(MakerScreen(kind))

    def do_gallery(self) -> Show:
        return self._to_gallery()

    def do_save(self, draft: str, card: Fields, maker: Name = "") -> Show:
        self.take_in(draft, card, maker)
        library = site.library()
        with library.store.transaction():
            made = self.draft.finished(self.kind)
            if self.editing:
                holding = library.edit(self.editing, made)
            else:
                owner = library.owner_named(maker).id if maker.strip() else ""
                holding = library.add(self.kind.name, made, maker=owner)
            self.drop_draft()
        return self._to_gallery(holding.id, "Saved.")

    def do_discard(self) -> Show:
        self.drop_draft()
        return self._to_gallery(self.editing) if self.editing else self.do_make(self.kind.name)

    def _to_gallery(self, card_id: str = "", news: str = "") -> Show:
        from .gallery_screen import GalleryScreen  # Each screen leads to the other.

        opened = (self.kind.name, card_id) if card_id else None
        return Show(GalleryScreen(Search(self.kind.name), opened, news))
