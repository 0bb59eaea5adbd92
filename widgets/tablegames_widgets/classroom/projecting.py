"""The class's projector: whatever the teacher picks, and nothing to press."""

import time
from collections.abc import Set

from tablegames.classroom import Classroom, Register
from tablegames.engine import AUDIENCE
from tablegames.storage.table import PAUSES, Table

from ..activities import ACTIVITIES
from ..boards import Scene
from ..pages import invitation
from ..pages.pausing import paused_elsewhere
from ..registry import BOARDS
from ..web import Screen, render
from .cards import Cards, timed
from .step import shared_house, table_topics
from .summary import summary


def choices(register: Register) -> dict[str, str]:
    """What there is to show just now, with its label."""
    offers = (
        ("code", "Join code", True),
        ("tables", "Who sits where", register.tables),
        ("game", "The game", len(register.tables) == 1),
        ("activity", "The activity", register.activity in ACTIVITIES),
        ("summary", "Summary", True),
    )
    return {name: label for name, label, possible in offers if possible}


def shown(register: Register) -> str:
    return register.showing if register.showing in choices(register) else "code"


class ClassProjectorScreen(Screen):
    needs_token = False

    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self._cards = Cards("classroom/projected_card.html")
        self._activities: dict[str, Screen] = {}
        self._following: set[str] = set()
        self._opened_at = time.time()

    @property
    def topics(self) -> Set[str]:
        return {self.classroom.topic, PAUSES, *invitation.TOPICS, *self._following}

    def render(self) -> str:
        self.classroom.refresh()
        register, tables = self.classroom.register, self.classroom.tables()
        self._following = table_topics(tables)
        every_table_paused = tables and all(table.conditions.paused for table in tables.values())
        blank = register.paused_at is not None or (every_table_paused and not register.activity)
        games = [table for table in tables.values() if shown(register) == "game"]
        blank = blank or any(paused_elsewhere(table, self._opened_at) for table in games)
        invite = None if register.locked else invitation.Invitation.to(register.code)
        activity = self._activity(register.activity) if shown(register) == "activity" else ""
        return render(
            "classroom/projector.html",
            invite=invite if activity else None,
            game=games[0].game.name if games else "",
            stage=None if blank else activity or self._stage(register, tables, invite),
            house=shared_house(tables.values()) if shown(register) in ("game", "tables") else None,
            timed=timed(tables),
        )

    def _stage(
        self, register: Register, tables: dict[str, Table], invite: invitation.Invitation | None
    ) -> str:
        match shown(register):
            case "summary":
                return summary(self.classroom)
            case "game" if tables:
                (table,) = tables.values()
                return BOARDS[table.game.name].draw("table", Scene.at(table, AUDIENCE))
            case "tables" if tables:
                cards = self._cards.draw(register, tables)
                return render("classroom/projected_tables.html", cards=cards, invite=invite)
        return render("classroom/projected_code.html", register=register, invite=invite)

    def _activity(self, name: str) -> str:
        """One that has nothing to show yet leaves the stage to the join code."""
        if name not in self._activities:
            self._activities[name] = ACTIVITIES[name].for_projector(self.classroom)
        html = self._activities[name].render()
        self._following |= self._activities[name].topics
        return html
