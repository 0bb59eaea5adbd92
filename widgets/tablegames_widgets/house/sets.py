"""The teacher's named sets of house rules."""

from markupsafe import Markup

from tablegames.classroom.zip_files import file_name
from tablegames.engine import require
from tablegames.games import GAMES
from tablegames.storage.house_sets import HouseSet, write_house_set
from tablegames.storage.kept_house_sets import HouseSets, KeptSet

from .. import site
from ..web import Download, Screen, browser_shelf, render
from ..web.screen import Answer

UNREADABLE = "Some house rules that this browser kept cannot be read. Upload them, if you can."


def kept_sets() -> HouseSets:
    return HouseSets(site.store())


def as_download(chosen: HouseSet) -> Download:
    name = f"{chosen.game}-{file_name(chosen.name, 'house-rules')}.txt"
    return Download(name, write_house_set(chosen, GAMES[chosen.game]))


class ShelvingSets(Screen):
    """For a teacher's page that shows `shelf()`. On Binder, her browser then keeps her sets."""

    def shelf(self, shown: bool = True) -> Markup:
        return render("house/shelf.html", revision=kept_sets().revision, shown=shown)

    def do_house_sets_compare(self, held: dict[str, float]) -> Answer:
        return Answer(browser_shelf.compare(kept_sets(), held))

    def do_house_sets_restore(self, text: str) -> None:
        kept = browser_shelf.read_copy(text, KeptSet, UNREADABLE)
        require(kept.set.game in GAMES, UNREADABLE)
        checked = HouseSet.of(GAMES[kept.set.game], kept.set.name, kept.set.rules)
        kept_sets().keep(checked, kept.changed)
