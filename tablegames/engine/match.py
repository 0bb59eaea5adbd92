"""A match is its log: every state, undo and redo follow from the moves made."""

import secrets
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, Generic

import msgspec

from .bots import BotChoice, blamed, bot_of
from .dice import Dice
from .drawn import Drawn
from .game import AnyGame, Game, SetupT, StateT, ViewT, Waiting
from .keeper import Keeper, kept
from .refusal import Refusal, require
from .values import AUDIENCE, CHANCE, FACILITATOR, Call, Chance, Move, Note, SeatId, Value
from .whims import Whims

MAX_MOVES = 25_000
IDLE_MOVES = 500
"""A seat's ration of moves that leave the game waiting as it was, such as replaced orders."""
IDLE_MOVES_EARNED = 10
"""By each of its other moves. With these, 32 seats of Save our Leader log under 18,000 moves."""


class Entry(Value):
    seat: SeatId
    move: Move
    automatic: bool = False
    """Made by screen dice or a bot, and so undone with the move that led to it."""


class Match(Drawn, Generic[SetupT, StateT, ViewT]):
    """One playing of a game. `log[:position]` has been played; the rest can be redone."""

    def __init__(
        self, game: Game[SetupT, StateT, ViewT], setup: SetupT, seed: int | None = None
    ) -> None:
        check_seat_count(game, len(setup.seats))
        _check_seat_ids(setup.seats)
        self.game = game
        self.setup = game.read_setup(msgspec.to_builtins(setup))
        self.seed = new_seed() if seed is None else seed
        self.log: list[Entry] = []
        self.position = 0
        self.first_new = 0
        """The earliest entry replaced or added since a keeper of the log last reset this."""
        self.keeper: Keeper | None = None
        self._states = [game.start(self.setup)]
        self._chances = [0]
        self._progress = [0]
        self._idle: list[bool] = []
        self._waited: tuple[StateT, Waiting] | None = None

    @property
    def state(self) -> StateT:
        return self._states[self.position]

    @property
    def waiting(self) -> Waiting:
        # Every page of the table asks, several times over.
        state = self._states[self.position]
        if self._waited is None or self._waited[0] is not state:
            self._waited = (state, self.game.waiting_for(state))
        return self._waited[1]

    @property
    def over(self) -> bool:
        return self.waiting.over

    @property
    def result(self) -> Value:
        require(self.over, "The game is not over yet.")
        return self.game.result(self.state)

    @property
    def progress(self) -> int:
        """How many moves have been played, notes aside."""
        return self._progress[self.position]

    def position_of(self, progress: int) -> int:
        return bisect_left(self._progress, progress)

    def waiting_at(self, position: int) -> Waiting:
        return self.game.waiting_for(self._states[position])

    def view(self, seat: SeatId = AUDIENCE) -> ViewT:
        return self.game.view(self.state, seat)

    def play(self, seat: SeatId, move: Move, *, automatic: bool = False) -> None:
        """Make one move, or refuse it and change nothing."""
        self.enter(seat, self.read(move), automatic=automatic)

    def read(self, move: Move | Mapping[str, object]) -> Move:
        """Whatever is logged must load again, so it passes the same checks as a save."""
        if isinstance(move, Move):
            return self.game.read_move(msgspec.to_builtins(move))
        made = self.game.read_move(move)
        # A form's fields may leave out defaults, or hold numbers as text.
        return made if msgspec.to_builtins(made) == move else self.read(made)

    @kept(rewinds=False)
    def enter(
        self, seat: SeatId, move: Move, *, automatic: bool = False, rationed: bool = False
    ) -> None:
        """`play`, for a move that has been `read`, or has come from a log.

        If `rationed`, no seat can fill the log with moves that take the game no further.
        """
        position, before = self.position, self.waiting
        if position >= MAX_MOVES:
            raise Refusal(f"A game can have at most {MAX_MOVES:,} moves.")
        _check_turn(before, seat, move)
        state = self.game.apply(self._states[position], seat, move)
        waiting = self.game.waiting_for(state)
        idle = waiting == before
        if rationed and idle and seat in self.setup.seats:
            self._check_ration(seat)
        if position < len(self.log) or position < self.first_new:
            self.cut(position)
        self.log.append(Entry(seat, move, automatic))
        self._states.append(state)
        self._chances.append(self._chances[-1] + (seat == CHANCE))
        self._progress.append(self._progress[-1] + (not isinstance(move, Note)))
        self._idle.append(idle)
        self._waited = (state, waiting)
        self.position += 1

    def rewrite(self, start: int, entries: Sequence[Entry]) -> None:
        """Play these in place of the log from `start` on, and come back to the same position."""
        position, self.position = self.position, start
        for entry in entries:
            self.play(entry.seat, entry.move, automatic=entry.automatic)
        self.position = position

    def roll(self) -> Chance:
        """The pending chance's outcome. Undoing and asking again gives the same one."""
        require(self.waiting.chance, "There is nothing to roll just now.")
        return self.game.chance(self.state, Random(f"{self.seed}/{self._chances[self.position]}"))

    def settle(
        self, bots: Mapping[SeatId, BotChoice] | None = None, *, real_dice: bool = False
    ) -> None:
        """Let chance and the bots move until a person is needed or the game is over."""
        bots = bots or {}
        self.check_seats(bots)
        while True:
            waiting = self.waiting
            if waiting.chance and not (real_dice and waiting.dice):
                self.play(CHANCE, self.roll(), automatic=True)
            elif waiting.by_hand and self.stand_ins(bots):
                return
            elif seat := next((seat for seat in waiting.seats if seat in bots), None):
                self._play_as(bots[seat], seat, partial(self.play, automatic=True))
            else:
                return

    def stand_ins(self, bots: Mapping[SeatId, BotChoice]) -> tuple[SeatId, ...]:
        """The people, while a bot has free text to apply, which it cannot read."""
        if not (self.waiting.by_hand and self.waiting.seats[0] in bots):
            return ()
        return tuple(seat for seat in self.setup.seats if seat not in bots)

    def play_out(self, level: BotChoice | Mapping[SeatId, BotChoice] | None = None) -> None:
        """Let bots make every move until the game is over: one for all seats, or one for each.

        A seat that is given none has the strongest.
        """
        bots = level if isinstance(level, Mapping) else dict.fromkeys(self.setup.seats, level)
        self.check_seats(bots)
        best = self.game.best_bot
        # Reading a move costs more than making it. A function's has been read already, and the
        # conformance suite sees that a game's own bots and chance make moves that load again.
        while True:
            waiting = self.waiting
            if waiting.chance:
                self.enter(CHANCE, self.roll(), automatic=True)
            elif waiting.seats:
                self._play_as(bots.get(waiting.seats[0]) or best, waiting.seats[0], self.enter)
            else:
                return

    def bot_move(self, seat: SeatId, level: BotChoice) -> Move:
        luck = Whims if isinstance(level, str) else Random
        return bot_of(self.game, level)(self.view(seat), luck(f"{self.seed}/bot/{self.position}"))

    def check_seats(self, named: Iterable[SeatId]) -> None:
        for seat in named:
            if seat not in self.setup.seats:
                seats = ", ".join(self.setup.seats)
                raise Refusal(f"There is no seat called {seat!r:.40}. The seats are {seats}.")

    def _play_as(self, level: BotChoice, seat: SeatId, play: Callable[..., None]) -> None:
        bot = level if isinstance(level, str) else bot_of(self.game, level)
        move = self.bot_move(seat, bot)
        try:
            play(seat, move)
        except Refusal as refusal:
            raise blamed(bot, move, refusal) from refusal.__cause__

    @property
    def can_undo(self) -> bool:
        return self._last_choice() is not None

    @property
    def can_redo(self) -> bool:
        return self.position < len(self.log)

    def may_undo(self, seat: SeatId, *, past_notes: bool = False) -> bool:
        """A seat may take back its own last move, if nobody has learnt anything from it."""
        choice = self._last_choice(seat if past_notes else None)
        if choice is None or seat == FACILITATOR:
            return choice is not None
        return self.log[choice].seat == seat and not self._revealed_since(choice)

    @kept(rewinds=True)
    def undo(self, seat: SeatId = FACILITATOR, *, past_notes: bool = False) -> bool:
        """Take back the last move that a person made. True if that passed a roll or a secret.

        With `past_notes`, others' notes do not count as moves, and are kept.
        """
        choice = self._last_choice(seat if past_notes else None)
        if choice is None:
            raise Refusal("There is nothing to undo.")
        allowed = self.may_undo(seat, past_notes=past_notes)
        require(allowed, "Only the facilitator can undo that now.")
        revealed = self._revealed_since(choice)
        since = self.log[choice + 1 : self.position]
        notes = [entry for entry in since if isinstance(entry.move, Note) and not entry.automatic]
        if notes:
            automatic = [entry for entry in since if entry.automatic]
            self.rewrite(choice, [*notes, self.log[choice], *automatic, *self.log[self.position :]])
        self.position = choice + len(notes)
        return revealed

    @kept(rewinds=True)
    def redo(self) -> None:
        require(self.can_redo, "There is nothing to redo.")
        self.position += 1
        while self.can_redo and self.log[self.position].automatic:
            self.position += 1

    def cut(self, length: int) -> None:
        """Forget every entry past the first `length`."""
        del self.log[length:], self._states[length + 1 :], self._chances[length + 1 :]
        del self._idle[length:], self._progress[length + 1 :]
        self.position = min(self.position, length)
        self.first_new = min(self.first_new, length)

    def __repr__(self) -> str:
        """All of it is public. The seed is not, since it foretells the dice and the deal."""
        game, waiting = self.game, self.waiting
        rules = "".join(f", {name}={value}" for name, value in game.changes_in(self.setup).items())
        if waiting.over:
            winners = " and ".join(game.winners(self.state))
            now = f"Over, won by {winners}" if winners else "Over"
        else:
            now = f"{waiting.step}. Waiting for {', '.join(waiting.seats) or CHANCE}"
        return f"<{game.title}, {len(self.setup.seats)} players{rules}. {now}>"

    def __getstate__(self) -> dict[str, object]:
        """A copy is its owner's alone."""
        return vars(self) | {"keeper": None}

    def _check_ration(self, seat: SeatId) -> None:
        if self.position < IDLE_MOVES:
            return
        own = [self._idle[index] for index in range(self.position) if self.log[index].seat == seat]
        require(
            own.count(True) < IDLE_MOVES + IDLE_MOVES_EARNED * own.count(False),
            "You have made too many changes for now. You can make more once you have played on.",
        )

    def _last_choice(self, seen_by: SeatId | None = None) -> int | None:
        """The last move that a person made, of all or of those that one seat can know of."""
        for index in reversed(range(self.position)):
            entry = self.log[index]
            unseen = seen_by not in (None, entry.seat) and isinstance(entry.move, Note)
            if not entry.automatic and not unseen:
                return index
        return None

    def _revealed_since(self, position: int) -> bool:
        reveals = self.game.reveals
        return any(
            self.log[index].seat == CHANCE
            or (reveals is not None and reveals(self._states[index], self._states[index + 1]))
            for index in range(position, self.position)
        )


