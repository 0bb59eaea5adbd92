"""What a game is: a handful of pure functions over immutable values."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from random import Random
from typing import Any, Generic, TypeVar

from .cards import AnyCardKind
from .dice import Dice
from .house_rules import HouseRule, HouseRules, house_rules_of, whole_number
from .measures import Measure
from .refusal import Refusal, require
from .values import Chance, Move, SeatId, Setup, Value, read_value

SetupT = TypeVar("SetupT", bound=Setup)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")


class Waiting(Value):
    """Who the game is waiting for: some seats, or chance, or nobody when it is over."""

    step: str
    """Where the game stands, in a few public words: "Act 2: treatment"."""
    seats: tuple[SeatId, ...] = ()
    also: tuple[SeatId, ...] = ()
    """Seats that may move too, though nobody waits for them."""
    chance: bool = False
    dice: int = 0
    """How many dice the pending chance is, when it is a `Dice` that a table could roll itself."""
    together: str = ""
    """Names a stretch of simultaneous play. While it holds, other seats' moves outdate no page."""
    roller: SeatId = ""
    """Whose dice they are. No other phone may type them in. Nobody's: any phone may."""
    by_hand: bool = False
    """The one awaited seat is applying free text. If it is a bot's, people stand in for it."""

    @property
    def awaited(self) -> tuple[SeatId, ...]:
        """Those who are to move, or the one who is to roll."""
        return (self.roller,) if self.roller else self.seats

    @property
    def over(self) -> bool:
        return not self.seats and not self.chance


def _nobody(state: object) -> tuple[SeatId, ...]:
    return ()


