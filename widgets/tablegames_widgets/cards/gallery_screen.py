"""The gallery: every card, to find, look at, veto, print, bring in and take away."""

from collections.abc import Set
from typing import Annotated

from msgspec import Meta

from tablegames.cards import export_library, import_library, sheet_template
from tablegames.cards.archive import volumes
from tablegames.cards.spreadsheet import CardsPreview
from tablegames.engine import Refusal, Words, require

from .. import site
from ..imports import ImportingScreen
from ..web import Download, Show, Upload, render
from ..web.screen import TeachersScreen
from .exhibits import READY_MADE, Exhibit, Search, find_exhibit
from .face import keywords_on
from .maker_screen import MakerScreen
from .owners_screen import OwnersScreen
from .printing import MAX_PRINTED, print_cards

PAGE_SIZE = 24


class GalleryScreen(ImportingScreen, TeachersScreen):
    def __init__(
        self, search: Search, opened: tuple[str, str] | None = None, news: str = ""
    ) -> None:
        self.library = site.library()
        self.search = search
        self.page = 1
        self.opened = opened
        """The kind and id of the card that is being looked at."""
        self.news = news
        self.volumes = 1
        """How many files the library needed when it was last exported."""

    @property
    def topics(self) -> Set[str]:
        return {self.library.topic}

    def render(self) -> str:
        shared = {"search": self.search, "kinds": self.library.kinds, "news": self.news}
        if preview := self.render_preview():
            return render("cards/gallery_import.html", preview=preview)
        if exhibit := self._opened():
            keywords = keywords_on(exhibit.card)
            return render("cards/exhibit.html", **shared, exhibit=exhibit, keywords=keywords)
        exhibits, total = self.search.page(self.page, PAGE_SIZE)
        pages = max(1, -(-total // PAGE_SIZE))
        if self.page > pages:
            self.page = pages
            return self.render()
        kind, words = self.search.kind, self.search.words
        return render(
            "cards/gallery.html",
            **shared,
            exhibits=exhibits,
            total=total,
            unreadable=self.library.search(kind, words, page=self.page, size=PAGE_SIZE).unreadable,
            page=self.page,
            pages=pages,
            owners=self.library.owners(),
            volumes=self.volumes,
            READY_MADE=READY_MADE,
        )

    def do_search(self, words: Words = "", kind: str = "", owner: str = "") -> None:
        self.search = Search(kind and self.library.kind(kind).name, words, owner)
        self.do_turn(1)

    def do_turn(self, page: Annotated[int, Meta(ge=1, le=10_000)]) -> None:
        self.page, self.news = page, ""

    def do_open(self, kind: str, card: str) -> None:
        self.opened, self.news = (kind, card), ""

    def do_gallery(self) -> None:
        self.opened, self.news = None, ""

    def do_owners(self) -> Show:
        return Show(OwnersScreen(GalleryScreen))

    def do_make(self, kind: str) -> Show:
        return Show(MakerScreen(kind, gallery=GalleryScreen))

    def do_remake(self, kind: str, card: str, editing: bool) -> Show:
        return Show(MakerScreen(kind, find_exhibit(kind, card), editing, GalleryScreen))

    def do_veto(self, card: str, vetoed: bool) -> None:
        self.library.veto(card, vetoed)
        self.news = ""

    def do_delete(self, card: str) -> None:
        self.library.delete(card)
        self.opened, self.news = None, "The card was deleted."

    def do_print(self) -> Download:
        if exhibit := self._opened():
            return print_cards([exhibit])
        exhibits, total = self.search.page(1, MAX_PRINTED)
        require(total <= MAX_PRINTED, f"At most {MAX_PRINTED} cards print at once. Search first.")
        return print_cards([each for each in exhibits if each.in_play])

    def do_blank_sheet(self, kind: str) -> Download:
        return Download(f"{kind}-cards.csv", sheet_template(self.library.kind(kind)))

    def do_import_sheet(self, kind: str, file: Upload) -> None:
        preview = CardsPreview(self.library, kind, file.data, file.name)
        preview.compare_with_library()
        self.open_preview(preview)
        self.do_search(kind=kind)

    def imported(self, news: str) -> None:
        self.news = news

    def do_export(self, volume: int = 1) -> Download:
        divided = volumes(self.library)
        self.volumes = len(divided)
        require(1 <= volume <= self.volumes, "The library has changed. Export it again.")
        which = f"-{volume}-of-{self.volumes}" if self.volumes > 1 else ""
        data = export_library(self.library, divided[volume - 1])
        return Download(f"card-library{which}.json", data)

    def do_import(self, file: Upload) -> None:
        imported = import_library(self.library, file.data)
        self.do_search()
        self.news = str(imported)

    def _opened(self) -> Exhibit | None:
        try:
            return find_exhibit(*self.opened) if self.opened else None
        except Refusal:
            return None  # Another page has deleted it.
