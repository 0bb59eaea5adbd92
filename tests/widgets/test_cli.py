import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tablegames.games import GAMES
from tablegames_widgets.cli import main, parse
from tablegames_widgets.server import notebooks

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


@pytest.mark.parametrize("text", ["", "# To do", "first,second,effect,colour,chance"])
def test_interact_warns_of_a_file_with_no_rules_and_still_runs(run, text):
    Path("none.txt").write_text(text)
    status, out, error = run("interact --rules none.txt --cells black=2 --runs 2 --json")
    assert (status, json.loads(out)["mean"]) == (0, [2, 0, 0, 0, 0, 0])
    assert error.startswith("tablegames: warning: none.txt has no rule")
    assert run("interact --rules duel.txt --cells black=2 --runs 2")[2] == ""


def test_replay_warns_of_a_save_that_is_not_unicode(run):
    run("play ward --seed 1 --save game.json")
    save = json.loads(Path("game.json").read_bytes())
    save["seats"][0]["name"] = "Dvořák"
    Path("game.json").write_bytes(json.dumps(save, ensure_ascii=False).encode("cp1250", "replace"))
    status, _, error = run("replay game.json")
    assert (status, error.count("\n")) == (0, 1)
    assert error.startswith("tablegames: warning: This save is not Unicode")


def test_lessons_are_copied_out_and_work_on_them_is_never_overwritten(run):
    originals = notebooks.originals() / "lessons"
    lessons = {path.name: path.read_bytes() for path in originals.glob("*.ipynb")}
    status, said, _ = run("lessons mine")
    assert (status, said.count(" copied ")) == (0, len(lessons))
    assert "--open" in said
    assert {path.name: path.read_bytes() for path in Path("mine").glob("*.ipynb")} == lessons

    Path("mine/auction.ipynb").write_text("my answers")
    Path("mine/probability.ipynb").unlink()
    for record in (None, "[]", "{"):
        if record:
            Path("mine/.copied.json").write_text(record)
        assert "left alone  auction.ipynb" in run("lessons mine")[1]
        assert Path("mine/auction.ipynb").read_text() == "my answers"
    assert Path("mine/probability.ipynb").read_bytes() == lessons["probability.ipynb"]


def test_a_full_disk_leaves_no_half_of_a_lesson(run, monkeypatch):
    def fill_up(path, _data):
        path.write_text("{")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    status, _, error = run("lessons mine")
    assert status == 2
    assert "auction.ipynb: No space left" in error
    assert list(Path("mine").iterdir()) == []


def test_lessons_are_not_copied_among_the_originals(run, tmp_path, monkeypatch):
    monkeypatch.setattr(notebooks, "originals", lambda: tmp_path)
    assert "originals are kept" in run("lessons mine")[2]
    assert not Path("mine").exists()


@pytest.mark.parametrize("line", ["--port 9 lessons mine", "lessons mine --port 9"])
def test_a_server_flag_may_stand_on_either_side_of_lessons(line):
    assert parse(line.split()).port == 9


def test_a_windows_code_page_can_print_any_folder(tmp_path):
    command = [Path(sys.executable).with_name("tablegames"), "lessons", tmp_path / "Łódź é"]
    said = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "\\u0141ód\\u017a é" in said.decode("cp1252")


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
        ("lessons", "folder"),
        ("lessons duel.txt", "duel.txt is a file"),
        ("lessons nowhere/mine", "no folder"),
        ("lessons duel.txt/mine", "no folder"),
        ("lessons ~nobody-at-all/mine", "no folder"),
        ("--port 70000", "65535"),
        ("--data-dir duel.txt", "duel.txt"),
    ],
)
def test_bad_input_exits_with_one_clear_message(run, line, cause):
    status, out, error = run(line)
    assert (status, out) == (2, "")
    assert cause in error
    assert error.count("\n") == 1


def test_a_server_in_a_folder_of_lessons_opens_the_lessons_there(run):
    run("lessons mine")
    mine = Path("mine")
    (mine / "probability.ipynb").write_text("Edited", encoding="utf-8")
    (mine / "auction.ipynb").unlink()
    assert (mine / notebooks.place(mine, "lessons/probability")).read_bytes() == b"Edited"
    assert notebooks.place(mine, "lessons/auction") == "tablegames-notebooks/lessons/auction.ipynb"
    Path("probability.ipynb").write_text("A namesake, in any other folder", encoding="utf-8")
    assert notebooks.place(Path(), "lessons/probability").startswith("tablegames-notebooks/")
