"""The balance lab's controls, and what is said of a playtest in a list, on a wall or in a file."""

from collections.abc import Iterator

from markupsafe import Markup
from msgspec.structs import replace

from tablegames.dubious.balance import Playtest
from tablegames.dubious.balance.dials import dials
from tablegames.dubious.balance.results import signed
from tablegames.dubious.balance.tuning import Tuning, play_on, wordless
from tablegames.dubious.blocks import KIND
from tablegames.dubious.card_text import describe
from tablegames.dubious.cards import DubiousCard
from tablegames.dubious.content import starters
from tablegames.engine import Refusal
from tablegames.engine.cards import Card
from tablegames.engine.values import read_value

from ...labs import Brief, Control, LabKind, Scale, Spelling, Summary, bots
from ...labs.spelling import Table
from . import shelves
from .screen import BalanceLab

QUESTIONS = {
    "seagull": "Can you change this card's numbers so that it is neither too strong nor too weak?",
    "suspiciously-good-essay": "What is the smallest change that makes this card worth having?",
}


def _briefs() -> list[Brief[Tuning]]:
    cards = {card.id: card for card in starters()}
    return [
        Brief(Tuning.of(cards[id]), cards[id].title, asked, name=id)
        for id, asked in QUESTIONS.items()
    ]


def _changes(old: Tuning, new: Tuning) -> list[str]:
    before = old.tuned if old.made == new.made else new.made
    return [
        f"{now.label}: {was.value} → {now.value}"
        for was, now in zip(dials(before), dials(new.tuned), strict=False)
        if was != now
    ]


def _summary(tuning: Tuning, result: Playtest) -> Summary:
    verdict = result.verdict.capitalize() if result.progress == 1 else "So far"
    change = round(result.change, 1)
    wins = "win" if abs(change) == 1 else "wins"
    return Summary(
        f"{verdict}: {signed(change)} {wins} per 100 games ({result.span})",
        figure=result.change,
        spread=result.interval,
        sketch=bots.sketch(result.with_card, result.without_card),
    )


def _picture(tuning: Tuning, summary: Summary) -> Markup:
    return bots.rates_picture(("With it", "Without it"), summary, tuning.players)


def _rows(tuning: Tuning, result: Playtest) -> Iterator[tuple[str | float, ...]]:
    rates = {"With it": result.with_card, "Without it": result.without_card}
    yield from bots.rate_rows("The deck", rates)
    yield "Games in which it was played", result.games_played_in
    yield from (("Caution", caution) for caution in result.cautions)


def _from_card(start: Tuning, card: Card) -> Tuning:
    if not isinstance(card, DubiousCard):
        return start
    return replace(start, made=wordless(card), tuned=wordless(card))


def _to_card(tuning: Tuning, card: Card) -> Card:
    if not isinstance(card, DubiousCard) or wordless(card) not in (tuning.made, tuning.tuned):
        raise Refusal("Your card has changed since this test began, so it is left as it is.")
    return replace(card, cost=tuning.tuned.cost, abilities=tuning.tuned.abilities)


class _Spelling(Spelling[Tuning]):
    """There is one `card`. If it has the title of the one before, it is that card, tuned."""

    def table(self, settings: Tuning) -> Table:
        table = super().table(settings)
        del table["made"]
        table["card"] = table.pop("tuned")
        return table

    def fields(self, settings: Tuning, changes: Table) -> Table:
        if "card" not in changes:
            return changes
        fields, made = dict(changes), settings.made
        given = read_value(fields.pop("card"), Table, "The card")
        tuned = given.get("title") == made.title
        card = {"id": made.id if tuned else "made"} | given
        KIND.check(read_value(card, DubiousCard, "The card"))
        return fields | {"tuned": card} | ({} if tuned else {"made": card})


BALANCE_LAB = LabKind(
    name="balance",
    title="Balance lab",
    blurb="Bots playtest a Dubious card. Tune its numbers until it is fair.",
    game="dubious",
    settings=Tuning,
    briefs=_briefs,
    controls=(
        Control(
            "card",
            "Card",
            part=lambda tuning: tuning.made,
            words=lambda tuning: shelves.with_words(tuning.made).title,
            changes=lambda old, new: [f"Card: {new.made.title} ({new.made.cost} mana)"],
        ),
        Control(
            "numbers",
            "The card's numbers",
            part=lambda tuning: tuning.turned,
            words=lambda tuning: " ".join([f"{tuning.tuned.cost} mana.", *describe(tuning.tuned)]),
            changes=_changes,
        ),
        Control("players", "Players"),
        bots.GAMES,
        bots.SEED,
    ),
    sharpen=play_on,
    in_processes=True,
    summary=_summary,
    picture=_picture,
    rows=_rows,
    screen=BalanceLab,
    scale=Scale("Extra wins per 100 games", -50, 50, lambda change: signed(round(change))),
    spelling=_Spelling(),
    from_card=_from_card,
    to_card=_to_card,
    admit=lambda tuning: shelves.check_allowed(tuning.made),
)
