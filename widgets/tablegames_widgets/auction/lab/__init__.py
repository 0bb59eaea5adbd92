"""The auction experiment as a lab: design a card, and see it dealt and then auctioned."""

from collections.abc import Iterator, Mapping
from typing import get_args

from markupsafe import Markup
from msgspec import to_builtins
from msgspec.structs import replace

from tablegames.auction_trial import (
    PLAYERS,
    Design,
    Playable,
    Sort,
    Wins,
    effect_of_auction,
    play_on,
)
from tablegames.engine import Refusal
from tablegames.engine.cards import Card
from tablegames.engine.values import read_value
from tablegames.simulation.shares import Share, per_cent

from ...boards.controls import Control as Field
from ...boards.controls import titled_controls
from ...cards import card_face
from ...cards.design import design_of
from ...labs import Brief, Control, LabKind, LabScreen, Results, Scale, Spelling, Summary, bots
from ...labs.spelling import Table

SORTS: tuple[Sort, ...] = get_args(Sort)
WAYS = ("Dealt", "Auctioned")
VERDICTS = {
    "lowers": "The auction brings it down",
    "raises": "The auction lifts it",
    "": "No clear difference",
}


class AuctionLab(LabScreen[Design, Wins]):
    template = "auction/lab/lab.html"

    def context(self, results: Results[Design, Wins]) -> Mapping[str, object]:
        design, shown = results.now.settings, results.shown
        return {
            "design": design,
            "face": card_face(design.card),
            "lines": design_of(type(design.card)).lines(design.card),
            "sorts": {sort: sort.capitalize() for sort in SORTS},
            "fields": _fields(design.card),
            "rates": list(_rates(shown.result).items()) if shown and shown.result else [],
            "players": PLAYERS,
        }

    def do_nudge(self, name: str, by: int) -> None:
        card = self.bench.settings.card
        if _field(card, name).kind != "number":
            raise Refusal("This card has no such number.")
        self._put(name, getattr(card, name) + by)

    def do_pick(self, name: str, choice: str) -> None:
        self._put(name, choice)

    def _put(self, name: str, value: object) -> None:
        design = self.bench.settings
        fields = to_builtins(design.card) | {_field(design.card, name).name: value}
        card = read_value(fields, type(design.card), f"That {design.sort}")
        self.bench.adjust(f"{design.sort} {name}", **{design.sort: card})


def _fields(card: Playable) -> list[Field]:
    return list(filter(None, titled_controls(type(card)).values()))


def _field(card: Playable, name: str) -> Field:
    for field in _fields(card):
        if field.name == name:
            return field
    raise Refusal("This card has no such number.")


def _numbers(design: Design) -> str:
    card = design.card
    return ", ".join(f"{field.title} {getattr(card, field.name)}" for field in _fields(card))


def _changes(old: Design, new: Design) -> list[str]:
    """Of the card on trial. The other two have no part in the result."""
    before = getattr(old, new.sort)
    return [
        f"{field.title}: {was} → {now}"
        for field in _fields(new.card)
        if (was := getattr(before, field.name)) != (now := getattr(new.card, field.name))
    ]


def _rates(wins: Wins) -> dict[str, Share]:
    return dict(zip(WAYS, (wins.dealt, wins.auctioned), strict=True))


def _summary(design: Design, wins: Wins) -> Summary:
    dealt, auctioned = wins.dealt, wins.auctioned
    verdict = VERDICTS[effect_of_auction(dealt, auctioned)] if wins.progress == 1 else "So far"
    return Summary(
        f"{verdict}: its holder wins {per_cent(dealt.value)} dealt, "
        f"and {per_cent(auctioned.value)} auctioned",
        figure=auctioned.value,
        spread=(auctioned.low, auctioned.high),
        sketch=bots.sketch(dealt, auctioned),
    )


def _picture(design: Design, summary: Summary) -> Markup:
    return bots.rates_picture(WAYS, summary, PLAYERS)


def _rows(design: Design, wins: Wins) -> Iterator[tuple[str | float, ...]]:
    return bots.rate_rows("The card is", _rates(wins))


def _briefs() -> list[Brief[Design]]:
    return [
        Brief(
            Design(sort),
            f"Design a {sort} for {'Towers' if sort == 'room' else 'Dungeon Crawl'}",
            "Make a card that is far too good. Does it still win if players must bid for it?",
            name=sort,
        )
        for sort in SORTS
    ]


def _from_card(start: Design, card: Card) -> Design:
    """Less its free text, which bots cannot read."""
    for sort in SORTS:
        if type(card) is type(getattr(start, sort)):
            return replace(start, sort=sort, **{sort: replace(card, text="", flavour="")})
    return start


class _Spelling(Spelling[Design]):
    """A card needs neither id nor title."""

    def fields(self, settings: Design, changes: Table) -> Table:
        fields = dict(changes)
        for sort in changes.keys() & SORTS:
            old = getattr(settings, sort)
            given = read_value(changes[sort], Table, f"The {sort}")
            fields[sort] = {"id": old.id, "title": old.title} | given
        return fields


AUCTION_LAB = LabKind(
    name="auction",
    title="Auction experiment",
    blurb="Design a hero, location or room, and see whether an auction makes it fair.",
    game="",
    settings=Design,
    briefs=_briefs,
    controls=(
        Control("sort", "Kind of card"),
        Control(
            "numbers",
            "The card's numbers",
            part=lambda design: (design.hero, design.location, design.room),
            words=_numbers,
            changes=_changes,
        ),
        bots.GAMES,
        bots.SEED,
    ),
    sharpen=play_on,
    in_processes=True,
    summary=_summary,
    picture=_picture,
    rows=_rows,
    screen=AuctionLab,
    scale=Scale("Wins when auctioned"),
    spelling=_Spelling(),
    from_card=_from_card,
)
