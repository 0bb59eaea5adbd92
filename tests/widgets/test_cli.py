import json
from pathlib import Path

import pytest

from tablegames.games import GAMES
from tablegames_widgets.cli import main

REFERENCE = Path(__file__).parents[1] / "reference"
DUEL = json.loads((REFERENCE / "interactions.json").read_text())["cases"][0]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("duel.txt").write_text("\n".join(DUEL["rules"]))
    Path("typo.txt").write_text("\nred + blak -> destroy red 5%")

    def run(line):
        status = main(line.split())
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("game", GAMES)
def test_what_bots_played_replays_to_the_same_result(run, game):
    _, played, _ = run(f"play {game} --players 4 --seed 7 --save game.json --json")
    status, replayed, _ = run("replay game.json --json")
    facts = json.loads(replayed)
    assert (status, facts["game"], facts["over"], facts["seed"]) == (0, game, True, 7)
    assert facts["moves"] == len(json.loads(Path("game.json").read_bytes())["moves"])
    assert facts["result"]
    assert replayed == played


def test_an_unfinished_game_keeps_its_seed_and_has_no_result(run):
    run("play ward --seed 7 --save game.json")
    save = json.loads(Path("game.json").read_bytes())
    Path("game.json").write_text(json.dumps(save | {"moves": save["moves"][:3]}))
    facts = json.loads(run("replay game.json --json")[1])
    assert (facts["over"], facts["moves"], facts["seed"], facts["result"]) == (False, 3, None, None)


def test_interact_agrees_with_the_exact_duel(run):
    line = "interact --rules duel.txt --cells black=12,red=9 --runs 40000 --seed 1"
    facts = json.loads(run(f"{line} --json")[1])
    assert facts["mean"] == pytest.approx(DUEL["mean"], abs=0.05)
    assert facts["sd"] == pytest.approx(DUEL["sd"], abs=0.05)
    assert facts["virus_majority"] == pytest.approx(DUEL["virus_majority"], abs=0.01)
    assert "virus majority: 0.49" in run(line)[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play chess", "chess"),
        ("play ward --players 2", "3 to 8 players"),
        ("play ward --players 99999999999999", "3 to 8 players"),
        ("play ward --seed soon", "soon"),
        ("play ward --save nowhere/game.json", "nowhere"),
        ("replay missing.json", "missing.json"),
        ("replay duel.txt", "not a tablegames save"),
        ("interact --rules typo.txt --cells red=5", "ine 2"),
        ("interact --rules duel.txt --cells pink=5", "pink"),
        ("interact --rules duel.txt --cells red=5 --stimulation 13", "12"),
        ("interact --rules duel.txt --cells red=5 --runs 0", "uns"),
        ("--port 70000", "65535"),
        ("--data-dir duel.txt", "duel.txt"),
    ],
)
def test_bad_input_exits_with_one_clear_message(run, line, cause):
    status, out, error = run(line)
    assert (status, out) == (2, "")
    assert cause in error
    assert error.count("\n") == 1
