"""One patient: whose turn it is (S1, S2), the die, and the cure or the death (S3, S4)."""

from msgspec.structs import replace

from tablegames.engine import SeatId

from .finish import finish
from .state import DIE, TURN, Operation, Race, Step, Surgeon, Turn


def carry_on(race: Race) -> Race:
    """S1, S2: one turn each, and the first seat moves on by one with each patient.

    Every turn that holds no choice is passed, judging only by what the whole table knows.
    """
    count = len(race.surgeons)
    while race.treated < race.setup.patients:
        taken = len(race.turns)
        if taken == count:
            race = _judge(race)
            if race.tied:
                return race
            continue
        place = (race.treated + taken) % count
        surgeon = race.surgeons[place]
        if surgeon.missed_turns:
            race = take_turn(race, place, Turn(surgeon.seat, "missed"), passed(surgeon))
        elif surgeon.cards:
            return replace(race, step=TURN, acting=place)
        elif surgeon.jail:
            race = take_turn(race, place, Turn(surgeon.seat, "waited"), passed(surgeon))
        else:
            # With no cards left anywhere, dice that rolled themselves would end the race at once.
            unasked = any(other.cards for other in race.surgeons)
            return replace(race, step=DIE if unasked else TURN, acting=place)
    return finish(race)


def passed(surgeon: Surgeon) -> Surgeon:
    """After any turn: a missed turn is served (S7), and a bonus is used or lost (S8)."""
    if not surgeon.missed_turns and not surgeon.bonus:
        return surgeon
    return replace(surgeon, missed_turns=max(surgeon.missed_turns - 1, 0), bonus=0)


def take_turn(race: Race, place: int, turn: Turn, after: Surgeon) -> Race:
    surgeons = race.surgeons if after is race.surgeons[place] else race.with_surgeon(place, after)
    return replace(race, surgeons=surgeons, turns=(*race.turns, turn))


def operate(race: Race, face: int) -> Race:
    """S2: one die. S8: with a bonus, the total counts everywhere."""
    surgeon = race.surgeons[race.acting]
    turn = Turn(surgeon.seat, "rolled", face, face + surgeon.bonus)
    return take_turn(race, race.acting, turn, passed(surgeon))


def _judge(race: Race) -> Race:
    """S3: with no roll high enough, the lowest go to jail. S4: otherwise the highest cures."""
    totals = [turn.total for turn in race.turns if turn.total]
    if not totals:
        return discharge(race)
    best = max(totals)
    if best < race.setup.cures_at:
        return discharge(race, jailed=_rolled(race, min(totals)) if race.setup.sentence else ())
    highest = _rolled(race, best)
    if len(highest) > 1:
        return replace(race, step=Step.COIN, tied=highest)
    return discharge(race, cured_by=highest[0])


def _rolled(race: Race, total: int) -> tuple[SeatId, ...]:
    return tuple([turn.seat for turn in race.turns if turn.total == total])


def discharge(race: Race, cured_by: SeatId = "", jailed: tuple[SeatId, ...] = ()) -> Race:
    """The patient leaves, cured or dead. S5: sentences run, and new ones begin."""
    surgeons = []
    for surgeon in race.surgeons:
        if surgeon.seat in jailed:
            surgeon = replace(
                surgeon, jail=race.setup.sentence, missed_turns=0, sentences=surgeon.sentences + 1
            )
        elif surgeon.jail:
            surgeon = replace(surgeon, jail=surgeon.jail - 1)
        if surgeon.seat == cured_by:
            surgeon = replace(surgeon, cures=surgeon.cures + 1)
        surgeons.append(surgeon)
    return replace(
        race,
        surgeons=tuple(surgeons),
        treated=race.treated + 1,
        deaths=race.deaths + (not cured_by),
        turns=(),
        tied=(),
        last=Operation(race.queue[race.treated], race.turns, cured_by, jailed, race.tied),
    )
