import json
from pathlib import Path

import pytest

from tablegames import compare
from tablegames.games import GAMES
from tablegames.storage.house_sets import HouseSet, write_house_set
from tablegames.storage.saves import read_save
from tablegames_widgets.cli import main

SURGEON = GAMES["surgeon"]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(line.split()), *capsys.readouterr())


@pytest.mark.parametrize("game", GAMES)
def test_rules_lists_each_house_rule(run, game):
    listed = json.loads(run(f"rules {game} --json")[1])
    assert list(listed) == list(GAMES[game].house_rules)
    assert all(it["low"] <= it["default"] <= it["high"] and it["clause"] for it in listed.values())
    assert [line.split()[0] for line in run(f"rules {game}")[1].splitlines()[1:]] == list(listed)


def test_a_save_keeps_the_rules_of_a_file_and_those_given_on_top(run):
    harsh = HouseSet.of(SURGEON, "Harsh", {"cures_at": 6, "sentence": 5})
    Path("harsh.txt").write_bytes(write_house_set(harsh, SURGEON))
    rules = "--rule Cures-At=5 --rules harsh.txt --rule patients=3"
    _, played, _ = run(f"play surgeon {rules} --save game.json --json")
    setup = read_save(Path("game.json").read_bytes(), GAMES).match.setup
    assert (setup.cures_at, setup.sentence, setup.patients) == (5, 5, 3)
    assert json.loads(played)["rules"] == {"cures_at": 5, "sentence": 5, "patients": 3}
    assert run("replay game.json --json")[1] == played


def test_compare_prints_what_python_returns(run):
    line = "compare surgeon --players 3 --rule cures_at=6 --games 20 --seed 9"
    result = compare("surgeon", {"cures_at": 6}, players=3, games=20, seed=9)
    facts = json.loads(run(f"{line} --json")[1])
    for when, side in (("before", result.before), ("after", result.after)):
        assert {name: each[when] for name, each in facts["measures"].items()} == {
            name: {"value": m.value, "low": m.low, "high": m.high}
            for name, m in side.measures.items()
        }
    assert "deaths" in facts["findings"]
    (deaths,) = (row for row in run(line)[1].splitlines() if row.startswith("Patients who die"))
    assert deaths.endswith("goes up")


def test_an_interval_that_one_game_cannot_bound_is_still_json(run):
    _, printed, _ = run("compare ward --games 1 --json")
    assert (
        json.loads(printed, parse_constant=pytest.fail)["measures"]["moves"]["after"]["high"]
        is None
    )


@pytest.mark.parametrize("command", ["play", "compare"])
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--rule cures_at", "NAME=VALUE"),
        ("--rule cures_at=9", "from 2 to 6"),
        ("--rule cures_at=five", "a whole number"),
        ("--rule cure=5", "It has patients"),
        ("--rule cures_at=5 --rule cures_at=6", "two values"),
        ("--rules absent.txt", "absent.txt"),
        ("--players 9", "2 to 8 players"),
    ],
)
def test_a_refusal_names_its_cause(run, command, flags, words):
    status, printed, complaint = run(f"{command} surgeon {flags}")
    assert (status, printed) == (2, "")
    assert words in complaint
