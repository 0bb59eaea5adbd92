"""Setting up a table of any game."""

from collections.abc import Iterable, Mapping, Set

from msgspec.structs import replace

from tablegames.engine import AUDIENCE, Refusal, require, seat_ids
from tablegames.storage.seats import MAX_NAME, Seat, seats_named, tidy_name
from tablegames.storage.table import Table

from .. import site
from ..boards import Board, Fields, Scene
from ..boards.picker import Picking
from ..house.editor import ChoosingHouseRules, HouseEditor
from ..registry import BOARDS
from ..web import Download, Go, Screen, Show, render
from .kept import kept
from .options import deal_table, house_problem, options_of, start_table
from .panel_screen import PanelScreen
from .resuming import ResumingScreen

_UNNUMBERED = 0
"""To a paper, the number of a table that is in no class."""


def first_screen(game: str, table_id: str | None) -> Screen:
    require(game in BOARDS, f"There is no game called “{game}”. Choose from: {', '.join(BOARDS)}.")
    try:
        if table_id:
            return PanelScreen(site.tables().open(table_id))
        board = BOARDS[game]
        screen = SetupScreen(board, rules=_asked_for(board.game.house_rules))
        screen.chosen = _asked_for([board.picker.option] if board.picker else [])
        return screen
    except Refusal as refusal:
        return SetupScreen(BOARDS[game], notice=str(refusal))


def _asked_for(names: Iterable[str]) -> Fields:
    return {name: text for name in names if (text := site.asked_for(name))}


class SetupScreen(Picking, ChoosingHouseRules, ResumingScreen):
    def __init__(self, board: Board, notice: str = "", rules: Fields | None = None) -> None:
        self.board = board
        self.house_editor = HouseEditor(board.game, rules)
        self.notice = notice
        self.count = board.game.usual_seats
        # These three remember seats that a smaller count has taken off the page.
        self.names: dict[str, str] = {}
        self.bots: dict[str, str] = {}
        self.chosen: Fields = {}

    @property
    def topics(self) -> Set[str]:
        """Cards made in another tab are offered at once."""
        return {*super().topics, site.library().topic}

    def render(self) -> str:
        game, editor, picker = self.board.game, self.house_editor, self.board.picker
        seats = _seats((self.names.get(seat, "") for seat in seat_ids(self.count)), self.bots)
        return render(
            "pages/setup.html",
            board=self.board,
            notice=self.notice,
            seats=seats,
            typed=self.names,
            chosen=self.chosen,
            options=options_of(game),
            kept=kept(self.unfolded, game.name),
            house=editor.house,
            picked={n: v for n, v in self.chosen.items() if picker and n == picker.option},
            house_editor=editor.draw(house_problem(self.board, editor, [self.count], self.chosen)),
            **self.board.setup_context(seats, {**editor.house.changed, **self.chosen}),
        )

    def enter(self, table: Table) -> Go | Show:
        return Show(PanelScreen(table)) if table.game is self.board.game else super().enter(table)

    def do_open(self, table: str) -> Go | Show:
        return self.enter(site.tables().open(table))

    def do_print(
        self, number: int, names: Mapping[str, str] | None = None, options: Fields | None = None
    ) -> Download:
        """For the table as it is set up so far. An unnamed seat gets a line to write on."""
        if names is None:
            return self.board.printout(number)
        seats = seats_named(names.values())
        match = deal_table(self.board, seats, self._with_rules(options), real_dice=False).match
        typed = {seat.id: seat.name if names.get(seat.id, "").strip() else "" for seat in seats}
        scene = Scene.of(match, AUDIENCE, typed)
        return self.board.printout(number, {_UNNUMBERED: scene})

    def do_players(
        self,
        count: int,
        names: Mapping[str, str] | None = None,
        bots: Mapping[str, str] | None = None,
        options: Fields | None = None,
    ) -> None:
        require(count in self.board.game.seats, f"This game is not for {count} players.")
        self.do_revise(names or {}, options, bots)
        self.count = count

    def do_revise(
        self,
        names: Mapping[str, str],
        options: Fields | None = None,
        bots: Mapping[str, str] | None = None,
    ) -> None:
        self.names |= {seat: name[:MAX_NAME] for seat, name in names.items()}
        self.bots |= bots or {}
        self.chosen = _merged(self.chosen, options or {})

    def do_start(
        self,
        names: Mapping[str, str],
        bots: Mapping[str, str],
        options: Fields | None = None,
        real_dice: bool = False,
    ) -> Go | Show:
        seats = _seats(map(tidy_name, names.values()), bots)
        return self.enter(start_table(self.board, seats, self._with_rules(options), real_dice))

    def _with_rules(self, options: Fields | None) -> Fields:
        return {**self.house_editor.rules(), **(options or {})}


def _seats(names: Iterable[str], bots: Mapping[str, str]) -> tuple[Seat, ...]:
    return tuple(replace(seat, bot=bots.get(seat.id, "")) for seat in seats_named(names))


def _merged(old: Fields, new: Fields) -> Fields:
    """The new options, but one that is chosen seat by seat keeps the seats that were not sent."""
    return {
        name: was | now if isinstance(now, dict) and isinstance(was := old.get(name), dict) else now
        for name, now in new.items()
    }
