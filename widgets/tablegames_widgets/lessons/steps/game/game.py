"""Which game, with what options, at tables of what size."""

from collections.abc import Callable, Iterator, Sequence, Set
from typing import TYPE_CHECKING, Annotated, Any, Self

from markupsafe import Markup

from tablegames.engine import Refusal, require
from tablegames.storage.seats import seats_named

from ....boards import Board
from ....house import House
from ....pages.options import house_rules_among, setup_of
from ....registry import BOARDS
from ....web import Screen, render
from ..fields import Line, field
from ..step import Problem, Step
from .controls import TableControls
from .editor import GameEditor
from .screen import GameScreen
from .tables import Place, Tables

if TYPE_CHECKING:
    from ...taught import ClassView, Slot, Taught


class Game(Step, tag="game", kw_only=True):
    label = "Game"
    blurb = "The class plays one of the games, at tables that one press lays."
    takes_turns = True

    game: Annotated[Line, field("Game", input="own")]
    seats: Annotated[int, field("Seats at a table", input="own", ge=0, le=100)] = 0
    """With 0, the game's usual number."""
    options: Annotated[dict[str, Any], field("Options", input="own")] = {}  # noqa: RUF012

    def __hash__(self) -> int:
        return hash((self.id, self.title))  # Its options have none.

    @classmethod
    def blank(cls, step_id: str) -> Self:
        return cls(id=step_id, title="Play a game", game=next(iter(BOARDS)), minutes=15)

    @property
    def board(self) -> Board:
        require(self.game in BOARDS, f"a game is one of {', '.join(BOARDS)}")
        return BOARDS[self.game]

    @property
    def size(self) -> int:
        return self.seats or self.board.game.usual_seats

    @property
    def house(self) -> House:
        game = self.board.game
        return House.of(game, game.read_rules(house_rules_among(self.options, game)))

    def place_of(self, slot: "Slot") -> Place | None:
        return Tables(self, slot.taught).place_of(slot.pupils)

    def examples(self) -> tuple[Sequence[str], Sequence[str]]:
        return ["Played."], ()

    def secrets(self) -> Sequence[str]:
        rules = self.options.get("rules")
        return [rules] if isinstance(rules, str) and rules else []

    def screen(self, slot: "Slot") -> Screen:
        return GameScreen(Tables(self, slot.taught), slot)

    def topics(self, taught: "Taught") -> Set[str]:
        return Tables(self, taught).topics

    def class_picture(self, view: "ClassView") -> Markup:
        if view.taught.classroom is None:
            return Markup()
        return render(
            "lessons/steps/game/picture.html", view=view, tables=Tables(self, view.taught)
        )

    def on_paper(self, slot: "Slot | None") -> Markup:
        place = slot and self.place_of(slot)
        return render("lessons/steps/game/paper.html", slot=slot, place=place, house=self.house)

    def for_teacher(self, taught: "Taught") -> Screen | None:
        return TableControls(Tables(self, taught)) if taught.classroom else None

    def pause(self, taught: "Taught", paused: bool) -> None:
        Tables(self, taught).pause(paused)

    def editor(self, save: Callable[[Step], None]) -> Screen:
        return GameEditor(self, save)

    def mistakes(self) -> Iterator[Problem]:
        name = "game"
        try:
            game = self.board.game
            name, sizes = "seats", game.seats
            even = ", in pairs" if sizes.step > 1 else ""
            require(self.size in sizes, f"this game seats {sizes[0]} to {sizes[-1]}{even}")
            name = "options"
            # Unnamed seats, since a game may give each named player something that lasts.
            game.start(setup_of(self.board, seats_named([""] * self.size), self.options))
        except Refusal as refusal:
            yield (name,), str(refusal)
