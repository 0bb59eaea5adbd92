"""What a game supplies to be shown: a `Board`, and templates in its own folder."""

import math
import threading
from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from markupsafe import Markup

from tablegames.classroom import Pupil
from tablegames.engine import (
    AUDIENCE,
    AnyGame,
    Call,
    Match,
    Refusal,
    SeatId,
    Waiting,
    require,
    seat_ids,
)
from tablegames.engine.cards import Card
from tablegames.engine.match import AnyMatch
from tablegames.storage.seats import Seat
from tablegames.storage.table import Table

from .. import site
from ..house import House
from ..labs.kind import AnyLab
from ..web import wording
from ..web.screen import Download
from ..web.templates import own, printable, render, template_named
from .activity import Activity
from .outcome import Outcome
from .picker import Picker

_UNSTATED = House("", {}, {})


@dataclass(frozen=True)
class Scene:
    """All that a template or an export is given. It holds a view, and never the state."""

    seat: SeatId
    view: Any
    waiting: Waiting
    names: Mapping[SeatId, str]
    draft: Mapping[str, Any] = field(default_factory=dict)
    showing: Mapping[str, int | str] = field(default_factory=dict)
    """What the facilitator has picked for the projector, with `act("show", choice={...})`."""
    bots: Set[SeatId] = frozenset()
    handed_over: bool = False
    """Whether a player has the panel, so that `facilitator.html` must offer no `Call`."""
    house: House = _UNSTATED
    """The table's house rules. A board draws a scene that states none by the designer's."""

    @classmethod
    def at(cls, table: Table, seat: SeatId) -> "Scene":
        names = {seat.id: seat.name for seat in table.seats}
        draft = {} if seat == AUDIENCE else table.draft(seat)
        view, bots = table.match.view(seat), table.bots.keys()
        house = House.at(table.game, table.match.setup)
        return cls(seat, view, table.waiting, names, draft, table.showing, bots, house=house)

    @classmethod
    def of(cls, match: AnyMatch, seat: SeatId, names: Mapping[SeatId, str]) -> "Scene":
        """For a match that is at no table."""
        house = House.at(match.game, match.setup)
        return cls(seat, match.view(seat), match.waiting, names, house=house)

    @property
    def undone(self) -> Mapping[str, Any]:
        """The fields of this seat's move that was undone at this step, if one was."""
        return self.draft if self.draft.get("undone") == self.waiting.step else {}

    def who(self, seat: SeatId) -> Markup:
        return own(self.names[seat])


@dataclass(frozen=True)
class Export:
    """Something to download from a table, made from the audience's scene."""

    label: str
    make: Callable[[Scene], Download]


@dataclass(frozen=True)
class Paper:
    """Something to print. Its template, in the game's folder, is drawn once for each table."""

    label: str
    template: str


@dataclass(frozen=True)
class Link:
    """One of the game's other notebooks. `lessons/<name>` opens in JupyterLab, the rest in Voila.

    `notes/<name>` is no notebook, but a page of teacher's notes.
    """

    label: str
    notebook: str
    query: Mapping[str, str] = field(default_factory=dict)

    def url(self, **query: str) -> str:
        query = {**self.query, **query}
        if self.notebook.startswith("notes/"):
            return site.url(self.notebook, **query)
        lesson = self.notebook.startswith("lessons/")
        return site.url(f"{'edit' if lesson else 'open'}/{self.notebook}", **query)


Fields = Mapping[str, Any]


def in_minutes(seconds: float) -> int:
    return math.ceil(seconds / 60)


@cache
def _start_once(task: Callable[[], None]) -> None:
    """In a thread, since every table waits while the event loop is busy."""
    threading.Thread(target=task, daemon=True).start()


