"""What was released keeps working. Add to the files beside this one, and never edit them."""

import inspect
from functools import reduce
from pathlib import Path

import pytest

from tests.checking import check_page
from tests.guide import follow, python_in

HERE = Path(__file__).parent
GUIDE = HERE / "manual" / "adding-a-game.md"
PAGES = sorted(set(HERE.glob("manual/*.md")) - {GUIDE})


def released_names():
    names = {}
    for line in (HERE / "names.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            names[next(reversed(names))].append(line.strip())
        elif line and not line.startswith("#"):
            names[line] = []
    return names


NAMES = released_names()


def imported(path, name):
    """By `from path import name`, which also finds a module that has not been loaded yet."""
    first, *rest = name.split(".")
    names = {}
    exec(f"from {path} import {first}", names)
    return reduce(getattr, rest, names[first])


def check_arguments(function, arguments):
    """Each is where it was, and a call that gives only the needed ones still binds."""
    by_place = arguments.partition("*")[0].replace("=", "").replace(",", " ").split()
    every = arguments.replace("*", "").replace(",", " ").split()
    signature = inspect.signature(function)
    own = {"self": None} if "self" in signature.parameters else {}
    signature.bind(**own, **{name.rstrip("="): None for name in every})
    signature.bind(**own, **{name: None for name in every if not name.endswith("=")})
    bound = signature.bind_partial(*own, *by_place).arguments
    assert list(bound) == [*own, *by_place]


@pytest.mark.parametrize("path", NAMES)
def test_every_name_imports_and_takes_its_arguments(path):
    for line in NAMES[path]:
        name, called, arguments = line.removesuffix(")").partition("(")
        try:
            found = imported(path, name)
            if called:
                check_arguments(found, arguments)
        except Exception as error:
            error.add_note(line)
            raise


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_examples_run_unchanged(page, tmp_path, monkeypatch, capsys):
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    check_page(page, capsys)


@pytest.mark.slow
def test_a_game_written_from_the_guide_still_conforms_and_draws(tmp_path):
    follow(GUIDE, tmp_path)
    suites = ("tests/test_conformance.py", "tests/widgets/test_every_board.py")
    report = python_in(tmp_path, "-m", "pytest", "-v", *suites, "-k", "pig")
    assert "test_a_save_replays_to_the_same_state[pig] PASSED" in report
