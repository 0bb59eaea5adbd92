"""The lab behind the token, where it offers the whole library."""

from collections.abc import Mapping

from msgspec.structs import replace

from tablegames.cards.library import TRIES
from tablegames.dubious.balance import Playtest
from tablegames.dubious.balance.dials import dials
from tablegames.dubious.balance.results import signed
from tablegames.dubious.balance.tuning import Tuning, wordless
from tablegames.dubious.card_text import describe
from tablegames.dubious.cards import DubiousCard
from tablegames.engine import Refusal, require

from ... import site
from ...labs import Bench, Brief, LabPage, Logbook, Results
from ...web.host import Host
from ..playtest import BALANCE_LAB, shelves
from ..playtest.screen import BalanceLab


def balance_lab(card: str | None = None) -> Host:
    """The lab, open at the card with this id, or at the one that the address asks for."""
    brief, problem, key = BALANCE_LAB.briefs()[0], "", "balance"
    if card := card or site.asked_for("card"):
        try:
            brief, key = Brief(Tuning.of(shelves.find(card)), "", brief.question), f"{key}.{card}"
        except Refusal as refusal:
            problem = str(refusal)
    screen = LibraryLab(Bench(BALANCE_LAB, brief, Logbook.in_browser(key)))
    screen.problem = problem
    return Host(LabPage(screen))


class LibraryLab(BalanceLab):
    template = "dubious/balance/page.html"
    problem = ""

    def own_cards(self) -> list[DubiousCard]:
        return shelves.newest_cards()

    def context(self, results: Results[Tuning, Playtest]) -> Mapping[str, object]:
        more = {"earlier": _earlier_tries(), "describe": describe, "signed": signed}
        return {**super().context(results), **more}

    def do_recall(self, key: str) -> None:
        earlier = _earlier_tries()
        require(key in earlier, "That try is no longer kept.")
        kept = earlier[key]
        made, tuned = wordless(shelves.find(kept.card.id)), wordless(kept.card)
        if _without_numbers(made) != _without_numbers(tuned):  # It has been rewritten since.
            made = tuned
        self.bench.change(Tuning(made, tuned, kept.players, kept.planned, kept.seed))

    def do_forget_earlier(self) -> None:
        store = site.store()
        with store.transaction():
            for key in store.keys(TRIES):
                store.delete(TRIES, key)


def _without_numbers(card: DubiousCard) -> object:
    return [dial._replace(value=0) for dial in dials(card)], replace(card, cost=0, abilities=())


def _earlier_tries() -> dict[str, Playtest]:
    """The first release kept one list for the whole server. A vetoed card's are not shown."""
    store, library, tries = site.store(), site.library(), {}
    for key in store.keys(TRIES):
        result = store.get(TRIES, key, Playtest)
        holding = result and library.find(result.card.id)
        if result and not (holding and holding.vetoed):
            tries[key] = result
    return tries
