"""Everybody who has a collection: to rename, merge, tell apart, or delete a class at a time."""

import time
from collections import Counter
from collections.abc import Set
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from tablegames.cards import Owner, ownership
from tablegames.cards.owners import folded
from tablegames.cards.records import MAX_CARDS, MAX_OWNERS
from tablegames.engine import Words, require
from tablegames.storage.seats import MAX_NAME, Name

from .. import site
from ..web import Show, render
from ..web.screen import TeachersScreen
from .exhibits import Search
from .maker_screen import Gallery, MakerScreen

PAGE_SIZE = 40
MOST_CARDS_LISTED = 200
YEAR = 365 * 24 * 3600

Among = Literal["", "idle", "empty", "namesakes"]


class Row(NamedTuple):
    owner: Owner
    cards: int
    newest: float
    """When their newest card was made or dealt, or 0."""

    @property
    def month(self) -> str:
        return time.strftime("%b %Y", time.localtime(self.newest)) if self.cards else ""


class OwnersScreen(TeachersScreen):
    def __init__(self, gallery: Gallery) -> None:
        self.library = site.library()
        self._gallery = gallery
        self.words, self.group, self.page = "", "", 1
        self.among: Among = ""
        self.task: Literal["", "edit", "merge", "delete"] = ""
        self.picked: Set[str] = set()
        """The owners that the task is about, as they were when it was chosen."""
        self.news = ""

    @property
    def topics(self) -> Set[str]:
        return {self.library.topic}

    def render(self) -> str:
        rows = self._rows()
        picked = [row for row in rows if row.owner.id in self.picked]
        shared = {"screen": self, "kind": next(iter(self.library.kinds))}
        if self.task == "edit" and picked:
            cards = self.library.search(owner=picked[0].owner.id, size=MOST_CARDS_LISTED).holdings
            return render("cards/owner.html", **shared, row=picked[0], cards=cards, most=MAX_NAME)
        if self.task and picked:
            return render("cards/owners_asking.html", **shared, rows=picked)
        found = self._found(rows)
        pages = max(1, -(-len(found) // PAGE_SIZE))
        page = min(self.page, pages)
        return render(
            "cards/owners.html",
            **shared,
            rows=found[(page - 1) * PAGE_SIZE :][:PAGE_SIZE],
            found=len(found),
            page=page,
            pages=pages,
            groups=sorted({row.owner.group for row in rows} - {""}, key=folded),
            used=(len(rows), self.library.search(size=1).total),
            room=(MAX_OWNERS, MAX_CARDS),
        )

    def do_search(self, words: Words = "", group: Name = "", among: Among = "") -> None:
        self.words, self.group, self.among = words, group, among
        self.do_turn(1)

    def do_turn(self, page: Annotated[int, Meta(ge=1, le=10_000)]) -> None:
        self.page, self.news = page, ""

    def do_owners(self) -> None:
        self._done("")

    def do_edit(self, owner: str) -> None:
        self.task, self.picked, self.news = "edit", {owner}, ""

    def do_rename(self, owner: str, name: Name, group: Name) -> None:
        self._done(f"Saved as {self.library.rename_owner(owner, name, group).label}.")

    def do_divide(self, owner: str, cards: tuple[str, ...] = ()) -> None:
        new = ownership.divide(self.library, owner, cards)
        self.do_edit(new.id)
        self.news = "This is the new collection. Give it its owner’s name and class."

    def do_ask_to_merge(self, owners: tuple[str, ...] = ()) -> None:
        require(len(owners) > 1, "Tick two or more collections that are one person’s.")
        self.task, self.picked = "merge", set(owners)

    def do_merge(self, kept: str) -> None:
        require(self.task == "merge" and kept in self.picked, "Tick the collections to merge.")
        self._done(f"Merged into {ownership.merge(self.library, kept, sorted(self.picked)).label}.")

    def do_ask_to_delete(self, owners: tuple[str, ...] = ()) -> None:
        require(owners, "Tick the collections to delete.")
        self.task, self.picked = "delete", set(owners)

    def do_ask_to_delete_found(self) -> None:
        self.do_ask_to_delete(tuple(row.owner.id for row in self._found(self._rows())))

    def do_delete(self, with_cards: bool) -> None:
        require(self.task == "delete", "Tick the collections to delete.")
        ownership.delete(self.library, self.picked, with_cards=with_cards)
        self.do_search()
        self._done("Deleted." if with_cards else "Forgotten. Their cards now belong to nobody.")

    def do_gallery(self, owner: str = "") -> Show:
        return Show(self._gallery(Search(owner=owner), None, ""))

    def do_make(self, kind: str) -> Show:
        return Show(MakerScreen(kind, gallery=self._gallery))

    def _done(self, news: str) -> None:
        self.task, self.picked, self.news = "", set(), news

    def _rows(self) -> list[Row]:
        dates = ownership.dates_of_cards(self.library)
        return [
            Row(owner, len(theirs), max(theirs, default=0))
            for owner in self.library.owners()
            for theirs in [dates.get(owner.id, [])]
        ]

    def _found(self, rows: list[Row]) -> list[Row]:
        if self.among == "namesakes":
            names = Counter(folded(row.owner.name) for row in rows)
            rows = [row for row in rows if names[folded(row.owner.name)] > 1]
        elif self.among == "idle":
            rows = [row for row in rows if row.cards and row.newest < time.time() - YEAR]
        elif self.among == "empty":
            rows = [row for row in rows if not row.cards]
        wanted = folded(self.words).split()
        return [
            row
            for row in rows
            if self.group in ("", row.owner.group)
            and all(word in folded(row.owner.label) for word in wanted)
        ]
