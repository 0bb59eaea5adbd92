"""The living lab, as the frame of every lab knows it.

Every page imports the boards' labs, so whatever needs NumPy is imported when it is first called.
"""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from markupsafe import Markup
from msgspec import to_builtins
from msgspec.structs import replace

from tablegames.engine.values import read_value
from tablegames.leader import PRESETS
from tablegames.simulation.shares import Share

from ...labs import Bench, Brief, Control, LabKind, Scale, Spelling, Summary
from ...labs.spelling import Table
from ...web import Download, Upload
from .. import dish
from . import plan_words
from .plan import Plan

if TYPE_CHECKING:
    from .downloads import Row
    from .outcome import Outcome
    from .screen import LivingLab


def _sharpen(plan: Plan, so_far: Outcome | None) -> Outcome:
    from .outcome import sharpen

    return sharpen(plan, so_far)


def _summary(_: Plan, outcome: Outcome) -> Summary:
    return summary_of(outcome.majority, outcome.film.ends)


def summary_of(share: Share, ends: tuple[tuple[float, ...], ...]) -> Summary:
    from .words import headline

    return Summary(headline(share), share.value, ends, spread=(share.low, share.high))


def _rows(_: Plan, outcome: Outcome) -> Iterator[Row]:
    from .downloads import endings

    return endings(outcome)


def _screen(bench: Bench[Plan, Outcome]) -> LivingLab:
    from .screen import LivingLab

    return LivingLab(bench)


def _picture(_: Plan, summary: Summary) -> Markup:
    return dish.still([int(count) for count in summary.sketch[0]])


def _stage(_: Plan, outcome: Outcome, /, id: str = "dish") -> Markup:
    return dish.player(outcome.film, id=id, autoplay=True)


def _for_class(plan: Plan) -> Plan:
    """Pupils begin at the dish, even if the teacher has gone on to the statistics."""
    plan.require_no_mistakes()
    return replace(plan, counted=False)


def _to_file(plan: Plan) -> Download:
    start = f"# Start: {plan_words.cells(plan)}. Stimulation cards: {plan.stimulation}.\n"
    return Download("rules.txt", (start + plan.rules.to_text()).encode())


def _from_file(start: Plan, file: Upload) -> Plan:
    plan = start.with_file(file.data, file.name)
    plan.require_no_mistakes()
    return plan


class _Spelling(Spelling[Plan]):
    """The rules are their text."""

    def table(self, settings: Plan) -> Table:
        table = super().table(settings)
        del table["preset"]
        table["rules"] = table.pop("text")
        return table

    def fields(self, settings: Plan, changes: Table) -> Table:
        if "rules" not in changes:
            return changes
        plan = settings.written(read_value(changes["rules"] or "", str, "The rules"))
        plan.require_no_mistakes()
        return changes | {"text": plan.text, "rules": to_builtins(plan.rules)}


LIVING: LabKind[Plan, Outcome] = LabKind(
    name="living",
    title="The living lab",
    blurb="Watch cells meet in an organ, change the rules, and run it again.",
    game="leader",
    settings=Plan,
    briefs=lambda: [Brief(Plan.of(p), p.title, p.question, name=p.name) for p in PRESETS],
    controls=(
        Control("stimulation", "Stimulation cards"),
        Control("cells", "Cells at the start", None, plan_words.cells, plan_words.cell_changes),
        Control(
            "rules", "Rules", lambda p: (p.text, p.rules), plan_words.rules, plan_words.rule_changes
        ),
        Control("twin", "Twin", words=plan_words.twin),
        Control("seed", "Seed"),
        Control("runs", "Runs"),
    ),
    sharpen=_sharpen,
    summary=_summary,
    picture=_picture,
    rows=_rows,
    screen=_screen,
    load=lambda: import_module(".screen", __package__),
    for_class=_for_class,
    scale=Scale("The virus ends ahead"),
    stage=_stage,
    from_file=_from_file,
    to_file=_to_file,
    spelling=_Spelling(),
    dish_first=True,
)
