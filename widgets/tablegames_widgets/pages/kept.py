"""The classes and tables on this server, as a page lists them. One bad one hides no other."""

from collections.abc import Set
from dataclasses import dataclass

from tablegames.classroom.register import Register
from tablegames.engine import Refusal
from tablegames.games import GAMES
from tablegames.storage.catalogue import Listed, catalogue
from tablegames.storage.salvage import DAMAGE, Damage

from .. import site

LATEST = 6
"""How many of each are listed until the rest are asked for."""


@dataclass(frozen=True)
class KeptClass:
    id: str
    register: Register | None
    """None if it cannot be read."""
    played_at: float | None


@dataclass(frozen=True)
class KeptTable:
    id: str
    game: str
    title: str
    names: str
    class_name: str
    moved_at: float
    step: str
    """Known of the latest alone, since it takes a replay."""
    readable: bool
    house_rules: int
    """How many differ from the designer's. Known of the latest alone."""


@dataclass(frozen=True)
class Kept:
    classes: list[KeptClass]
    tables: list[KeptTable]
    totals: dict[str, int]
    unfolded: Set[str]
    damage: Damage | None


def kept(unfolded: Set[str], game: str | None = None) -> Kept:
    """The latest classes and tables, or all of those that are `unfolded`."""
    store = site.store()
    listed = catalogue(store, game)
    played_at = {t.conditions.classroom: t.moved_at for t in reversed(listed) if t.conditions}
    classes = [KeptClass(key, register_of(key), played_at.get(key)) for key in store.keys("class")]
    names = {each.id: each.register.name for each in classes if each.register}
    most = {kind: None if kind in unfolded else LATEST for kind in ("classes", "tables")}
    tables = [
        _table(table, names, replay=place < LATEST)
        for place, table in enumerate(listed[: most["tables"]])
    ]
    totals = {"classes": len(classes), "tables": len(listed)}
    return Kept(classes[: most["classes"]], tables, totals, unfolded, store.get(*DAMAGE, Damage))


def latest_loss() -> float | None:
    """When the store lost something to damage. A browser's older copies may still hold it."""
    damage = site.store().get(*DAMAGE, Damage)
    return damage.at if damage and damage.lost else None


def register_of(class_id: str) -> Register | None:
    try:
        return site.store().get("class", class_id, Register)
    except Refusal:
        return None


def _table(table: Listed, class_names: dict[str, str], *, replay: bool) -> KeptTable:
    conditions, game = table.conditions, GAMES.get(table.game)
    opened = site.tables().find(table.id) if replay else None
    return KeptTable(
        table.id,
        table.game if game else "",
        game.title if game else "Another game",
        ", ".join(seat.name for seat in conditions.seats) if conditions else "",
        class_names.get(conditions.classroom, "") if conditions else "",
        table.moved_at,
        opened.match.waiting.step if opened else "",
        bool(conditions and game) and table.id not in site.tables().unreadable,
        len(opened.game.changes_in(opened.match.setup)) if opened else 0,
    )
