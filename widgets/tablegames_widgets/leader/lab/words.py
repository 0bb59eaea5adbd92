"""A result in plain words, saying no more than the runs show."""

from typing import NamedTuple

from tablegames.leader import COLOURS, Rule, Share
from tablegames.leader.interaction_rules import write_chance

from .experiment import Result
from .settings import Settings


class Verdict(NamedTuple):
    side: str
    """Who is on top: "virus", "antibodies" or "nobody"."""
    words: str


def cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def verdict(result: Result) -> Verdict:
    virus, antibodies = result.sides[:, -1].T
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
    old, new = ({rule.place: rule for rule in s.rules.lines} for s in (before, now))
    compared: list[tuple[str, object, object]] = [
        ("cards", before.stimulation, now.stimulation),
        *((colour, before.cells.get(colour, 0), now.cells.get(colour, 0)) for colour in COLOURS),
        *(
            (_name(rule), _chance(old.get(place)), _chance(new.get(place)))
            for place, rule in sorted((old | new).items())
        ),
        ("runs", before.runs, now.runs),
        ("seed", before.seed, now.seed),
    ]
    return [f"{what} {was} → {now_is}" for what, was, now_is in compared if was != now_is]


def _name(rule: Rule) -> str:
    return f"{rule.first} + {rule.second}: {rule.effect} {rule.colour}"


def _chance(rule: Rule | None) -> str:
    return write_chance(rule.chance if rule else 0)