@dataclass(frozen=True)
class Game(Generic[SetupT, StateT, ViewT]):
    """One game's rules. The engine checks seat counts, turns and move types before `apply`."""

    name: str
    title: str
    seats: range
    usual_seats: int
    setup: type[SetupT]
    moves: tuple[type[Move], ...]
    start: Callable[[SetupT], StateT]
    waiting_for: Callable[[StateT], Waiting]
    chance: Callable[[StateT, Random], Chance]
    apply: Callable[[StateT, SeatId, Move], StateT]
    view: Callable[[StateT, SeatId], ViewT]
    """What a seat, the `FACILITATOR` or the `AUDIENCE` may see, built by allow-list."""
    result: Callable[[StateT], Value]
    """How a finished game came out."""
    bots: Mapping[str, Callable[[ViewT, Random], Move]]
    """From weakest to strongest. A bot sees its seat's view and nothing else."""
    reveals: Callable[[StateT, StateT], bool] | None = None
    """Whether a move from one state to the next uncovered a secret. None: there are no secrets."""
    play_again: Callable[[StateT], SetupT] | None = None
    """The same table's next set-up, where it differs from the last."""
    keep: Callable[[Any, StateT, str], str] | None = None
    """Writes what outlasts a finished game, given its table's store and an id for this playing.

    It returns a line for the table, which can then undo no more; or "" if nothing lasts.
    """
    renew: Callable[[Any, SetupT], SetupT] | None = None
    """Brings the same table's next set-up up to date with what has been kept."""
    cards: tuple[AnyCardKind, ...] = ()
    """The kinds of card that its players can make."""
    school_words: Mapping[str, str] = field(default_factory=dict)
    winners: Callable[[StateT], tuple[SeatId, ...]] = _nobody
    """Who won a finished game: several seats if they share it, and none if it is no contest."""
    measures: tuple[Measure[StateT], ...] = ()
    """Its own, beside those that a playtest takes of every game."""
    endings: tuple[Measure[StateT], ...] = ()
    """The ways that it can end, as shares that add up to 1."""
    scores: Callable[[StateT], Mapping[SeatId, float]] | None = None
    """How each seat stands at any point. The highest leads. None: nobody is ever ahead."""
    turn_order: Callable[[StateT], tuple[SeatId, ...]] | None = None
    """Who went first in a finished game, and so on. None: they went as they were seated."""
    seconds_left: Callable[[StateT], float] | None = None
    """An estimate of how long people will take from here. With one, a table keeps a clock."""
    playtester: str | Callable[[ViewT, Random], Move] = ""
    """The bot that plays experiments, if the strongest plays too little like people.

    It is the name of another, or a variant of the strongest that no table is offered.
    """
    roles: tuple[str, ...] = ()
    """What a playtest calls the first seats, where they differ in more than order: "The virus"."""
    formality: Callable[[StateT], tuple[SeatId, Move] | None] | None = None
    """The next move, if it decides nothing. A page makes it with the press that follows it."""

    @property
    def house_rules(self) -> Mapping[str, HouseRule]:
        return house_rules_of(self.setup)

    def rules_in(self, setup: SetupT) -> dict[str, int]:
        return {name: getattr(setup, name) for name in self.house_rules}

    def changes_in(self, setup: SetupT) -> dict[str, int]:
        """Its house rules that differ from the designer's."""
        rules = self.house_rules
        return {n: value for n, value in self.rules_in(setup).items() if value != rules[n].default}

    def read_rules(self, rules: Mapping[str, object]) -> dict[str, int]:
        """Check each house rule by itself. A number may be given as text."""
        return {name: self._read_rule(name, value) for name, value in rules.items()}

    def house_rule(self, name: str) -> HouseRule:
        if name not in self.house_rules:
            known = ", ".join(self.house_rules) or "none"
            raise Refusal(f"{self.title} has no house rule “{name!s:.40}”. It has {known}.")
        return self.house_rules[name]

    def _read_rule(self, name: str, value: object) -> int:
        rule = self.house_rule(name)
        number = read_value(whole_number(value), int, f"The house rule “{rule.title}”")
        allowed = f"“{rule.title}” can be from {rule.low} to {rule.high}, not {number!s:.20}."
        require(rule.low <= number <= rule.high, allowed, rule.clause)
        return number

    def set_up(self, seats: tuple[SeatId, ...], rules: HouseRules) -> SetupT:
        """The usual set-up, but for these house rules. Refuses those that cannot go together."""
        setup = self.read_setup({**self.read_rules(rules), "seats": seats})
        self.start(setup)
        return setup

    @property
    def best_bot(self) -> str:
        """The strongest bot's name."""
        return list(self.bots)[-1]

    @property
    def playtest_bot(self) -> Callable[[ViewT, Random], Move]:
        chosen = self.playtester or self.best_bot
        return self.bots[chosen] if isinstance(chosen, str) else chosen

    @property
    def has_winners(self) -> bool:
        return self.winners is not _nobody

    @property
    def has_secrets(self) -> bool:
        return self.reveals is not None

    @property
    def uses_dice(self) -> bool:
        return Dice in self.moves

    @cached_property
    def _any_move(self) -> Any:
        return reduce(operator.or_, self.moves)

    @cached_property
    def _moves_by_tag(self) -> dict[object, type[Move]]:
        return {move.__struct_config__.tag: move for move in self.moves}

    @cached_property
    def _move_fields(self) -> frozenset[str]:
        return frozenset(name for move in self.moves for name in move.__struct_fields__)

    def read_move(self, data: object) -> Move:
        # msgspec analyses a union afresh on every call, but a single class only once.
        tag = data.get("type") if isinstance(data, dict) else None
        kind = self._moves_by_tag.get(tag) if isinstance(tag, str) else None
        move: Move = read_value(data, kind or self._any_move, "That move")
        return move

    def one_move_of(self, form: Mapping[str, object]) -> dict[str, object]:
        """A form's fields, less those that only other moves take. Its buttons may play several."""
        kind = self._moves_by_tag.get(str(form.get("type")))
        own = kind.__struct_fields__ if kind else ()
        others = self._move_fields.difference(own)
        return {name: value for name, value in form.items() if name not in others}

    def read_setup(self, data: object) -> SetupT:
        return read_value(data, self.setup, "That set-up")


AnyGame = Game[Any, Any, Any]
