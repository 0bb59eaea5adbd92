"""A result in plain words, saying no more than the runs show."""

from collections.abc import Sequence
from typing import NamedTuple

from tablegames.leader import VIRUS
from tablegames.leader.experiments.subject import sides
from tablegames.simulation.shares import Share, per_cent

from ...web.templates import plural
from .outcome import Outcome


class Verdict(NamedTuple):
    side: str
    """Who is on top: "virus", "antibodies" or "nobody"."""
    words: str


def verdict(outcome: Outcome) -> Verdict:
    virus, antibodies = sides(outcome.ends).T
    if not any(outcome.film.starts[0]):
        return Verdict("nobody", "No cells yet: add some")
    if (virus == antibodies).mean() > 0.5:
        return Verdict("nobody", "The sides mostly end level")
    for side, share, wins in (
        ("virus", outcome.majority, "The virus {} wins"),
        ("antibodies", Share.of(antibodies > virus), "The antibodies {} win"),
    ):
        if share.low > 0.9:
            return Verdict(side, wins.format("nearly always"))
        if share.low > 0.6:
            return Verdict(side, wins.format("usually"))
        if share.low > 0.5:
            return Verdict(side, wins.format("more often"))
    return Verdict("nobody", "Too close to call")


def headline(share: Share) -> str:
    return f"The virus ends ahead in {per_cent(share.value)} of {plural(share.runs, 'run')}"


def ending(counts: Sequence[int]) -> str:
    virus, antibodies = sum(counts[: len(VIRUS)]), sum(counts[len(VIRUS) :])
    return f"One run ended: virus {virus:,}, antibodies {antibodies:,}"


def difference(before: Share, now: Share) -> str:
    points = round(100 * now.value) - round(100 * before.value)
    if not points:
        return "About the same."
    change = f"{'Up' if points > 0 else 'Down'} {abs(points)} point{'s' * (abs(points) > 1)}"
    overlap = now.low <= before.high and before.low <= now.high
    return f"{change}, which could be luck." if overlap else f"{change}: more than luck."
