"""Where the rerun page has got to. It is kept in the address, so a refresh comes back to it."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Annotated, Literal, Self

import msgspec

from tablegames.engine import Refusal, Value
from tablegames.leader.experiments import Card, FinishedGame

Tab = Literal["rerun", "chaos", "sweep"]
Runs = Literal[100, 1000, 10_000]


class Bookmark(Value, omit_defaults=True):
    leader: int = 0
    tab: Tab = "rerun"
    runs: Runs = 1000
    seed: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 1
    rules: str | None = None
    """None while they are as played, and likewise the cards."""
    cards: tuple[Card, ...] | None = None

    @classmethod
    def read(cls, text: str) -> Self:
        try:
            return msgspec.json.decode(urlsafe_b64decode(f"{text}=="), type=cls)
        except (ValueError, msgspec.DecodeError, RecursionError):
            raise Refusal("The tweaks in this address cannot be read.") from None

    def write(self) -> str:
        """Encoded, since it holds the rules' ids, which school wording must not show a class."""
        return urlsafe_b64encode(msgspec.json.encode(self)).decode().rstrip("=")

    def tweaked(self, game: FinishedGame) -> FinishedGame:
        game = game if self.rules is None else game.with_rules(self.rules)
        return game if self.cards is None else game.with_cards(self.cards)
