"""What the list and the editor can both do."""

from ... import site
from ...web import Download
from ...web.screen import Answer, TeachersScreen
from ..plans.own import TOPIC, plan_named
from . import browser_shelf, shelf


class ShelfScreen(TeachersScreen):
    @property
    def shelf_revision(self) -> int:
        return site.store().revision_of(TOPIC)

    def do_shelf_download(self, name: str) -> Download:
        return shelf.download(plan_named(name))

    def do_shelf_compare(self, held: dict[str, float]) -> Answer:
        return Answer(browser_shelf.compare(held))

    def do_shelf_restore(self, name: str, text: str) -> None:
        browser_shelf.restore(name, text)
