"""The lab's settings: two sets of house rules, and the games that bots play under each."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablegames.engine import AnyGame, Value
from tablegames.engine.house_rules import HouseRules
from tablegames.engine.values import read_value
from tablegames.games import GAMES
from tablegames.simulation.playtest import Side, side_of

from ..house import House
from ..labs import Spelling
from ..labs.spelling import Table

MOST_GAMES = 10_000


class Proposal(Value, kw_only=True):
    version: Literal[1] = 1
    game: str
    players: int
    rules: dict[str, int] = {}  # noqa: RUF012
    """Those that differ from the designer's, in the game's order."""
    before: dict[str, int] = {}  # noqa: RUF012
    """What they are compared with, likewise."""
    measure: str = "moves"
    """The one by which a class's tries are charted, and a lesson's goal is judged."""
    games: Annotated[int, Meta(ge=1, le=MOST_GAMES)] = 1000
    seed: Annotated[int, Meta(ge=0, le=10**15)] = 1

    @property
    def of(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def house(self) -> House:
        return House.of(self.of, self.rules)

    @property
    def house_before(self) -> House:
        return House.of(self.of, self.before)

    def side(self, rules: HouseRules) -> Side:
        return side_of(self.of, rules, players=self.players, games=self.games, seed=self.seed)

    def with_rules(self, changed: Table) -> "Proposal":
        return replace(self, rules=checked(self.of, self.rules | changed))


def checked(game: AnyGame, rules: Table) -> dict[str, int]:
    """Checked, and in the one form that makes equal rules equal settings."""
    return House.of(game, game.read_rules(rules)).changed


class ProposalSpelling(Spelling[Proposal]):
    """Each house rule is a key of its own, as it is a control."""

    def table(self, settings: Proposal) -> Table:
        fields = super().table(settings)
        del fields["game"], fields["rules"]
        return {**fields, **settings.house}

    def fields(self, settings: Proposal, changes: Table) -> Table:
        game = settings.of
        rules = {name: value for name, value in changes.items() if name in game.house_rules}
        fields = {name: value for name, value in changes.items() if name not in rules}
        if "before" in fields:
            fields["before"] = checked(game, read_value(fields["before"], Table, "“before”"))
        return fields | {"rules": settings.with_rules(rules).rules}
