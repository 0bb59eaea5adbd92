"""A join code never runs a pupil's Python."""

import inspect
from contextlib import suppress

import msgspec
import pytest

from tablegames.engine import Refusal
from tablegames_widgets.labs import Bench
from tablegames_widgets.registry import LABS
from tablegames_widgets.surgeon.lab.python import PythonLab
from tests.labs.pressing import open_lab


def send_everywhere(screen, code):
    """To every action of this screen and of the Python box, in every field that either takes."""
    names = {name for each in (type(screen), PythonLab) for name in dir(each) if name[:3] == "do_"}
    for name in sorted(names - {"do_stop"}):
        method = getattr(screen, name, None) or getattr(PythonLab, name)
        fields = [*inspect.signature(method).parameters, "text", "python"]
        for sent in (dict.fromkeys(fields, code), {"rows": [{"choice": code}]}, {"rivals": [code]}):
            with suppress(Refusal):
                screen.act(name[3:], sent)
                screen.bench.result(60)


@pytest.fixture
def trap(tmp_path):
    """A file, and a strategy that makes it."""
    path = tmp_path / "ran"
    return path, f"make = open\nmake({str(path)!r}, 'w').close()\ndef mine(me):\n  return 'roll'"


def test_the_trap_springs_behind_the_token(trap):
    path, code = trap
    send_everywhere(PythonLab(lambda: open_lab(LABS["strategy"], games=1).bench.settings), code)
    assert path.exists()


def test_no_action_of_a_pupils_strategy_lab_runs_code_or_keeps_it(trap):
    path, code = trap
    screen = open_lab(LABS["strategy"], games=1)
    send_everywhere(screen, code)
    assert not path.exists()
    assert all(b"make" not in bytes(each.settings) for each in screen.bench.logbook.tries())


def test_no_lab_that_a_class_can_be_given_has_the_box_or_reads_its_settings(trap):
    for kind in LABS.values():
        assert not isinstance(kind.screen(Bench(kind, kind.briefs()[0])), PythonLab)
    with pytest.raises(Refusal):
        LABS["strategy"].read(msgspec.json.encode({"text": trap[1]}))