AnyMatch = Match[Any, Any, Any]


def new_seed() -> int:
    return secrets.randbits(48)


def check_seat_count(game: AnyGame, count: int) -> None:
    require(type(count) is int, "The number of players is a whole number.")
    least, most = game.seats[0], game.seats[-1]
    pairs = ", in pairs" if game.seats.step == 2 else ""
    require(
        count in game.seats, f"{game.title} takes {least} to {most} players{pairs}, not {count}."
    )


def _check_seat_ids(seats: tuple[SeatId, ...]) -> None:
    usable = {seat for seat in seats if seat.isalnum()} - {CHANCE, FACILITATOR, AUDIENCE}
    require(len(usable) == len(seats), "Each seat needs an id of its own, in letters and digits.")


def _check_turn(waiting: Waiting, seat: SeatId, move: Move) -> None:
    if isinstance(move, Chance):
        require(seat == CHANCE, "Players cannot choose how chance falls.")
        require(waiting.chance, "There is nothing to roll just now.")
        if isinstance(move, Dice) and len(move.faces) != waiting.dice:
            needed = "1 die" if waiting.dice == 1 else f"{waiting.dice} dice"
            raise Refusal(f"This roll is {needed}, not {len(move.faces)}.")
    elif isinstance(move, Call):
        require(seat == FACILITATOR, "Only the facilitator can do that.")
    elif seat not in waiting.seats and seat not in waiting.also:
        require(not waiting.over, "The game is over.")
        require(not waiting.chance, "The dice must be rolled first.")
        raise Refusal(f"It is not your go. The table is at: {waiting.step}.")
