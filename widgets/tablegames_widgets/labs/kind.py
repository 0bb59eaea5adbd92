"""What a lab supplies. The frame does the rest, in the same way for all of them."""

import math
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

import msgspec
from markupsafe import Markup

from tablegames.classroom import Classroom
from tablegames.engine import Refusal, SeatId, Value, require
from tablegames.engine.cards import Card
from tablegames.engine.house_rules import HouseRules
from tablegames.simulation.shares import per_cent
from tablegames.storage.table import Table

from ..web import Download, Upload
from .records import Summary
from .spelling import Spelling

if TYPE_CHECKING:
    from .bench import Bench
    from .screen import LabScreen

MAX_SETTINGS_BYTES = 100_000


class Sharpening(Protocol):
    @property
    def progress(self) -> float:
        """It reaches 1 when there is no more to work out."""


S = TypeVar("S", bound=Value)
R = TypeVar("R", bound=Sharpening)
Rows = Callable[[S, R], Iterable[Iterable[str | float]]]
S_contra = TypeVar("S_contra", contravariant=True)
R_contra = TypeVar("R_contra", contravariant=True)


class Stage(Protocol[S_contra, R_contra]):
    def __call__(self, settings: S_contra, result: R_contra, /, id: str = ...) -> Markup:
        """Each on a page needs its own `id`. Under a new one, it plays from the beginning."""


@dataclass(frozen=True)
class Control:
    """A part of the settings that a teacher can free or fix."""

    name: str
    label: str
    part: Callable[[Any], object] | None = None
    """What it governs, if that is not the settings' field of its name."""
    words: Callable[[Any], str] | None = None
    changes: Callable[[Any, Any], Sequence[str]] | None = None
    """What changed between two settings, where "Label: old → new" would not do."""

    def value(self, settings: Value) -> object:
        return self.part(settings) if self.part else getattr(settings, self.name)

    def in_words(self, settings: Value) -> str:
        return self.words(settings) if self.words else str(self.value(settings))

    def between(self, old: Value, new: Value) -> Sequence[str]:
        if self.value(old) == self.value(new):
            return ()
        if self.changes:
            return self.changes(old, new)
        return (f"{self.label}: {self.in_words(old)} → {self.in_words(new)}",)


@dataclass(frozen=True)
class Brief(Generic[S]):
    """Where a lab starts, what it asks, and which controls are free. None frees them all."""

    start: S
    title: str = ""
    question: str = ""
    free: Set[str] | None = None
    name: str = ""
    """By which a lesson's file asks for it."""
    in_lesson: bool = False
    """Whether it shares a short screen, on which what is fixed takes a line at most."""
    statistics: bool = True
    """Whether a lab that opens on one run goes on to offer many."""


@dataclass(frozen=True)
class Scale:
    """The axis on which a class's figures are charted."""

    label: str
    low: float = 0
    high: float = 1
    """Infinite for a figure with no ceiling, whose axis must be `fitted`."""
    words: Callable[[float], str] = per_cent

    def fitted(self, summaries: Iterable[Summary | None]) -> "Scale":
        """With a round number for its end, if it had none."""
        if math.isfinite(self.high):
            return self
        ends = (each.spread[1] if each.spread else each.figure for each in summaries if each)
        return replace(self, high=round_up(max(filter(None, ends), default=1)))

    def place(self, figure: float) -> float:
        """From 0 to 1."""
        return round(min(1, max(0, (figure - self.low) / (self.high - self.low))), 4)


def round_up(figure: float) -> float:
    """To where an axis could end."""
    if not 0 < figure < math.inf:
        return 1
    power = 10.0 ** math.floor(math.log10(figure))
    return next(step * power for step in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if step * power >= figure)


@dataclass(frozen=True, kw_only=True, eq=False)
class LabKind(Generic[S, R]):
    name: str
    title: str
    blurb: str
    game: str
    """Whose styles and wording its page takes."""
    settings: type[S]
    """Equal settings always give the same finished result."""
    briefs: Callable[[], Sequence[Brief[S]]]
    """Those that a teacher can choose from. The first is the usual one."""
    controls: tuple[Control, ...]
    sharpen: Callable[[S, R | None], R]
    """One short step, from the result so far to a new one. Results must pickle."""
    in_processes: bool = False
    """For steps that hold the interpreter's lock, as bots do."""
    summary: Callable[[S, R], Summary]
    picture: Callable[[S, Summary], Markup]
    rows: Rows[S, R]
    screen: Callable[["Bench[S, R]"], "LabScreen[S, R]"]
    load: Callable[[], object] = lambda: None
    """Makes the imports that the kind has put off. Two threads at them can get half a module."""
    admit: Callable[[S], None] = lambda settings: None
    """Refuses settings that are well formed but may not be used, such as a vetoed card."""
    for_class: Callable[[S], S] = lambda settings: settings
    """The class's start, from the lab as the teacher left it. It may refuse."""
    for_pupil: Callable[[Classroom, str, S], S] = lambda classroom, pupil, start: start
    """One pupil's start, from the class's."""
    scale: Scale | Callable[[S], Scale | None] | None = None
    """A function, if the start says what is measured."""
    stage: Stage[S, R] | None = None
    """What the projector shows of one try, if there is more to it than its picture."""
    from_file: Callable[[S, Upload], S] | None = None
    """The start, as changed by a file that a pupil made elsewhere."""
    to_file: Callable[[S], Download] | None = None
    spelling: Spelling[S] = field(default_factory=Spelling)
    from_game: Callable[[S, Table, SeatId], S] | None = None
    """The start, on a finished game of its own `game` as one seat played it."""
    from_card: Callable[[S, Card], S] | None = None
    """The start, with a card that a pupil made. It leaves alone one of another sort."""
    to_card: Callable[[S, Card], Card] | None = None
    """The card from which the lab started, with a try's numbers."""
    to_game: Callable[[S], tuple[int, HouseRules]] | None = None
    """The players and house rules with which a class could play a try, in its own `game`."""
    dish_first: bool = False
    """Whether it opens on one run, so that a brief can withhold its statistics."""

    def control(self, name: str) -> Control:
        return next(control for control in self.controls if control.name == name)

    def scale_for(self, start: S) -> Scale | None:
        return self.scale(start) if callable(self.scale) else self.scale

    def changes(self, old: S, new: S) -> list[str]:
        return [words for control in self.controls for words in control.between(old, new)]

    def write(self, settings: S) -> msgspec.Raw:
        data = msgspec.json.encode(settings)
        most = MAX_SETTINGS_BYTES
        require(len(data) <= most, f"A lab's settings can be at most {most // 1000} kB.")
        return msgspec.Raw(data)

    def read(self, data: bytes | msgspec.Raw) -> S:
        try:
            return msgspec.json.decode(data, type=self.settings)
        except msgspec.DecodeError as error:
            raise Refusal(f"Those settings cannot be read: {error}.") from None


AnyLab = LabKind[Any, Any]
