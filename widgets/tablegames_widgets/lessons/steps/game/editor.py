"""A game step's game, table size and options."""

from collections.abc import Callable, Mapping
from dataclasses import replace as with_default
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tablegames.engine import Refusal

from ....boards.controls import Control
from ....boards.picker import Picking
from ....house.editor import ChoosingHouseRules, HouseEditor
from ....pages.options import options_of
from ....registry import BOARDS
from ....web import render
from ....web.screen import Reply
from ..fields import Paragraphs
from ..step import Step

if TYPE_CHECKING:
    from .game import Game


class GameEditor(Picking, ChoosingHouseRules):
    def __init__(self, step: "Game", save: Callable[[Step], None]) -> None:
        self.step = step
        self._save = save
        self._open_house_editor()

    def _open_house_editor(self) -> None:
        self.board = self.step.board
        self.house_editor = HouseEditor(self.board.game, self.step.house.changed)
        self._unkept = ""

    def render(self) -> str:
        step = self.step
        return render(
            "lessons/steps/game/editor.html",
            step=step,
            boards=BOARDS.values(),
            options=[
                with_default(each, default=step.options.get(each.name, each.default))
                for each in self._options
            ],
            has_rules="rules" in step.board.game.setup.__struct_fields__,
            house_editor=self.house_editor.draw(self._unkept),
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        reply = super().act(action, fields)
        self._keep_house_rules()
        return reply

    def _keep_house_rules(self) -> None:
        """Rules that cannot go together stay on the page, since the next change may mend them."""
        step, self._unkept = self.step, ""
        others = {name: value for name, value in step.options.items() if name not in step.house}
        try:
            if (rules := self.house_editor.rules()) != step.house.changed:
                self._change(options=others | rules)
        except Refusal as refusal:
            self._unkept = str(refusal)

    def do_step_game(self, game: str) -> None:
        if game != self.step.game:
            self._change(game=game, seats=0, options={})
            self._open_house_editor()

    def do_step_options(
        self, seats: int, options: dict[str, Any] | None = None, rules: Paragraphs = ""
    ) -> None:
        """Options that only a file can set are left as they are."""
        chosen = self.step.options | {"rules": rules}
        for each in self._options:
            value = (options or {}).get(each.name, False if each.kind == "tick" else each.default)
            chosen[each.name] = int(value) if str(value).isdecimal() else value
        if picker := self.board.picker:
            name = picker.option
            chosen[name] = picker.for_lesson((options or {}).get(name), chosen.get(name))
        usual = {each.name: each.default for each in self._options} | {"rules": ""}
        self._change(seats=seats, options={k: v for k, v in chosen.items() if v != usual.get(k)})

    @property
    def _options(self) -> list[Control]:
        return [each for each in options_of(self.step.board.game) if each.kind != "seat"]

    def _change(self, **changes: object) -> None:
        step = replace(self.step, **changes)
        for _, problem in step.mistakes():
            raise Refusal(f"That cannot be kept: {problem.rstrip('.')}.")
        self._save(step)
        self.step = step
