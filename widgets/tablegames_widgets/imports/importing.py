"""The actions by which a teacher corrects an import, and then confirms or drops it."""

from typing import Annotated

from msgspec import Meta

from tablegames.engine import Refusal, require
from tablegames.sheets import ALPHABETS
from tablegames.sheets.preview import Preview

from ..web import Screen, render
from ..web.templates import plural

PAGE_SIZE = 100
Cell = Annotated[str, Meta(max_length=2_000)]


class ImportingScreen(Screen):
    """The preview lives in this screen alone, so closing the page leaves nothing behind."""

    _preview: Preview | None = None
    _editing: int | None = None
    _preview_page = 0

    def open_preview(self, preview: Preview) -> None:
        self._preview, self._editing, self._preview_page = preview, None, 0

    def imported(self, news: str) -> None:
        """Called once the rows are kept, with a line that says how many."""
        raise NotImplementedError

    def render_preview(self) -> str:
        """Empty while no import is under way."""
        if self._preview is None:
            return ""
        entries = self._preview.entries()
        pages = list(range(0, len(entries), PAGE_SIZE))
        start = pages[min(self._preview_page, len(pages) - 1)]
        return render(
            "imports/preview.html",
            preview=self._preview,
            entries=entries,
            shown=list(enumerate(entries))[start : start + PAGE_SIZE],
            page=start // PAGE_SIZE,
            pages=len(pages),
            editing=self._editing,
            ALPHABETS=ALPHABETS,
        )

    def do_choose_alphabet(self, alphabet: str) -> None:
        self._open().choose_alphabet(alphabet)

    def do_choose_column(self, place: int, use: str) -> None:
        self._open().choose_use(place, use)

    def do_first_names(self, only: bool) -> None:
        require(self._open().first_names is not None, "There are no pupils’ names in this.")
        self._open().first_names = only

    def do_tick_row(self, row: int, ticked: bool) -> None:
        self._open().tick(row, ticked)

    def do_open_row(self, row: int | None = None) -> None:
        self._editing = row

    def do_edit_row(self, row: int, cells: dict[str, Cell], done: bool = False) -> None:
        self._open().edit(row, cells)
        if done:
            self._editing = None

    def do_turn_preview(self, page: Annotated[int, Meta(ge=0)]) -> None:
        self._preview_page = page

    def do_cancel_import(self) -> None:
        self._preview = None

    def do_confirm_import(self) -> None:
        if (preview := self._preview) is None:
            return  # It was pressed twice.
        require(not preview.obstacle(), preview.obstacle())
        wanted = sum(entry.ticked or entry.here for entry in preview.entries())
        added = preview.keep()
        self._preview = None
        news = f"Added {plural(added, preview.noun)}."
        if added < wanted:
            news += f" {plural(wanted - added, 'was', 'were')} in {preview.home} already."
        self.imported(news)

    def _open(self) -> Preview:
        if self._preview is None:
            raise Refusal("That import is over. Choose the file again.")
        return self._preview
