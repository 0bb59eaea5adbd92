"""Choose a card, turn its numbers up or down, and see what bots make of it."""

from collections.abc import Mapping, Sequence, Set

from markupsafe import Markup

from tablegames.dubious import GAME
from tablegames.dubious.balance import Playtest
from tablegames.dubious.balance.dials import Name, dials, nudged
from tablegames.dubious.balance.results import signed
from tablegames.dubious.balance.tuning import Tuning, wordless
from tablegames.dubious.card_text import describe
from tablegames.dubious.cards import Ability, DubiousCard
from tablegames.dubious.content import starters, trophies
from tablegames.engine import Refusal

from ... import site
from ...boards.controls import titled_controls
from ...cards import card_face
from ...labs import LabScreen, Results
from ...web import render
from . import shelves

_FIELDS = titled_controls(DubiousCard) | titled_controls(Ability)


class BalanceLab(LabScreen[Tuning, Playtest]):
    template = "dubious/playtest/lab.html"

    @property
    def topics(self) -> Set[str]:
        return {*super().topics, site.library().topic}

    def own_cards(self) -> list[DubiousCard]:
        return shelves.cards_of(self.bench.pupils)

    def context(self, results: Results[Tuning, Playtest]) -> Mapping[str, object]:
        tuning, shown = results.now.settings, results.shown
        return {
            "tuning": tuning,
            "shelves": self._shelves(),
            "face": card_face(
                shelves.with_words(tuning.tuned), pictured_as=shelves.with_words(tuning.made)
            ),
            "lines": describe(tuning.tuned),
            "dials": [(dial, _FIELDS[dial.name]) for dial in dials(tuning.tuned)],
            "drawing": draw(shown.result) if shown and shown.result else "",
            "player_counts": {count: count for count in GAME.seats},
        }

    def do_choose(self, id: str) -> None:
        given = self.bench.brief.start.made
        if id == given.id:  # A lesson's card need be on no shelf.
            return self.bench.adjust(made=given, tuned=given)
        for cards in self._shelves().values():
            if any(card.id == id for card in cards):
                card = wordless(shelves.find(id))
                return self.bench.adjust(made=card, tuned=card)
        raise Refusal("That card is not in your list.")

    def do_nudge(self, name: Name, block: int, by: int) -> None:
        tuned = nudged(self.bench.settings.tuned, name, block, by)
        self.bench.adjust(f"{name} {block}", tuned=tuned)

    def _shelves(self) -> dict[str, Sequence[DubiousCard]]:
        """They always hold the card that the teacher set, and the one on the bench."""
        usual = {"Your cards": self.own_cards(), "Starters": starters(), "Trophies": trophies()}
        listed = {card.id for cards in usual.values() for card in cards}
        here = {each.made.id: each.made for each in (self.bench.brief.start, self.bench.settings)}
        unlisted = [shelves.with_words(card) for card in here.values() if card.id not in listed]
        return {"In this lab": unlisted, **usual}


def draw(result: Playtest, *, alone: bool = False) -> Markup:
    """Alone, it also says what the lab's face and headline would."""
    rules = describe(result.card) if alone else ()
    template = "dubious/playtest/result.html"
    return render(template, result=result, alone=alone, rules=rules, signed=signed)
