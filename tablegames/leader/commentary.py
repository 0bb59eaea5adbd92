"""A newsreader's commentary, made from status tables and nothing else (L16)."""

from collections.abc import Iterator, Sequence
from random import Random

from .body import EMPTY, SIDES, Body, Location, Side, cells_of, empty_body, listed, margin, other
from .content import remarks
from .house import DESIGNERS, Numbers
from .verdict import owner, verdict

MAX_STORIES = 3

Story = tuple[str, dict[str, object]]
"""A topic in `content/commentary.toml`, and the facts that fill its blanks."""

_NAMES: dict[Side, str] = {"virus": "the virus", "doctor": "the doctor"}
_EVENTS = ("boom", "taken", "collapse")
_PROSPECTS = ("close", "battle", "unopposed", "empty")
"""These speak of a fight that is still going on, so the last report has none."""


def commentary(reports: Sequence[Body], house: Numbers = DESIGNERS) -> tuple[str, ...]:
    """A headline, then a few stories, about the last of one leader's status tables so far."""
    if not reports:
        return (remarks("waiting")[0],)
    before, now = (empty_body(), *reports)[-2:]
    stories = list(_stories(before, now, len(reports), house))[:MAX_STORIES]
    if not stories and len(reports) < house.turns:
        stories = [("quiet", {})]
    return tuple(_tell(story, reports) for story in (_headline(reports, house), *stories))


def _tell(story: Story, reports: Sequence[Body]) -> str:
    # The first table shuffles a topic's lines and each turn takes the next, so none comes twice
    # running, and leaders on one board are described differently.
    topic, facts = story
    lines = list(remarks(topic))
    Random(f"{topic}/{sorted(reports[0].items())}").shuffle(lines)
    line = lines[len(reports) % len(lines)].format_map(facts)
    return line[0].upper() + line[1:]


def _headline(reports: Sequence[Body], house: Numbers) -> Story:
    now = verdict(reports[-1])
    held = sorted((len(now.locations[side]) for side in SIDES), reverse=True)
    cells = sorted(now.cells.values(), reverse=True)
    facts: dict[str, object] = {
        "score": f"{held[0]}\N{EN DASH}{held[1]}",
        "cells": f"{cells[0]:,} to {cells[1]:,}",
        "side": _NAMES[now.winner],
    }
    if len(reports) == house.turns:
        if now.decided_by == "dead heat":
            return "dead_heat", facts
        ending = "lives" if now.lives else "dies"
        return (ending if now.decided_by == "locations" else f"{ending}_on_cells"), facts
    if now.decided_by != "locations":
        return "level", facts
    earlier = verdict(reports[-2]) if len(reports) > 1 else now
    turned = earlier.decided_by == "locations" and earlier.winner != now.winner
    return "turnaround" if turned else f"{now.winner}_ahead", facts


def _stories(before: Body, now: Body, turn: int, house: Numbers) -> Iterator[Story]:
    """The biggest news first. A location gets one story at most."""
    if gone := [at for at in before if at not in now]:
        yield "removed", {"place": _named(*gone)}
    if new := [at for at in now if at not in before]:
        yield "copied" if any(sum(now[at]) for at in new) else "regrown", {"place": _named(*new)}

    crowds = sorted((at for at in now if at not in new), key=lambda at: -sum(now[at]))
    topics = {at: _topic(before.get(at, EMPTY), now[at], house.allowance(turn)) for at in crowds}
    for topic in _EVENTS if turn == house.turns else _EVENTS + _PROSPECTS:
        for at in [at for at in crowds if topics[at] == topic][:1]:
            side = owner(now[at]) or "doctor"
            facts: dict[str, object] = {
                "place": _named(at),
                "side": _NAMES[side],
                "rival": _NAMES[other(side)],
                "ours": f"{cells_of(side, now[at]):,}",
                "theirs": f"{cells_of(other(side), now[at]):,}",
                "was": f"{sum(before.get(at, EMPTY)):,}",
                "total": f"{sum(now[at]):,}",
            }
            yield topic, facts


def _topic(was: tuple[int, ...], row: tuple[int, ...], allowance: int) -> str:
    if sum(row) - sum(was) > len(row) * allowance:
        return "boom"  # More new cells than both sides together could have placed.
    if margin(was) * margin(row) < 0:
        return "taken"
    if sum(was) >= 20 and sum(row) <= sum(was) / 2:
        return "collapse"
    if not sum(row):
        return "empty"
    if not all(cells_of(side, row) for side in SIDES):
        return "unopposed"
    return "close" if abs(margin(row)) <= sum(row) / 8 else "battle"


def _named(*locations: Location) -> str:
    return f"the {listed(location.title() for location in locations)}"
