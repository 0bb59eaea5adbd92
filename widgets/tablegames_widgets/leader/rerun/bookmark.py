"""Where the rerun page has got to. It is kept in the address, so that a link leads back to it."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Self

import msgspec
from msgspec.structs import replace

from tablegames.engine import Refusal, Value
from tablegames.leader.experiments import Card

from .tweaks import Runs, Seed, Tab, Tweaks


class Bookmark(Value, omit_defaults=True):
    leader: int = 0
    tab: Tab = "rerun"
    runs: Runs = 1000
    seed: Seed = 1
    rules: str | None = None
    """None while they are as played, and likewise the cards."""
    cards: tuple[Card, ...] | None = None

    @classmethod
    def of(cls, tweaks: Tweaks) -> Self:
        rules = None if tweaks.rules is None else tweaks.rules.to_text()
        luck = tweaks.runs, tweaks.seed
        return cls(tweaks.played.number, tweaks.experiment, *luck, rules, tweaks.cards)

    @classmethod
    def read(cls, text: str) -> Self:
        try:
            return msgspec.json.decode(urlsafe_b64decode(f"{text}=="), type=cls)
        except (ValueError, msgspec.DecodeError, RecursionError):
            raise Refusal("The tweaks in this address cannot be read.") from None

    def write(self) -> str:
        """Encoded, since it holds the rules' ids, which school wording must not show a class."""
        return urlsafe_b64encode(msgspec.json.encode(self)).decode().rstrip("=")

    def onto(self, tweaks: Tweaks) -> Tweaks:
        game = tweaks.played.game
        game = game if self.rules is None else game.with_rules(self.rules)
        game = game if self.cards is None else game.with_cards(self.cards)
        return replace(tweaks.to(game), experiment=self.tab, runs=self.runs, seed=self.seed)
