"""The lab's page: choose a card, tweak its numbers, playtest it and compare the tries."""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from tablegames.dubious import GAME
from tablegames.dubious.balance import Playtest, playtesting
from tablegames.dubious.balance.making import blocks_only
from tablegames.dubious.balance.results import signed
from tablegames.dubious.blocks import KIND
from tablegames.dubious.card_text import describe
from tablegames.dubious.cards import DubiousCard
from tablegames.dubious.content import starters, trophies
from tablegames.engine import Refusal, require

from ... import site
from ...cards import card_face
from ...web import render
from ...web.host import Host
from ...web.jobs import Runner
from ...web.screen import TeachersScreen
from . import tries
from .dials import Name, dials, nudged
from .drawing import draw, paced

GAME_COUNTS = (200, 1000, 5000)
MOST_LISTED = 200


def balance_lab(card: str | None = None) -> Host:
    """The lab, open at the card with this id, or at the one that the address asks for."""
    lab = BalanceLab(lambda: host.redraw(), card or site.asked_for("card"))
    host: Host = Host(lab)
    return host


class Step(NamedTuple):
    request: int
    result: Playtest


class BalanceLab(TeachersScreen):
    def __init__(self, redraw: Callable[[], None], card: str | None = None) -> None:
        self.games, self.players, self.seed = 1000, 2, 1
        self.shown: Playtest | None = None
        self.tries: list[Playtest] = []
        """As last drawn, since a try is recalled by its place on the page."""
        self.busy = False
        self.problem = self.failure = ""
        self.runner = Runner(self._show, self._fail, site.store().lock)
        self._redraw = redraw
        self._request = 0
        self.original = self.card = next(iter(_made_here()), starters()[0])
        if card:
            try:
                self.do_choose(card)
            except Refusal as refusal:
                self.problem = str(refusal)

    @property
    def topics(self) -> Set[str]:
        return {site.library().topic, tries.TOPIC}

    def render(self) -> str:
        self.tries = tries.kept()
        return render(
            "dubious/balance/lab.html",
            lab=self,
            shelves=self._shelves(),
            face=card_face(self.card),
            dials=dials(self.card),
            unplayable=_why_unplayable(self.card),
            drawing=draw(self.shown) if self.shown else None,
            describe=describe,
            signed=signed,
            game_counts=GAME_COUNTS,
            player_counts=GAME.seats,
        )

    def do_choose(self, id: str) -> None:
        card = _find(id)
        self.do_stop()
        if card.id != self.card.id:
            self.shown = None
        self.original = self.card = card
        self.problem = self.failure = ""

    def do_nudge(self, name: Name, block: int, by: int) -> None:
        self.card = nudged(self.card, name, block, by)

    def do_run(self, games: int, players: int, seed: int) -> None:
        results = playtesting(self.card, games=games, players=players, seed=seed)
        self.do_stop()
        self.games, self.players, self.seed = games, players, seed
        self.shown, self.busy, self.failure = None, True, ""
        request = self._request
        self.runner.start(Step(request, each) if each else None for each in paced(results))

    def do_stop(self) -> None:
        self.runner.cancel()
        self._request += 1
        if self.busy and self.shown:
            tries.keep(self.shown)
        self.busy = False

    def do_recall(self, number: int) -> None:
        require(0 <= number < len(self.tries), "There is no such try.")
        result = self.tries[number]
        self.do_choose(result.card.id)
        self.card, self.shown = result.card, result
        self.games, self.players, self.seed = result.planned, result.players, result.seed

    def do_clear(self) -> None:
        tries.clear()

    def _shelves(self) -> dict[str, Sequence[DubiousCard]]:
        made = _made_here()
        if all(card.id != self.card.id for card in (*made, *KIND.ready_made())):
            made.append(self.original)
        return {"Your cards": made, "Starter cards": starters(), "Trophies": trophies()}

    def _show(self, step: Step) -> None:
        if step.request == self._request:
            self.shown = step.result
            if step.result.progress == 1:
                self.do_stop()
            self._redraw()

    def _fail(self, reason: str) -> None:
        self.shown, self.busy, self.failure = None, False, reason
        self._redraw()


def _made_here() -> list[DubiousCard]:
    """The library's newest cards, less those that are vetoed and the copies of ready-made ones."""
    ready_made = {(card.title, card.abilities) for card in KIND.ready_made()}
    return [
        holding.card
        for holding in site.library().search(KIND.name, size=MOST_LISTED).holdings
        if not holding.vetoed and (holding.card.title, holding.card.abilities) not in ready_made
    ]


def _find(card_id: str) -> DubiousCard:
    for card in KIND.ready_made():
        if card.id == card_id:
            return card
    holding = site.library().get(card_id)
    require(holding.kind == KIND.name, "The balance lab is for Dubious cards only.")
    require(not holding.vetoed, "That card has been vetoed.")
    found: DubiousCard = holding.card
    return found


def _why_unplayable(card: DubiousCard) -> str:
    try:
        blocks_only(card)
    except Refusal as refusal:
        return str(refusal)
    return ""
