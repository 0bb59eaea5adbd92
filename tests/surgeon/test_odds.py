"""The odds, against the reference values and against playing out every roll."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from tablegames.engine import AUDIENCE, CHANCE, Dice, Match, seat_ids
from tablegames.surgeon import GAME, Odds, SurgeonSetup, patient_odds, table_odds
from tablegames.surgeon.moves import Draw, Roll, Wait

REFERENCE = json.loads((Path(__file__).parents[1] / "reference/dice-odds.json").read_text())


@pytest.mark.parametrize("case", REFERENCE["surgeon_one_patient"]["cases"])
def test_s3_s4_s8_the_odds_are_the_reference_values(case):
    cures, jailed = (tuple(map(Fraction, case[key])) for key in ("cures", "jailed"))
    assert patient_odds(case["bonuses"]) == Odds(Fraction(case["dies"]), cures, jailed)


def test_s3_a_patient_with_no_roller_dies():
    assert patient_odds([]) == Odds(Fraction(1), (), ())


def endings(race, number, weight=Fraction(1)):
    """Every way that the rules can finish this patient, if all who can roll do."""
    if race.treated > number:
        yield race.last, weight
        return
    if race.step == "turn":
        surgeon = race.surgeons[race.acting]
        seat, moves = surgeon.seat, [Wait() if surgeon.jail else Roll()]
    elif race.step == "die":
        seat, moves = CHANCE, [Dice((face,)) for face in range(1, 7)]
    else:
        seat, moves = CHANCE, [Draw(seat) for seat in race.tied]
    for move in moves:
        yield from endings(GAME.apply(race, seat, move), number, weight / len(moves))


@pytest.mark.parametrize(
    "rules", [{}, {"cures_at": 6, "drug_bonus": 3}, {"cures_at": 5, "sentence": 0}]
)
def test_the_odds_at_every_point_of_a_race_match_brute_force(rules):
    match = Match(GAME, SurgeonSetup(seat_ids(3), **rules), seed=2)
    match.play_out("random")
    met = set()
    for position in range(1, len(match.log)):
        match.position = position
        race = match.state
        if race.treated == race.setup.patients:
            break
        cures, jailed = Counter(), Counter()
        for operation, weight in endings(race, race.treated):
            cures[operation.cured_by] += weight
            jailed.update(dict.fromkeys(operation.jailed, weight))
        seats, odds = table_odds(match.view(AUDIENCE))
        assert Counter(dict(zip(("", *seats), (odds.dies, *odds.cures), strict=True))) == cures
        assert Counter(dict(zip(seats, odds.jailed, strict=True))) == jailed
        met |= {
            k for k in ("jail", "bonus", "missed_turns") for s in race.surgeons if getattr(s, k)
        }
    assert met == {"bonus", "missed_turns"} | ({"jail"} if match.setup.sentence else set())
