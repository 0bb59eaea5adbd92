"""The teacher's card maker."""

from collections.abc import Callable, Set
from functools import partial

from tablegames.storage.seats import Name

from .. import site
from ..web import Screen, Show, render
from ..web.screen import TeachersScreen
from .design import Fields
from .exhibits import Exhibit, Search
from .maker import KEPT_BOTH, Maker

Gallery = Callable[[Search, tuple[str, str] | None, str], Screen]
"""Makes a gallery from a search, the kind and id of a card to open, and a line of news."""


class MakerScreen(Maker, TeachersScreen):
    """The gallery that opens it says how to get back. Without one, it stands alone."""

    def __init__(
        self,
        kind: str,
        start: Exhibit | None = None,
        editing: bool = False,
        gallery: Gallery | None = None,
    ) -> None:
        self._gallery = gallery
        self.editing = start.card.id if start and editing else ""
        self._address = f"kind={kind}"
        if start:
            self._address += f"&{'edit' if editing else 'copy'}={start.card.id}"
        place = ("card-draft", self._address)
        self.open_draft(site.library().kind(kind), place, start.card if start else None)

    @property
    def topics(self) -> Set[str]:
        return {site.library().topic, self.draft_topic}

    def render(self) -> str:
        library = site.library()
        makers = None if self.editing else library.names_to_type()
        return render(
            "cards/maker_page.html",
            address=self._address,
            kind=self.kind,
            kinds=library.kinds.values(),
            editing=self.editing,
            form=self.form(makers),
        )

    def do_make(self, kind: str) -> Show:
        return Show(MakerScreen(kind, gallery=self._gallery))

    def do_gallery(self) -> Show:
        return self._to_gallery()

    def do_save(
        self, draft: str, card: Fields, maker: Name = "", over: float | None = None
    ) -> Show:
        self.take_in(draft, card, maker)
        library = site.library()
        with library.store.transaction():
            if self.editing:
                old = library.get(self.editing)
                holding = self.save_edit(old, over, partial(library.add, old.kind, maker=old.owner))
            else:
                owner = library.owner_named(maker).id if maker.strip() else ""
                holding = library.add(self.kind.name, self.draft.finished(self.kind), maker=owner)
            self.drop_draft()
        return self._to_gallery(
            holding.id, "Saved." if self.editing in ("", holding.id) else KEPT_BOTH
        )

    def do_discard(self) -> Show:
        self.drop_draft()
        return self._to_gallery(self.editing) if self.editing else self.do_make(self.kind.name)

    def _to_gallery(self, card_id: str = "", news: str = "") -> Show:
        if self._gallery is None:
            return self.do_make(self.kind.name)
        opened = (self.kind.name, card_id) if card_id else None
        return Show(self._gallery(Search(self.kind.name), opened, news))
