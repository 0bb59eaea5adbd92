"""A result in plain words, saying no more than the runs show."""

from typing import NamedTuple

from tablegames.leader import COLOURS
from tablegames.leader.experiments.subject import sides
from tablegames.simulation.shares import Share

from .experiment import Result
from .settings import Settings


class Verdict(NamedTuple):
    side: str
    """Who is on top: "virus", "antibodies" or "nobody"."""
    words: str


def verdict(result: Result) -> Verdict:
    virus, antibodies = sides(result.counts).T
    if not result.paths[0, 0].any():
        return Verdict("nobody", "No cells yet: add some")
    if (virus == antibodies).mean() > 0.5:
        return Verdict("nobody", "The sides mostly end level")
    for side, share, wins in (
        ("virus", result.majority, "The virus {} wins"),
        ("antibodies", Share.of(antibodies > virus), "The antibodies {} win"),
    ):
        if share.low > 0.9:
            return Verdict(side, wins.format("nearly always"))
        if share.low > 0.6:
            return Verdict(side, wins.format("usually"))
        if share.low > 0.5:
            return Verdict(side, wins.format("more often"))
    return Verdict("nobody", "Too close to call")


def difference(before: Share, now: Share) -> str:
    points = round(100 * now.value) - round(100 * before.value)
    if not points:
        return "About the same."
    change = f"{'Up' if points > 0 else 'Down'} {abs(points)} point{'s' * (abs(points) > 1)}"
    overlap = now.low <= before.high and before.low <= now.high
    return f"{change}, which could be luck." if overlap else f"{change}: more than luck."


def changes(before: Settings, now: Settings) -> list[str]:
    """Everything that differs, so that a pupil can see whether the test is a fair one."""
    cells = [(colour, before.cells[colour], now.cells[colour]) for colour in COLOURS]
    return [
        *_differing(("cards", before.stimulation, now.stimulation), *cells),
        *map(str, now.rules.changes_from(before.rules)),
        *_differing(("runs", before.runs, now.runs), ("seed", before.seed, now.seed)),
    ]


def _differing(*compared: tuple[str, int, int]) -> list[str]:
    return [f"{what} {was} → {now}" for what, was, now in compared if was != now]
