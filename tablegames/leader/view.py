"""What each seat may see (L16, L19).

The facilitator's page may be on a shared screen, so it sees what the audience does.
"""

from tablegames.engine import SeatId, Value

from .body import Body, Side, empty_body
from .guesses import Score, score
from .house import Numbers
from .orders import Hand, hand_of
from .rule_language import Rules
from .state import Crisis, Leader, Mode, Orders, Turn
from .verdict import Verdict, verdict


class Chart(Value):
    """One leader, as everyone sees him (L1)."""

    number: int
    """From 1."""
    virus: SeatId
    doctor: SeatId
    reports: tuple[Body, ...]
    """The status table after each turn so far. `commentary.commentary` talks about them."""
    verdict: Verdict | None = None
    turns: tuple[Turn, ...] = ()
    """Both sides' orders as played, once the game is over."""

    def seat(self, side: Side) -> SeatId:
        return self.virus if side == "virus" else self.doctor

    @property
    def body(self) -> Body:
        return self.reports[-1] if self.reports else empty_body()


class Own(Value):
    """A player's secrets."""

    leader: int
    """An index into `LeaderView.leaders`."""
    side: Side
    hand: Hand | None
    """None once the game is over."""
    sent: Orders | None
    played: tuple[Orders, ...]
    guess: Rules
    missed: tuple[int, ...]
    """The turns, from 1, on which this side sent nothing and was placed at random (L9)."""


class LeaderView(Value):
    seat: SeatId
    mode: Mode
    house: Numbers
    turn: int
    over: bool
    leaders: tuple[Chart, ...]
    sent: tuple[SeatId, ...]
    """Who has sent orders this turn."""
    awaited: tuple[SeatId, ...]
    rules: Rules | None
    """None while they are a mystery."""
    own: Own | None
    """None for the facilitator and the audience."""
    scores: dict[SeatId, Score]
    """For each seat that guessed, once the game is over."""


def view(crisis: Crisis, seat: SeatId) -> LeaderView:
    over, seats = crisis.over, crisis.setup.seats
    return LeaderView(
        seat=seat,
        mode=crisis.setup.mode,
        house=crisis.house,
        turn=crisis.turn,
        over=over,
        leaders=tuple(_chart(n, leader, over) for n, leader in enumerate(crisis.leaders, 1)),
        sent=crisis.sent,
        awaited=() if over else crisis.awaited,
        rules=crisis.rules if over or crisis.setup.mode == "open" else None,
        own=_own(crisis, seat) if seat in seats else None,
        scores=scores(crisis) if over else {},
    )


def scores(crisis: Crisis) -> dict[SeatId, Score]:
    return {
        seat: score(guess, crisis.rules)
        for seat in crisis.setup.seats
        if crisis.rules and (guess := crisis.guesses.get(seat)) and guess.lines
    }


def _chart(number: int, leader: Leader, over: bool) -> Chart:
    reports = tuple(turn.body for turn in leader.turns)
    if over:
        return Chart(
            number, leader.virus, leader.doctor, reports, verdict(leader.body), leader.turns
        )
    return Chart(number, leader.virus, leader.doctor, reports)


def _own(crisis: Crisis, seat: SeatId) -> Own:
    index, side = crisis.place_of(seat)
    leader = crisis.leaders[index]
    return Own(
        leader=index,
        side=side,
        hand=None if crisis.over else hand_of(leader, side, crisis.house),
        sent=crisis.orders.get(seat),
        played=tuple(turn.orders(side) for turn in leader.turns),
        guess=crisis.guesses.get(seat, _NO_GUESS),
        missed=tuple(n for n, turn in enumerate(leader.turns, 1) if side in turn.missed),
    )


_NO_GUESS = Rules()
