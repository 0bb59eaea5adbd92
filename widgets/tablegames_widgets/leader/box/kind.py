"""The sealed box, as a kind of lab."""

from collections.abc import Mapping
from typing import get_args

from markupsafe import Markup

from tablegames.leader import COLOURS, GAME, Colour

from ...labs import Brief, Control, LabKind, LabScreen, Results, Summary
from ...web import render
from ..luck import another_seed
from .trial import Count, Each, Emptied, Filling, empty


class BoxLab(LabScreen[Filling, Emptied]):
    template = "leader/box/box.html"

    def context(self, results: Results[Filling, Emptied]) -> Mapping[str, object]:
        return {"colours": COLOURS, "amounts": {n: f"{n:,}" for n in get_args(Each)}}

    def do_put(self, colour: Colour, inside: bool) -> None:
        others = tuple(each for each in self.bench.settings.colours if each != colour)
        self.bench.adjust(colours=(*others, colour) if inside else others)

    def do_new_luck(self) -> None:
        self.bench.adjust(seed=another_seed(self.bench.settings.seed))


def _colours(filling: Filling) -> str:
    return " + ".join(filling.colours) or "none"


def _summary(filling: Filling, emptied: Emptied) -> Summary:
    changed = ", ".join(f"{each.colour} {each.words}" for each in emptied.counts if each.change)
    found = f"{_colours(filling).capitalize()}: {changed or 'no change'}"
    sketch = tuple((COLOURS.index(colour), *counts) for colour, *counts in emptied.counts)
    return Summary(found if filling.colours else "The box is empty", sketch=sketch)


def _picture(_: Filling, summary: Summary) -> Markup:
    counts = [Count(COLOURS[int(n)], int(before), after) for n, before, after in summary.sketch]
    return render("leader/box/picture.html", counts=counts)


BOX: LabKind[Filling, Emptied] = LabKind(
    name="box",
    title="The sealed box",
    blurb="Put cells in, see what comes out, and work out the four secret rules.",
    game=GAME.name,
    settings=Filling,
    briefs=lambda: [
        Brief(Filling(), "Four secret rules", "Four secret rules act in this box. What are they?")
    ],
    controls=(
        Control(
            "colours",
            "Colours in the box",
            words=_colours,
            changes=lambda _, new: [f"In the box: {_colours(new)}"],
        ),
        Control("each", "Cells of each colour", words=lambda filling: f"{filling.each:,}"),
        Control("runs", "Runs"),
        Control("seed", "Seed", changes=lambda old, new: ["New luck"]),
    ),
    sharpen=empty,
    summary=_summary,
    picture=_picture,
    rows=lambda _, emptied: [("Colour", "In", "Out"), *emptied.counts],
    screen=BoxLab,
)
