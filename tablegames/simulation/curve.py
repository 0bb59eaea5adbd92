"""One house rule at many values, each on the same luck."""

from collections.abc import Iterable, Mapping
from itertools import islice

from msgspec.structs import replace

from tablegames.engine import AnyGame, Refusal, Value, require
from tablegames.engine.house_rules import HouseRule

from .findings import Report, Row, report
from .playtest import Played, Side, side_of
from .results import Result
from .words import curve_text

USUAL_POINTS = 12
MAX_POINTS = 200


class Curve(Result, Value):
    rule: str
    about: HouseRule
    points: dict[int, Report]
    """By the rule's value, from low to high."""
    refused: dict[int, str]
    """Values that cannot go with the other rules, and why."""

    @property
    def beyond_bots(self) -> str:
        return self.about.beyond_bots

    @property
    def progress(self) -> float:
        return min((point.progress for point in self.points.values()), default=0)

    def __repr__(self) -> str:
        return curve_text(self)

    def only(self, *measures: str) -> "Curve":
        """The same sweep, with just these measures to draw and to list."""
        points = {}
        for at, point in self.points.items():
            known = f"Choose from {', '.join(point.measures)}."
            require(measures, f"Name a measure. {known}")
            for name in measures:
                require(name in point.measures, f"There is no measure “{name!s:.40}”. {known}")
            points[at] = replace(point, measures={name: point.measures[name] for name in measures})
        return replace(self, points=points)

    def rows(self) -> list[Row]:
        rows: list[Row] = [(self.rule, "measure", "title", "value", "low", "high", "games")]
        return rows + [(at, *row) for at, point in self.points.items() for row in point.rows()[1:]]


def sides_along(
    game: AnyGame, side: Side, rule: str, values: Iterable[int] | None = None
) -> tuple[dict[int, Side], dict[int, str]]:
    """A side for each value of the rule, and the reason for each value that cannot be played."""
    require(isinstance(rule, str), "A sweep is of one house rule. Give its name.")
    listed = isinstance(values, Iterable | None) and not isinstance(values, str)
    require(listed, "Give a sweep's values as a list or a range.")
    asked = _spread(game.house_rule(rule)) if values is None else islice(values, MAX_POINTS + 1)
    numbers = [game.read_rules({rule: value})[rule] for value in asked]
    require(1 <= len(numbers) <= MAX_POINTS, f"A sweep has 1 to {MAX_POINTS} values.")
    sides, refused = {}, {}
    for number in sorted(numbers):
        try:
            rules = {**side.rules, rule: number}
            sides[number] = side_of(
                game, rules, players=side.players, games=side.games, seed=side.seed
            )
        except Refusal as refusal:
            refused[number] = str(refusal)
    return sides, refused


def curve(
    game: AnyGame, rule: str, sides: Iterable[Played], refused: Mapping[int, str] | None = None
) -> Curve:
    about = game.house_rule(rule)
    points = {played.side.rules.get(rule, about.default): report(game, played) for played in sides}
    return Curve(rule, about, {at: points[at] for at in sorted(points)}, dict(refused or {}))


def _spread(rule: HouseRule) -> set[int]:
    """Evenly from end to end, with the designer's value in place of the nearest between them."""
    gap = (rule.high - rule.low) / (USUAL_POINTS - 1)
    between = {round(rule.low + step * gap) for step in range(1, USUAL_POINTS - 1)}
    if rule.low < rule.default < rule.high:
        between.remove(min(between, key=lambda value: abs(value - rule.default)))
    return {rule.low, *between, rule.default, rule.high}
