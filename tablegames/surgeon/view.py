"""What one seat may see: all that is on the table, and its own hand."""

from tablegames.engine import Move, SeatId, Value
from tablegames.mechanics.manual import Applied

from .cards import targets
from .finish import BEATS
from .moves import Play, Roll, Throw, Wait
from .state import (
    DIBS,
    JAIL_FREE,
    MISS_A_TURN,
    Hand,
    Operation,
    Race,
    Sign,
    Step,
    Surgeon,
    SurgeonSetup,
    Turn,
)


class SurgeonView(Value):
    seat: SeatId
    hand: Hand
    setup: SurgeonSetup
    step: Step
    surgeons: tuple[Surgeon, ...]
    acting: Surgeon
    """The surgeon whose turn it is, while there is a patient."""
    patient: int | None
    treated: int
    deaths: int
    turns: tuple[Turn, ...]
    last: Operation | None
    tied: tuple[SeatId, ...]
    shown: tuple[Sign, ...]
    winner: SeatId

    @property
    def patients_left(self) -> int:
        """Counting the one on the table."""
        return self.setup.patients - self.treated

    @property
    def best_roll(self) -> int:
        """The highest total on this patient so far, or 0."""
        best = 0
        for turn in self.turns:
            if turn.total > best:
                best = turn.total
        return best

    @property
    def yet_to_roll(self) -> tuple[Surgeon, ...]:
        """Those still to act on this patient who are free to roll, in turn order."""
        if self.patient is None:
            return ()
        count = len(self.surgeons)
        later = (self.surgeons[(self.treated + n) % count] for n in range(len(self.turns), count))
        return tuple(surgeon for surgeon in later if not surgeon.jail and not surgeon.missed_turns)


def view(race: Race, seat: SeatId) -> SurgeonView:
    seats = race.setup.seats
    return SurgeonView(
        seat,
        race.hands[seats.index(seat)] if race.hands and seat in seats else (),
        race.setup,
        race.step,
        race.surgeons,
        race.surgeons[race.acting],
        race.queue[race.treated] if race.treated < len(race.queue) else None,
        race.treated,
        race.deaths,
        race.turns,
        race.last,
        race.tied,
        race.shown,
        race.winner,
    )


def legal_moves(view: SurgeonView) -> list[Move]:
    """An awaited seat's choices, with rolling or waiting first. Manual changes are left out."""
    if view.step is Step.SHOWDOWN:
        return [Throw(sign) for sign in BEATS]
    if view.step is Step.MANUAL:
        return [Applied()]
    if view.acting.jail:
        return [Wait(), *(Play(card) for card in (JAIL_FREE, DIBS) if card in view.hand)]
    choices: list[Move] = [Roll()]
    for card in dict.fromkeys(view.hand):
        if card == MISS_A_TURN:
            choices += [Play(card, target) for target in targets(view.surgeons, view.seat)]
        elif card != JAIL_FREE:
            choices.append(Play(card))
    return choices
