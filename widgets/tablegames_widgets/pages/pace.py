"""Keeping tables to time: how each stands, and sending them to their endings."""

from collections.abc import Collection, Iterable

from markupsafe import Markup

from tablegames.engine import FACILITATOR, Call, Refusal, require
from tablegames.storage.clock import SLACK_SECONDS
from tablegames.storage.table import Table

from .. import site
from ..boards.board import in_minutes
from ..registry import BOARDS
from ..web import Screen, render


def pace_of(table: Table) -> Markup:
    """Its page needs a `tg-clock`."""
    estimate, conditions = table.game.seconds_left, table.conditions
    if not estimate or table.match.over or conditions.sample:
        return Markup()
    left = estimate(table.match.state)
    return render(
        "pages/pace.html",
        conditions=conditions,
        left=left,
        minutes=in_minutes(left),
        slack=SLACK_SECONDS,
    )


def call_to_ending(table: Table) -> Call | None:
    """The facilitator's move that goes there, while the rules would take it."""
    if call := BOARDS[table.game.name].to_ending:
        try:
            table.game.apply(table.match.state, FACILITATOR, call)
        except Refusal:
            return None
    return call


def _just_sent(table: Table) -> bool:
    played = table.match.log[: table.match.position]
    last = next((entry.move for entry in reversed(played) if not entry.automatic), None)
    return last is not None and last == BOARDS[table.game.name].to_ending


class SendingToEndings(Screen):
    """A teacher's screen of several tables, which draws `ending_buttons`."""

    def timed_tables(self) -> Collection[Table]:
        raise NotImplementedError

    def ending_buttons(self, tables: Iterable[Table]) -> Markup:
        able = [table for table in tables if BOARDS[table.game.name].to_ending]
        return render(
            "pages/endings.html",
            playing=any(map(call_to_ending, able)),
            sent=sum(map(_just_sent, able)),
        )

    def do_step_to_ending(self) -> None:
        with site.tables().store.transaction():
            calls = [(each, call) for each in self.timed_tables() if (call := call_to_ending(each))]
            for table, call in calls:
                if not table.conditions.paused:
                    table.play(FACILITATOR, call, table.at)
        require(
            not any(table.conditions.paused for table, _ in calls),
            "A paused table stays where it is. Let it carry on, then press this again.",
        )

    def do_step_back_from_ending(self) -> None:
        with site.tables().store.transaction():
            for table in filter(_just_sent, self.timed_tables()):
                table.undo(table.at)
