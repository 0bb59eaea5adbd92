"""A card for each table. A move redraws its own table's card, and no other."""

from collections import defaultdict
from collections.abc import Set

from markupsafe import Markup

from tablegames.classroom import Pupil, Register
from tablegames.storage.conditions import Conditions
from tablegames.storage.table import Table

from ..pages.pace import pace_of
from ..registry import BOARDS
from ..web import render


class Cards:
    def __init__(self, template: str) -> None:
        self._template = template
        self._drawn: dict[str, tuple[object, Markup]] = {}

    def draw(
        self, register: Register, tables: dict[str, Table], connected: Set[str] = frozenset()
    ) -> list[Markup]:
        sitting: defaultdict[str, list[Pupil]] = defaultdict(list)
        for pupil in register.pupils:
            sitting[pupil.table].append(pupil)
        before, self._drawn = self._drawn, {}
        for first, table in tables.items():
            number, pupils = register.number_of(first), sitting[first]
            here = {pupil.id for pupil in pupils if pupil.id in connected}
            facts = (number, table.id, table.at, table.moved_at, table.conditions, pupils, here)
            drawn_from, card = before.get(first, (None, Markup()))
            if drawn_from != facts:
                card = render(
                    self._template,
                    number=number,
                    first=first,
                    table=table,
                    board=BOARDS[table.game.name],
                    waiting=table.waiting,
                    pace=pace_of(table),
                    pupils=pupils,
                    connected=here,
                )
            self._drawn[first] = (facts, card)
        return [card for _, card in self._drawn.values()]


def timed(tables: dict[str, Table]) -> Conditions | None:
    """The timer to show for the class: only one that every table has, a running one first."""
    each = [table.conditions for table in tables.values()]
    if not each or any(conditions.timer_ends is None for conditions in each):
        return None
    return min(each, key=lambda conditions: conditions.paused)
