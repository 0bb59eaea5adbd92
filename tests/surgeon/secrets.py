"""The secrets of Surgeon Races, for the conformance suite."""

from msgspec.structs import replace

from tablegames.surgeon.finish import BEATS
from tablegames.surgeon.state import DIBS, DRUGS, JAIL_FREE, MISS_A_TURN


def other_secrets(race, rng):
    for place, hand in enumerate(race.hands):
        other = tuple(rng.choices((DIBS, DRUGS, JAIL_FREE, MISS_A_TURN), k=len(hand)))
        hands = (*race.hands[:place], other, *race.hands[place + 1 :])
        yield {race.setup.seats[place]}, replace(race, hands=hands)
    for seat, sign in race.sealed:
        yield {seat}, replace(race, sealed=((seat, BEATS[sign]),))
    seen, to_come = race.queue[: race.treated + 1], race.queue[race.treated + 1 :]
    yield set(), replace(race, queue=seen + to_come[::-1])
