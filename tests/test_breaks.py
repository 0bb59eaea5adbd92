"""`scripts/break_rules.py`, on a project of one rule."""

import json

import pytest

from scripts import break_rules

RULES = "def wins(score):\n    return score >= 50\n"
TEST = "from tablegames.pig import wins\n\ndef test_fifty_wins():\n    assert wins(50)\n"
NOTICED = {"clause": "P1", "what": "a slip", "file": "pig.py", "right": ">= 50", "wrong": "> 50"}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Returns whether the script failed, and the lines that it printed."""

    def run(breaks, *arguments):
        listed = "".join(
            "[[break]]\n" + "".join(f"{key} = {json.dumps(text)}\n" for key, text in each.items())
            for each in breaks
        )
        files = {
            "tablegames/__init__.py": "",
            "tablegames/pig.py": RULES,
            "tests/pig/test_pig.py": TEST,
            "tests/pig/breaks.toml": listed,
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        monkeypatch.setattr(break_rules, "ROOT", tmp_path)
        monkeypatch.setattr(break_rules, "COPIED", ("tablegames", "tests"))
        monkeypatch.setattr("sys.argv", ["break_rules.py", *arguments])
        monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        with pytest.raises(SystemExit) as stopped:
            break_rules.main()
        return stopped.value.code, capsys.readouterr().out.splitlines()

    return run


def test_a_break_that_fits_passes_the_check(run):
    assert run([NOTICED], "--check") == (False, ["1 of 1 breaks fit the rules."])


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"file": "hog.py"}, "there is no hog.py"),
        ({"right": ">= 100"}, "'>= 100' is in pig.py 0 times"),
        ({"right": "score"}, "'score' is in pig.py 2 times"),
        ({"wrong": ">= 50"}, "it changes nothing"),
        ({"wrong": ">"}, "it leaves a syntax error in pig.py, line 2"),
    ],
)
def test_a_stale_break_is_named_with_its_reason(run, change, reason):
    said = [f"P1, a slip: STALE, {reason}", "1 of 2 breaks fit the rules."]
    assert run([NOTICED | change, NOTICED], "--check") == (True, said)


def test_the_other_breaks_are_still_tried(run):
    failed, said = run([NOTICED | {"file": "hog.py"}, NOTICED, NOTICED | {"wrong": ">= 49"}])
    assert failed
    assert said == [
        "P1, a slip: STALE, there is no hog.py",
        "P1, a slip: tests/pig/test_pig.py::test_fifty_wins",
        "P1, a slip: UNNOTICED",
        "1 of 3 breaks failed a test.",
    ]
