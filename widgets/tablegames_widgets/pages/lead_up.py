"""Moves that decide nothing take no press of their own: they go with the decision after them."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import replace
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from tablegames.engine import Move, SeatId
from tablegames.storage.table import Table

from ..boards import Board, Fields, Scene


class Formality(NamedTuple):
    seat: SeatId
    move: Move
    state: object
    """Before it."""

    @property
    def name(self) -> str:
        return f"{self.seat}-{self.move.__struct_config__.tag}"


class LeadUp:
    """Those that come next, while the game waits only for `people`, who share a screen."""

    def __init__(self, table: Table, people: Set[SeatId]) -> None:
        self._table = table
        self._now: dict[SeatId, Scene] = {}
        self.formalities: list[Formality] = []
        game = table.game
        self._state, self.waiting = table.match.state, table.waiting
        while game.formality and (made := game.formality(self._state)) and made[0] in people:
            state = game.apply(self._state, *made)
            waiting = game.waiting_for(state)
            if not (waiting.seats and people >= set(waiting.seats)):
                break
            self.formalities.append(Formality(*made, self._state))
            self._state, self.waiting = state, waiting

    def __bool__(self) -> bool:
        return bool(self.formalities)

    def scene(self, seat: SeatId) -> Scene:
        """As it will be once they are made."""
        return self._scene_in(self._state, seat)

    def draw(self, board: Board, seat: SeatId) -> Markup:
        """The game's `lead_up.html`, for the seat that will decide."""
        steps = [(each.name, self._scene_in(each.state, each.seat)) for each in self.formalities]
        return board.draw("lead_up", self.scene(seat), formalities=steps)

    def moves(self, told: Mapping[str, object]) -> Iterator[tuple[SeatId, Fields]]:
        """Those that the page showed, each with what was typed for it."""
        for each in self.formalities:
            if each.name not in told:
                return
            words = {"words": told[each.name]} if told[each.name] else {}
            yield each.seat, msgspec.to_builtins(each.move) | words

    def _scene_in(self, state: object, seat: SeatId) -> Scene:
        game = self._table.game
        view, waiting = game.view(state, seat), game.waiting_for(state)
        if seat not in self._now:
            self._now[seat] = Scene.at(self._table, seat)
        return replace(self._now[seat], view=view, waiting=waiting)
