"""What a playtest counts in a race."""

from tablegames.engine import Measure, SeatId

from .state import Race


def scores(race: Race) -> dict[SeatId, int]:
    return {surgeon.seat: surgeon.cures for surgeon in race.surgeons}


def _deaths(race: Race) -> float:
    return race.deaths / race.setup.patients


def _sentences(race: Race) -> int:
    return sum(surgeon.sentences for surgeon in race.surgeons)


def _winning_margin(race: Race) -> int:
    *_, second, first = sorted(scores(race).values())
    return first - second


def _cards_played(race: Race) -> float:
    return race.setup.cards - sum(surgeon.cards for surgeon in race.surgeons) / len(race.surgeons)


MEASURES: tuple[Measure[Race], ...] = (
    Measure("deaths", "Patients who die", _deaths, share=True),
    Measure("sentences", "Trips to jail", _sentences),
    Measure("winning_margin", "The winner's lead, in cures", _winning_margin),
    Measure("cards_played", "Cards that each player uses", _cards_played),
)

ENDINGS: tuple[Measure[Race], ...] = (
    Measure("won_outright", "Won outright", lambda race: not race.tied, share=True),
    Measure("tie_break", "Won on a tie-break", lambda race: bool(race.tied), share=True),
)
