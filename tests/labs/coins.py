"""The smallest of labs: a bent coin, tossed ten times a step."""

from dataclasses import dataclass
from random import Random

from markupsafe import Markup

from tablegames.engine import Value, require
from tablegames_widgets.labs import Brief, Control, LabKind, LabScreen, Summary


class Settings(Value):
    bend: int = 50
    tosses: int = 30
    seed: int = 1

    def __post_init__(self):
        require(0 <= self.bend <= 100, "The bend is from 0 to 100.")


@dataclass(frozen=True)
class Tosses:
    heads: tuple[bool, ...]
    progress: float


def toss(settings, so_far):
    require(settings.seed != 13, "Thirteen is unlucky.")
    heads = so_far.heads if so_far else ()
    more = range(len(heads), min(len(heads) + 10, settings.tosses))
    heads += tuple(Random(f"{settings.seed}/{n}").randrange(100) < settings.bend for n in more)
    return Tosses(heads, len(heads) / settings.tosses)


class CoinScreen(LabScreen):
    template = "labs/layout.html"


COINS = LabKind(
    name="coins",
    title="Bent coins",
    blurb="",
    game="",
    settings=Settings,
    briefs=lambda: [Brief(Settings(), question="How bent is it?")],
    controls=(Control("bend", "Bend"), Control("tosses", "Tosses"), Control("seed", "Seed")),
    sharpen=toss,
    summary=lambda settings, tosses: Summary(f"{sum(tosses.heads)} heads in {len(tosses.heads)}"),
    picture=lambda settings, summary: Markup(),
    rows=lambda settings, tosses: [("toss", "heads"), *enumerate(map(int, tosses.heads), 1)],
    screen=CoinScreen,
)
