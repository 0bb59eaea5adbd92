"""A teacher's named sets of house rules, in the store."""

from typing import Literal

from tablegames.engine import AnyGame, Value

from .house_sets import HouseSet
from .seats import tidy_name
from .shelf import Shelf


class KeptSet(Value, kw_only=True):
    version: Literal[1] = 1
    set: HouseSet
    changed: float


class HouseSets(Shelf[KeptSet]):
    """Those in one store. A game has one of each name, whatever its capitals."""

    kind, shape, topic = "house-set", KeptSet, "house-sets"
    most, plural = 500, "sets of house rules"

    def of(self, game: AnyGame) -> list[HouseSet]:
        return [kept.set for _, kept in sorted(self.all(f"{game.name}/").items())]

    def named(self, game: AnyGame, name: str) -> HouseSet | None:
        kept = self.find(_key(game.name, name))
        return kept.set if kept else None

    def keep(self, chosen: HouseSet, changed: float | None = None) -> None:
        """In place of any of that name, unless it was `changed` earlier than that one."""
        key = _key(chosen.game, chosen.name)
        with self.store.transaction():
            changed = self.next_change(key) if changed is None else changed
            self.put(key, KeptSet(set=chosen, changed=changed))

    def forget(self, game: AnyGame, name: str) -> None:
        self.remove(_key(game.name, name))


def _key(game: str, name: str) -> str:
    return f"{game}/{tidy_name(name).casefold()}"
