"""The chance cards (S5 to S9), and the manual moves that apply a table's own (S1)."""

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require
from tablegames.mechanics.manual import Adjust

from .moves import Play
from .operation import carry_on, discharge, passed, take_turn
from .state import DIBS, DRUGS, JAIL_FREE, MISS_A_TURN, Race, Step, Surgeon, Turn

COUNTERS = {"cures": 999, "jail": 20, "missed_turns": 999, "bonus": 6}
"""What a manual move can change, and how high each goes."""


def targets(surgeons: tuple[Surgeon, ...], player: SeatId) -> list[SeatId]:
    """S7: who can be made to miss a turn."""
    return [other.seat for other in surgeons if other.seat != player and not other.jail]


def play(race: Race, move: Play) -> Race:
    """S2: a card is the whole turn. S6: one frees its player. S8: one boosts their next turn."""
    _check(race, move)
    place, card = race.acting, move.card
    surgeon, hands = race.surgeons[place], list(race.hands)
    index = hands[place].index(card)
    hands[place] = hands[place][:index] + hands[place][index + 1 :]
    after = replace(
        surgeon,
        cards=surgeon.cards - 1,
        jail=0 if card == JAIL_FREE else surgeon.jail,
        bonus=race.setup.drug_bonus if card == DRUGS else 0,
    )
    turn = Turn(surgeon.seat, "played", card=card, target=move.target)
    race = take_turn(replace(race, hands=tuple(hands)), place, turn, after)
    if card == MISS_A_TURN:
        race = _miss_a_turn(race, move.target)
    elif card == DIBS:
        race = _dibs(race, surgeon.seat)
    elif card not in (JAIL_FREE, DRUGS):
        return replace(race, step=Step.MANUAL)
    return carry_on(race)


def _check(race: Race, move: Play) -> None:
    surgeon = race.surgeons[race.acting]
    require(move.card in race.hands[race.acting], "You do not hold that card.", "S2")
    if surgeon.jail:
        allowed = move.card in (JAIL_FREE, DIBS)
        require(allowed, "A prisoner can play only Get Out Of Jail Free or Dibs.", "S5")
    else:
        require(move.card != JAIL_FREE, "You are not in jail.", "S6")
    if move.card == MISS_A_TURN:
        allowed = move.target in targets(race.surgeons, surgeon.seat)
        require(allowed, "Choose an opponent who is not in jail.", "S7")
    else:
        require(not move.target, "Only Miss A Turn is played on an opponent.", "S7")


def _miss_a_turn(race: Race, target: SeatId) -> Race:
    """S7: the target loses their next turn, and several cards queue up."""
    place = race.setup.seats.index(target)
    victim = race.surgeons[place]
    victim = replace(victim, missed_turns=victim.missed_turns + race.setup.turns_missed)
    return replace(race, surgeons=race.with_surgeon(place, victim))


def _dibs(race: Race, player: SeatId) -> Race:
    """S9: the patient is won at once, and for those yet to act the turn counts as passed."""
    acted = {turn.seat for turn in race.turns}
    surgeons = tuple(other if other.seat in acted else passed(other) for other in race.surgeons)
    return discharge(replace(race, surgeons=surgeons), cured_by=player)


def adjust(race: Race, move: Adjust) -> Race:
    """S1: a table carries out its own card by changing the counters."""
    require(move.whose in race.setup.seats, "There is no such player at this table.")
    if move.counter not in COUNTERS:
        raise Refusal("A card can change only cures, jail, missed turns or the bonus.")
    place, most = race.setup.seats.index(move.whose), COUNTERS[move.counter]
    before = race.surgeons[place]
    value = getattr(before, move.counter) + move.change
    label = move.counter.replace("_", " ").capitalize()
    require(0 <= value <= most, f"{label} can only be from 0 to {most}.")
    after = replace(before, **{move.counter: value})
    if after.jail and not before.jail:
        after = replace(after, missed_turns=0, sentences=after.sentences + 1)
    require(not (after.jail and after.missed_turns), "A prisoner has no turn to miss.", "S7")
    return replace(race, surgeons=race.with_surgeon(place, after))
