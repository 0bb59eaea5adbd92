"""S10: most cures wins, and a tie goes to rock-paper-scissors, a coin or lots."""

from msgspec.structs import replace

from tablegames.engine import SeatId

from .state import Race, Sign, Step

BEATS: dict[Sign, Sign] = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def finish(race: Race) -> Race:
    most = max(surgeon.cures for surgeon in race.surgeons)
    leaders = tuple(surgeon.seat for surgeon in race.surgeons if surgeon.cures == most)
    if len(leaders) == 1:
        return won_by(race, leaders[0])
    showdown = len(leaders) == 2 and race.setup.tie_break == "rock_paper_scissors"
    return replace(race, step=Step.SHOWDOWN if showdown else Step.LOTS, tied=leaders)


def won_by(race: Race, winner: SeatId) -> Race:
    return replace(race, step=Step.OVER, winner=winner)


def yet_to_throw(race: Race) -> tuple[SeatId, ...]:
    thrown = dict(race.sealed)
    return tuple(seat for seat in race.tied if seat not in thrown)


def throw(race: Race, seat: SeatId, sign: Sign) -> Race:
    """The first sign stays sealed until the second is in. A draw is played again."""
    if not race.sealed:
        return replace(race, sealed=((seat, sign),))
    signs = {**dict(race.sealed), seat: sign}
    first, second = (signs[player] for player in race.tied)
    race = replace(race, sealed=(), shown=(first, second), showdowns=race.showdowns + 1)
    if first == second:
        return race
    return won_by(race, race.tied[0 if BEATS[first] == second else 1])
