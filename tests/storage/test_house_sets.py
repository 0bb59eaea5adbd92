"""A named set of house rules, in a file and in the store."""

from pathlib import Path

import pytest

from tablegames.engine import Refusal
from tablegames.games import GAMES
from tablegames.storage.house_sets import (
    HEADINGS,
    HouseSet,
    load_house_set,
    read_house_set,
    write_house_set,
)
from tablegames.storage.kept_house_sets import HouseSets
from tablegames.surgeon import GAME
from tablegames_widgets import site
from tests.house_rules import nudged

FORMATS = Path(__file__).parents[1] / "formats"
SAMPLE = FORMATS / "house-rules-v1.txt"
TEXT = SAMPLE.read_text(encoding="utf-8")
HARSH = HouseSet("surgeon", "Zoë’s harsh hospital", {"patients": 12, "cures_at": 5, "sentence": 0})


def test_a_version_1_file_opens():
    assert load_house_set(SAMPLE, GAME) == HARSH


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_rule_and_an_awkward_name_survive_a_file(game):
    rules = {name: nudged(rule) for name, rule in game.house_rules.items()}
    assert rules.keys().isdisjoint(HEADINGS)
    chosen = HouseSet.of(game, '9B: "set" #2, = best;', rules)
    assert read_house_set(write_house_set(chosen, game), game) == chosen
    assert chosen.rules == rules


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        f"Year 9 rules\n\n{TEXT}".encode("utf-8-sig"),
        TEXT.replace(" = ", "\t").encode(),
        TEXT.replace(" = ", ":").replace("surgeon", "Surgeon Races"),
        TEXT.replace("cures_at = 5", " Cures at=“5”  # We voted."),
        TEXT.replace("cures_at = 5", "Roll that cures,5,,"),
        TEXT.replace('"', ""),
    ],
    ids=range(7),
)
def test_a_file_reads_the_same_as_people_save_and_type_it(data):
    assert read_house_set(data, GAME) == HARSH


def test_the_rules_alone_will_do_and_take_the_files_name():
    read = read_house_set(b"cures_at = 5\nsentence = 3", GAME, "Year 9.txt")
    assert read == HouseSet("surgeon", "Year 9", {"cures_at": 5})


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("game = ward\nacts = 2", "are for “ward”, and this game is Surgeon Races"),
        ("\ncure = 5", "Line 2: Surgeon Races has no house rule “cure”. It has patients"),
        ("cures_at = 7", "Line 1: “Roll that cures” can be from 2 to 6, not 7"),
        ("cures_at = 4,5", "Line 1: .*a whole number is needed"),
        ("cures_at = 4\nCures at = 5", "Line 2: “cures_at” is on line 1 already"),
        ("cures_at 5\nsentence = 1", "Line 1: A line is a rule's name, then ="),
        ("cures_at five\nsentence = 1", "Line 1: A line is a rule's name, then ="),
        ("version = 2\nrules = [1]", "from a newer tablegames"),
        ("# Nothing yet", "no house rules in that file"),
        ((FORMATS / "lesson-1.toml").read_text(encoding="utf-8"), "not a set of house rules"),
        ((FORMATS / "save-v1-surgeon.json").read_text(encoding="utf-8"), "not a set of house"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_used_says_why(text, why):
    with pytest.raises(Refusal, match=why):
        read_house_set(text.encode(), GAME)


def test_a_game_has_one_set_of_each_name_and_the_store_a_limit(monkeypatch):
    monkeypatch.setattr(HouseSets, "most", 2)
    sets, ward = HouseSets(site.store()), GAMES["ward"]
    sets.keep(HouseSet.of(GAME, "Harsh", {"cures_at": 5}))
    sets.keep(HouseSet.of(ward, "Harsh", {"acts": 2}))
    sets.keep(HouseSet.of(GAME, " HARSH", {"cures_at": 6}))
    assert sets.of(GAME) == [HouseSet("surgeon", "HARSH", {"cures_at": 6})]
    with pytest.raises(Refusal, match="room for 2"):
        sets.keep(HARSH)
    sets.forget(GAME, "harsh")
    assert (sets.of(GAME), len(sets.of(ward))) == ([], 1)
