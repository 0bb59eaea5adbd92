"""A race from end to end: who is awaited, and which clause governs each move.

The clauses are in `deck` (S1), `operation` (S2 to S5), `cards` (S5 to S9) and `finish` (S10).
"""

from functools import lru_cache
from random import Random

from msgspec.structs import replace

from tablegames.engine import Chance, Dice, Move, SeatId, Waiting, require
from tablegames.mechanics.manual import Adjust, Applied
from tablegames.mechanics.timetable import Timetable, When

from . import cards, deck, finish, moves
from .operation import carry_on, discharge, operate, passed, take_turn
from .state import DIE, Race, Result, Step, Surgeon, SurgeonSetup, Turn

_FACES = tuple(Dice((face,)) for face in range(1, 7))
_TIMETABLE = Timetable(
    When(moves.Deal, {Step.DEAL}),
    When((moves.Roll, moves.Play, moves.Wait), {Step.TURN}),
    When(Dice, {Step.DIE}),
    When((Adjust, Applied), {Step.MANUAL}),
    When(moves.Draw, {Step.COIN, Step.LOTS}),
    When(moves.Throw, {Step.SHOWDOWN}),
    meanwhile=dict.fromkeys(Step, "That is not what chance decides just now.")
    | {
        Step.TURN: "A turn is one roll or one card, or a wait in jail (S2).",
        Step.MANUAL: "Finish carrying out the card first (S1).",
        Step.SHOWDOWN: "All that is left is rock, paper or scissors (S10).",
    },
)


def start(setup: SurgeonSetup) -> Race:
    deck.deck_of(setup)  # Refuses a deck that cannot be made, before anybody sits down.
    return Race(setup, tuple(map(Surgeon, setup.seats)))


def waiting_for(race: Race) -> Waiting:
    step, setup = race.step, race.setup
    if race.treated < setup.patients:
        return _waiting_over(race.treated + 1, setup.patients, step, setup.seats[race.acting])
    if step is Step.SHOWDOWN:
        return Waiting("Tie-break", finish.yet_to_throw(race), together=f"throw {race.showdowns}")
    return Waiting("Tie-break", chance=True) if step is Step.LOTS else Waiting("Race over")


@lru_cache(maxsize=8192)  # Every race of a playtest waits in the same few hundred ways.
def _waiting_over(patient: int, patients: int, step: Step, acting: SeatId) -> Waiting:
    where = f"Patient {patient} of {patients}"
    if step is Step.TURN or step is Step.MANUAL:
        return Waiting(where, (acting,))
    if step is Step.DIE:
        return Waiting(where, chance=True, dice=1, roller=acting)
    return Waiting(where, chance=True)


def chance(race: Race, rng: Random) -> Chance:
    if race.step is DIE:
        return rng.choice(_FACES)
    if race.step is Step.DEAL:
        return deck.shuffle(race.setup, rng)
    return moves.Draw(rng.choice(race.tied))


def apply(race: Race, seat: SeatId, move: Move) -> Race:
    _TIMETABLE.check(move, race.step)
    surgeon = race.surgeons[race.acting]
    if type(move) is Dice:  # Five moves in six are these two, and `match` is slow.
        return carry_on(operate(race, move.faces[0]))
    if type(move) is moves.Roll:
        require(not surgeon.jail, "A prisoner cannot roll.", "S5")
        return replace(race, step=DIE)
    match move:
        case moves.Play():
            return cards.play(race, move)
        case moves.Wait():
            require(surgeon.jail, "Only a prisoner waits. Roll, or play a card.", "S2")
            return carry_on(take_turn(race, race.acting, Turn(seat, "waited"), passed(surgeon)))
        case moves.Draw() if race.step is Step.COIN:
            require(move.winner in race.tied, "The coin is only for those who tied.", "S4")
            return carry_on(discharge(race, cured_by=move.winner))
        case moves.Draw():
            require(move.winner in race.tied, "The draw is only for those who tied.", "S10")
            return finish.won_by(race, move.winner)
        case moves.Deal():
            return carry_on(deck.deal(race, move))
        case moves.Throw():
            return finish.throw(race, seat, move.sign)
        case Adjust():
            return cards.adjust(race, move)
    assert isinstance(move, Applied)
    return carry_on(race)


def result(race: Race) -> Result:
    return Result(
        race.winner,
        {surgeon.seat: surgeon.cures for surgeon in race.surgeons},
        {surgeon.seat: surgeon.sentences for surgeon in race.surgeons},
        race.deaths,
        race.tied,
    )


def winners(race: Race) -> tuple[SeatId, ...]:
    return (race.winner,)


def reveals(before: Race, after: Race) -> bool:
    """A card has left a hand, or two signs have been shown."""
    return before.hands != after.hands or before.showdowns != after.showdowns
