"""When each move may be made. A game's `apply` checks this before it looks at the move."""

from collections.abc import Hashable, Mapping, Set
from dataclasses import dataclass
from typing import Generic, TypeVar

from tablegames.engine import Move, Refusal

StepT = TypeVar("StepT", bound=Hashable)


@dataclass(frozen=True)
class When(Generic[StepT]):
    """These moves belong to these steps, by this clause."""

    moves: type[Move] | tuple[type[Move], ...]
    steps: Set[StepT]
    clause: str = ""
    reason: str = ""
    """What a player is told at any other step, in place of the timetable's `meanwhile`."""


class Timetable(Generic[StepT]):
    """A move that is not listed may come at any step, and so must check for itself."""

    def __init__(self, *whens: When[StepT], meanwhile: Mapping[StepT, str] | None = None) -> None:
        """`meanwhile` says, for each step, why other moves must wait."""
        self._meanwhile = meanwhile or {}
        self._whens = {
            move: when
            for when in whens
            for move in (when.moves if isinstance(when.moves, tuple) else (when.moves,))
        }

    def check(self, move: Move, step: StepT, *, their_go: bool = True) -> None:
        """Refuse a listed move at the wrong step, or from a seat that may only make others."""
        when = self._whens.get(type(move))
        if when is not None and not (their_go and step in when.steps):
            reason = when.reason or self._meanwhile.get(step, "That cannot be done now.")
            raise Refusal(reason, when.clause)


def table_is_at(names: Mapping[StepT, str]) -> dict[StepT, str]:
    """A `meanwhile` that names the step."""
    return {
        step: f"That cannot be done now. The table is at: {name}." for step, name in names.items()
    }
