"""The second step: a game, its options, and how the class is split for it."""

import random
from collections.abc import Set
from typing import Literal

from tablegames.classroom import Classroom, Pupil, splitting
from tablegames.classroom.parties import parties
from tablegames.engine import Refusal, require
from tablegames.storage.seats import seats_named

from .. import site
from ..activities import READY_TO_START
from ..boards import Fields
from ..boards.picker import Picking
from ..cards.workshop import Workshop
from ..house.editor import ChoosingHouseRules, HouseEditor
from ..pages.options import deal_table, house_problem, one_tables, options_of
from ..registry import BOARDS, OWN_LABS, PLAYTESTS
from ..web import Show, render
from .play_step import PlayStep
from .step import Step

Way = Literal["seats", "teams", "together"]


class GameStep(Picking, ChoosingHouseRules, Step):
    def __init__(self, classroom: Classroom, *, only_those_here: bool = False) -> None:
        super().__init__(classroom)
        self._only_those_here = only_those_here
        self.way: Way = "seats"
        self.team = splitting.TEAM_SIZES[0]
        # The next round is likely to be the last one with another rule changed.
        last = {t.game.name: t.game.changes_in(t.match.setup) for t in classroom.tables().values()}
        self._editors = {name: HouseEditor(b.game, last.get(name)) for name, b in BOARDS.items()}
        self.do_game(next(iter(BOARDS)))

    @property
    def topics(self) -> Set[str]:
        """Cards made in another tab are offered at once."""
        return {*super().topics, site.library().topic}

    def render(self) -> str:
        plan, problem = None, ""
        try:
            plan = self._plan()
        except Refusal as refusal:
            problem = str(refusal)
        seats = seats_named([""] * (len(plan.tables[0]) if plan else self.size))
        editor = self.house_editor
        sizes = map(len, plan.tables) if plan else [self.size]
        return render(
            "classroom/game.html",
            register=self.classroom.register,
            boards=BOARDS.values(),
            activities=READY_TO_START,
            labs=list(filter(None, (PLAYTESTS.get(self.board.game.name), *OWN_LABS.values()))),
            board=self.board,
            way=self.way,
            size=self.size,
            team=self.team,
            team_sizes=splitting.TEAM_SIZES,
            plan=plan,
            pairs=len(self.classroom.register.pupils) - len(self._to_seat()),
            problem=problem,
            in_class=True,
            seats=seats,
            chosen=self.chosen,
            # Nobody is in a seat yet, so an option that picks one keeps its default.
            options=[option for option in options_of(self.board.game) if option.kind != "seat"],
            house=editor.house,
            house_editor=editor.draw(house_problem(self.board, editor, sizes, self.chosen)),
            **self.board.setup_context(seats, {**editor.house.changed, **self.chosen}),
        )

    def _to_seat(self) -> list[Pupil]:
        """A pair has one device, so it counts as one, and shares a seat."""
        if self._only_those_here:
            here = self.classroom.here()
            require(here, "Nobody is here to seat.")
            return here
        return [self.classroom.pupil(party.ids[0]) for party in parties(self.classroom.register)]

    def _plan(self) -> splitting.Plan:
        legal, pupils = self.board.game.seats, len(self._to_seat())
        if self.way == "together":
            return splitting.plan_one_table(legal, pupils, self.size)
        return splitting.plan_tables(
            legal, pupils, self.size, self.team if self.way == "teams" else 1
        )

    def _usual_size(self) -> int:
        game = self.board.game
        return game.usual_seats if self.way == "together" else splitting.usual_size(game)

    def propose(self, game: str, players: int, rules: Fields) -> None:
        self.do_game(game)
        self.do_revise("seats", players)
        self.size = players
        self.house_editor.take(rules)

    def do_game(self, name: str) -> None:
        require(name in BOARDS, "There is no such game.")
        self.board, self.house_editor = BOARDS[name], self._editors[name]
        self.size = self._usual_size()
        self.chosen: Fields = {}

    def do_revise(self, way: Way, size: int, team: int = 0, options: Fields | None = None) -> None:
        require(size in self.board.game.seats, f"This game is not for tables of {size}.")
        untouched = size == self.size == self._usual_size()
        self.way, self.team, self.chosen = way, team or self.team, options or {}
        self.size = self._usual_size() if untouched else size

    def do_start(
        self, mix: bool = False, options: Fields | None = None, real_dice: bool = False
    ) -> Show:
        classroom = self.classroom
        classroom.refresh()
        plan, pupils = self._plan(), self._to_seat()
        if mix:
            random.shuffle(pupils)
        # Dealing is the slow part, so it is done before other pages are locked out of the store.
        board, made_by = self.board, Workshop(classroom).playable
        options = {**self.house_editor.rules(), **(options or {})}
        chosen = [
            one_tables(board, classroom, teams, options, made_by)
            for teams in splitting.teams_in_seats(plan, pupils)
        ]
        games = [
            deal_table(board, seats, fields, real_dice)
            for seats, fields in zip(splitting.seats_for(board.game, plan), chosen, strict=True)
        ]
        with classroom.store.transaction():
            tables = [site.tables().resume(game) for game in games]
            splitting.split(classroom, plan, pupils, tables)
            classroom.change(showing="tables" if pupils else "game", activity="", paused_at=None)
        return Show(PlayStep(classroom))
