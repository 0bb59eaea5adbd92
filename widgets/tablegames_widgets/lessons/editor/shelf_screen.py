"""What the list and the editor can both do."""

import re

from tablegames.engine import require

from ...web import Download, browser_shelf
from ...web.screen import Answer, TeachersScreen
from ..plans.own import OwnLesson, own_shelf, plan_named
from . import shelf

UNREADABLE = "A lesson that this browser kept cannot be read. Upload it, if you downloaded it."


class ShelfScreen(TeachersScreen):
    @property
    def shelf_revision(self) -> int:
        return own_shelf().revision

    def do_shelf_download(self, name: str) -> Download:
        return shelf.download(plan_named(name))

    def do_shelf_compare(self, held: dict[str, float]) -> Answer:
        return Answer(browser_shelf.compare(own_shelf(), held))

    def do_shelf_restore(self, name: str, text: str) -> None:
        require(re.fullmatch(r"own-[0-9a-f]{12}", name), UNREADABLE)
        shelf.keep(name, browser_shelf.read_copy(text, OwnLesson, UNREADABLE))
