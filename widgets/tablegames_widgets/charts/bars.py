"""A few labelled bars: the simplest result that a notebook's cell can print."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from tablegames.simulation.results import Result, Row
from tablegames.simulation.shares import Share

from .figures import Chart, Part

CHANCE = "chance"


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    words: str
    interval: tuple[float, float] | None = None

    @classmethod
    def of(cls, label: str, share: Share, words: str) -> "Bar":
        return cls(label, share.value, words, (share.low, share.high))


@dataclass(frozen=True, repr=False)
class Bars(Result):
    title: str
    bars: tuple[Bar, ...]
    small_print: str
    quantity: str = CHANCE
    """What the values are. A chance is from 0 to 1."""

    @property
    def longest(self) -> float:
        return max([1, *(abs(bar.value) for bar in self.bars)])

    def rows(self) -> list[Row]:
        ends = ("95% low", "95% high") if any(bar.interval for bar in self.bars) else ()
        rows: list[Row] = [[bar.label, bar.value, *(bar.interval or ())] for bar in self.bars]
        return [("what", self.quantity, *ends), *rows]

    def chart(self) -> Chart:
        trace: Part = {
            "type": "bar",
            "orientation": "h",
            "x": [bar.value for bar in self.bars],
            "y": [bar.label for bar in self.bars],
            "hovertext": [bar.words for bar in self.bars],
            "hoverinfo": "y+text",
            "marker": {"color": "var(--tg-accent)", "opacity": 0.6},
            "error_x": whiskers([(b.value, *(b.interval or (b.value, b.value))) for b in self.bars])
            | {"visible": any(bar.interval for bar in self.bars)},
        }
        across = {"tickformat": ".0%", "range": [0, 1]} if self.quantity == CHANCE else {}
        layout = {
            "title": {"text": self.title},
            "height": 170 + 40 * len(self.bars),
            "xaxis": {"title": {"text": self.quantity.capitalize()}, **across},
            "yaxis": {"type": "category", "autorange": "reversed"},
        }
        return Chart(repr(self), [trace], layout)

    def __repr__(self) -> str:
        rows = (f"{bar.label}: {bar.words}" for bar in self.bars)
        return "\n".join([self.title, *rows, self.small_print])


def exact_odds(title: str, chances: Mapping[str, Fraction]) -> Bars:
    bars = (Bar(what, float(p), _exactly(p)) for what, p in chances.items())
    return Bars(title, tuple(bars), "Found by counting every possible roll.")


def _exactly(chance: Fraction) -> str:
    readable = chance.denominator < 10**8
    return f"{chance} = {float(chance):.1%}" if readable else f"{float(chance):.1%}"


def whiskers(estimates: list[tuple[float, float, float]]) -> dict[str, object]:
    """Error bars, from each value with its low and high."""
    return {
        "type": "data",
        "array": [high - value for value, _, high in estimates],
        "arrayminus": [value - low for value, low, _ in estimates],
        "color": "var(--tg-ink)",
        "thickness": 1.5,
    }
