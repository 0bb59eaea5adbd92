"""What browsers kept for the first release's lab, which had no tries."""

from typing import Literal

import msgspec

from tablegames.engine import Refusal, Value

from ...labs import Bench
from .outcome import Outcome
from .plan import Plan
from .settings import Settings


class EarlierWork(Value, kw_only=True):
    version: Literal[1] = 1
    preset: str
    text: str
    settings: Settings
    pinned: Settings | None = None


def take_up(bench: Bench[Plan, Outcome], saved: str, typed: str | None) -> None:
    """Add it to the tries. Carry on from it, unless the bench has newer work by now."""
    try:
        work = msgspec.json.decode(saved, type=EarlierWork)
    except msgspec.DecodeError:
        raise Refusal(
            "The work that this browser kept cannot be read, so the lab has started afresh."
        ) from None

    def plan(settings: Settings, text: str) -> Plan:
        fields = msgspec.structs.asdict(settings)
        return Plan(preset=work.preset, text=text, counted=True, **fields)

    latest = plan(work.settings, work.text).written(work.text if typed is None else typed)
    before = bench.work
    if work.pinned:
        bench.change(plan(work.pinned, work.pinned.rules.to_text()))
        if not before.pinned:
            bench.pin()
    bench.change(latest)
    if before.made:
        bench.go_back(before.current)
