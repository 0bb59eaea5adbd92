"""A plan's controls in words, and what changed between two plans."""

from tablegames.leader import COLOURS, PRESETS

from .plan import Plan


def cells(plan: Plan) -> str:
    return ", ".join(f"{n:,} {colour}" for colour, n in plan.cells.items() if n) or "none"


def cell_changes(old: Plan, new: Plan) -> list[str]:
    counts = ((colour, old.cells[colour], new.cells[colour]) for colour in COLOURS)
    return [f"{colour} cells: {was:,} → {now:,}" for colour, was, now in counts if was != now]


def rules(plan: Plan) -> str:
    return "; ".join(plan.rules.to_text().splitlines()) or "none"


def rule_changes(old: Plan, new: Plan) -> list[str]:
    for preset in PRESETS:
        if old.preset != new.preset == preset.name and new.rules == preset.rules:
            return [f"Rules: {preset.title}"]
    changes = [str(change) for change in new.rules.changes_from(old.rules)]
    return changes or ["Rules half written" if new.mistakes else "Rules reworded"]


def twin(plan: Plan) -> str:
    return f"one more {plan.twin} cell" if plan.twin else "none"