@dataclass(frozen=True)
class Board:
    """The game's folder also holds `table.html`, `seat.html`, `facilitator.html` and `rules.md`."""

    game: AnyGame
    blurb: str
    teaches: str
    players: str
    minutes: str
    projector: str = "Projector"
    again: str = "Play again"
    context: Callable[[Scene], Mapping[str, object]] = lambda scene: {}
    """More names for the templates, worked out from the scene."""
    exports: tuple[Export, ...] = ()
    papers: tuple[Paper, ...] = ()
    outcomes: Callable[[Scene], tuple[Outcome, ...]] = lambda scene: ()
    """How a finished game came out, from the audience's scene: one for each contest in it."""
    sample: Callable[[], bytes] | None = None
    """A save to step through. Without one, bots play the demonstration."""
    seats_note: Callable[[int], str] = lambda count: ""
    role: Callable[[int], str] = lambda index: ""
    """What a seat is by its place in the order, where seats differ: "Leader 2: the doctor"."""
    links: tuple[Link, ...] = ()
    """Labs and lessons, for the home page."""
    activities: tuple[Activity, ...] = ()
    afterwards: tuple[Link, ...] = ()
    """Offered when a game is over, and told its table."""
    revise: Callable[[Scene, Fields], Fields] = lambda scene, fields: {**scene.draft, **fields}
    """A seat's next draft, after a `draft` action with these fields."""
    compose: Callable[[Scene, Fields], Fields] = lambda scene, fields: fields
    """A move's fields from a form's, where the two differ."""
    setup_context: Callable[[tuple[Seat, ...], Fields], Fields] = lambda seats, options: {}
    """More names for the game's own `setup.html`, if it has one, from the options so far."""
    prepare: Callable[[tuple[Seat, ...], Fields], Fields] = lambda seats, options: options
    """The set-up's fields from the form's `options`, where the two differ."""
    for_pupils: Callable[[Mapping[SeatId, Pupil], Sequence[Pupil], Fields], Fields] = (
        lambda seated, pupils, options: options
    )
    """One table's `options` from a class's, given who has a seat to themselves, and everybody."""
    public_moves: bool = False
    """Whether it has a `public.html`: moves that need no secret, offered before any hand-over."""
    common: bool = False
    """Whether it has a `common.html`: what all phones show alike, drawn once for `phone.html`."""
    warm_up: Callable[[], None] | None = None
    """Slow loading that a move will need. The server starts it when the first phone sits down."""
    unsent: Callable[[Scene], str] = lambda scene: ""
    """What to ask before hiding a seat whose draft might be taken for sent."""
    labs: tuple[AnyLab, ...] = ()
    """Those that a teacher can hand to a class."""
    onlooker: Callable[[Scene, SeatId], Mapping[str, Hashable] | None] | None = None
    """From the audience's scene, all that a seat's phone needs beside `common`, if that is little.

    Its `phone.html` and `seat.html` then get no other names, and are drawn once for each answer.
    """
    with_own_cards: Callable[[Fields, Mapping[SeatId, Sequence[Card]]], Fields] = (
        lambda options, made: options
    )
    """One table's `options`, given the cards that each seat's pupils have made, newest first."""
    to_ending: Call | None = None
    """The facilitator's move behind **Go to the ending**."""
    help: str = "games"
    """The teacher's page of the manual that Help opens."""
    composed: tuple[str, ...] = ()
    """The only moves that need `compose`, by name, if it is not all of them."""
    picker: Picker | None = None
    """For its `setup.html` to draw. A lesson's game step shows it too."""
    late_cards: Callable[[AnyMatch, SeatId, Sequence[Card]], Sequence[Call]] | None = None
    """The calls that deal a pupil's cards, newest first, if the game began without them."""
    left_behind: Callable[[AnyMatch], str] = lambda match: ""
    """What a teacher should know before moving a pupil to another seat of this game."""

    def minutes_for(self, players: int, rules: Mapping[str, int]) -> int | None:
        """The game's estimate, if it makes one and these house rules can be played."""
        try:
            state = self.game.start(self.game.set_up(seat_ids(players), rules))
        except Refusal:
            return None
        return in_minutes(self.game.seconds_left(state)) if self.game.seconds_left else None

    def get_ready(self) -> None:
        if self.warm_up:
            _start_once(self.warm_up)

    def draw(self, part: str, scene: Scene, **more: object) -> Markup:
        return self.draw_all((part,), scene, "", **more)[0]

    def draw_all(
        self, parts: tuple[str, ...], scene: Scene, common: object = "", **more: object
    ) -> list[Markup]:
        context = self._names_for(scene, common=common, **more)
        drawn = [template_named(f"{self.game.name}/{part}.html").draw(context) for part in parts]
        if scene.undone:
            drawn[-1] += render("boards/give_back.html", seat=scene.seat, move=scene.undone)
        return drawn

    def _names_for(self, scene: Scene, **more: object) -> dict[str, object]:
        if scene.house is _UNSTATED:
            scene = replace(scene, house=House.of(self.game))
        helpers = {"who": scene.who, "ruled": scene.house.ruled}
        return {**vars(scene), **helpers, **more, **self.context(scene)}

    def download(self, export: Export, table: Table) -> Download:
        """One of `exports`. A page that bears no frame is still given this game's wording."""
        file = export.make(Scene.at(table, AUDIENCE))
        if file.name.endswith(".html") and not wording.game_of(page := file.data.decode()):
            return Download(file.name, wording.worded_html(page, self.game.name).encode())
        return file

    def printout(self, number: int, tables: Mapping[int, Scene] | None = None) -> Download:
        """One of `papers`, for each of these numbered tables, or else one copy with no names."""
        require(0 <= number < len(self.papers), "There is no such page to print.")
        paper, game = self.papers[number], self.game
        numbered = tables.items() if tables else [(None, self._blank_scene())]
        copies = [
            (
                scene.house,
                render(f"{game.name}/{paper.template}", **self._names_for(scene, table_number=n)),
            )
            for n, scene in numbered
        ]
        title = f"{game.title}: {paper.label.lower()}"
        page = printable(title, render("boards/paper.html", game=game.name, copies=copies))
        return Download(f"{game.name}-{paper.template.replace('_', '-')}", page)

    def _blank_scene(self) -> Scene:
        seats = seat_ids(self.game.usual_seats)
        match = Match(self.game, self.game.read_setup({"seats": seats}), seed=0)
        return Scene.of(match, AUDIENCE, dict.fromkeys(seats, ""))
