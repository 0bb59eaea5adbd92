"""The auction experiment's page, which belongs to two games."""

from .. import site
from ..labs import Bench, LabPage, Logbook
from ..registry import LABS
from ..web.host import Host


def auction_lab() -> Host:
    """Design a card by touch. It opens at the sort of card that the address asks for."""
    kind, asked = LABS["auction"], site.asked_for("card")
    briefs = kind.briefs()
    brief = next((each for each in briefs if each.start.sort == asked), briefs[0])
    bench = Bench(kind, brief, Logbook.in_browser(f"auction.{brief.start.sort}"))
    return Host(LabPage(kind.screen(bench)))
