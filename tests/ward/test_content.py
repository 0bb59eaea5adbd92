"""The prompts, the sample case, and the bots that write with the prompts."""

import pytest

from tablegames.engine import Match, seat_ids
from tablegames.engine.values import MAX_WORDS
from tablegames.storage.saves import read_save
from tablegames.ward import GAME, WardSetup
from tablegames.ward.content import sample_case
from tablegames.ward.settings import shipped
from tests.ward.cases import with_words

prompts = shipped().ideas
KINDS = ("ordinary_patient", "extraordinary_patient")
TOPICS = [f"{topic}.{kind}" for topic in ("patients", "symptoms") for kind in KINDS]


def played(level, seed):
    match = Match(GAME, WardSetup(seat_ids(5)), seed)
    match.settle(dict.fromkeys(match.setup.seats, level))
    return match


@pytest.mark.parametrize("topic", [*TOPICS, "causes", "treatments", "issues"])
def test_there_are_thirty_different_prompts_that_fit_a_field(topic):
    assert len(set(prompts(topic))) == len(prompts(topic)) >= 30
    assert max(map(len, prompts(topic))) <= MAX_WORDS


def test_the_sample_case_shows_every_kind_of_answer_and_outcome():
    match = read_save(sample_case(), {"ward": GAME}).match
    seen = match.view()
    assert match.over
    assert {go.stance for act in seen.acts for go in act.goes} == {
        "opened",
        "agreed",
        "won",
        "lost",
    }
    assert len({ending.outcome for ending in seen.endings}) == 5


@pytest.mark.parametrize("level", GAME.bots)
def test_a_bots_case_is_written_throughout_and_repeats_no_cause(level):
    seen = played(level, seed=3).view()
    causes = [go.cause for act in seen.acts for go in act.goes if go.stance != "agreed"]
    assert len(set(causes)) == len(causes)
    assert all([*causes, seen.character, seen.fate_words])
    assert all(player.issue and player.ending.words for player in seen.players)


def test_devoted_doctors_cure_more_patients_than_random_ones():
    cured = {
        level: sum(played(level, seed).view().fate == "recovery" for seed in range(20))
        for level in GAME.bots
    }
    assert cured["devoted"] > cured["random"] + 5


@pytest.mark.parametrize("seed", range(5))
def test_a_case_goes_the_same_way_with_nothing_written(seed):
    written = played("random", seed)
    silent = with_words(written, "")
    assert GAME.result(silent.state) == GAME.result(written.state)
