"""A symptom named in a challenge is the patient's, and stored games' numbers keep their meaning."""

from pathlib import Path

import pytest

from tablegames.storage.saves import read_save
from tablegames.ward import GAME, moves
from tests.ward.cases import ANA, BEN, CAL, PATIENT, Script

FORMATS = Path(__file__).parents[1] / "formats"


def chart(match):
    """What is written, in the story's order, and whether it has cleared up."""
    symptoms = sorted(match.view().symptoms, key=lambda symptom: symptom.noticed)
    return [(symptom.words, symptom.cleared) for symptom in symptoms if symptom.words]


@pytest.mark.parametrize("face", [1, 6])
def test_w6_the_patient_has_the_symptom_whoever_wins(face):
    case = Script().opens(ANA, 3).disagrees(BEN, face, symptom="Antlers")
    assert chart(case) == [("Hiccups", False), ("Antlers", False)]


def test_w6_a_symptom_that_the_patient_has_is_not_listed_twice():
    case = Script().opens(ANA, 3).disagrees(BEN, 1, symptom="hiccups ")
    assert chart(case) == [("Hiccups", False)]


@pytest.mark.parametrize("words", ["Hiccups", "Antlers", "Spots"])
def test_w15_any_symptom_is_cleared_by_its_place_in_the_view(words):
    case = Script().opens(ANA, 6).disagrees(BEN, 1, symptom="Antlers")
    case.play(ANA, moves.Scorn())
    case.agrees(CAL, 5, "Spots").treats().takes(ANA, 6, give=True)
    listed = [symptom.words for symptom in case.seen.symptoms]
    case.play(PATIENT, moves.ClearSymptom(listed.index(words)))
    assert chart(case) == [(each, each == words) for each in ("Hiccups", "Antlers", "Spots")]


@pytest.mark.parametrize(
    ("sample", "cleared"), [("save-v1-ward-symptoms", "Spots"), ("save-v2-ward", "Antlers")]
)
def test_a_save_crosses_off_the_symptom_that_it_always_did(sample, cleared):
    match = read_save((FORMATS / f"{sample}.json").read_bytes(), {"ward": GAME}).match
    assert chart(match) == [(each, each == cleared) for each in ("Hiccups", "Antlers", "Spots")]
