"""How each kind of example in a manual is checked. What follows its opening fence says which."""

import ast
import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from IPython.core.formatters import DisplayFormatter
from traitlets.config import PyFileConfigLoader

from tablegames.games import GAMES
from tablegames.leader import Rules
from tablegames.storage.house_sets import read_house_set
from tablegames.surgeon.strategies import tournament_of
from tablegames.surgeon.written import read_function
from tablegames.ward import read_setting
from tablegames_widgets import cli, site
from tablegames_widgets.lessons.plans import Mistakes, read_plan
from tests.manual import GUIDE, ROOT, examples

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
A_STEP = '[[step]]\nid = "a"\nkind = "read"\ntitle = "A"\n'


def run_python(example, names, capsys):
    """As a notebook would. A comment that starts with a value is what its line must show."""
    source = "\n" * example.line + example.text
    for statement in ast.parse(source).body:
        if not isinstance(statement, ast.Expr):
            exec(compile(ast.Module([statement], []), example.page, "exec"), names)
            continue
        capsys.readouterr()
        value = eval(compile(ast.Expression(statement.value), example.page, "eval"), names)
        shown = "" if value is None else drawn(value)
        printed, complaints = capsys.readouterr()
        assert "Traceback" not in printed + complaints  # IPython prints a failure to draw.
        comment = source.splitlines()[statement.end_lineno - 1].partition("  # ")[2]
        if re.match(r"\d|[{\[(]|\w+\(", comment):
            claim = re.escape((printed + shown).strip())
            assert re.match(rf"{claim}($|[:,.]( |$))", comment)


def drawn(value):
    """Draws it in every way that it can be, and gives the plain text."""
    return DisplayFormatter().format(value)[0].get("text/plain", "")


def play_strategy(example, *_):
    strategy = read_function(example.text)
    assert sum(tournament_of([strategy] * 2, games=10, seed=1).run().wins.values()) == 10


def read_rules(example, *_):
    assert Rules.read(example.text.encode()).lines


def read_house_rules(example, *_):
    game = GAMES[re.search(r"game = (\w+)", example.text)[1]]
    assert read_house_set(example.text, game).rules


def read_ward_setting(example, *_):
    assert read_setting(example.text).prompts


def add_to_lesson(example, names, _capsys):
    """With those before it on its page, it makes a lesson. One that has no step yet is lent one."""
    names["lesson file"] = text = names.get("lesson file", "") + example.text
    read_plan((text if "[[step]]" in text else text + A_STEP).encode())


def make_mistake(example, names, _capsys):
    """The lesson so far, with the quoted field in place of the one that is suggested."""
    wrong, right = re.findall("“(.*?)”", example.text)
    with pytest.raises(Mistakes) as raised:
        read_plan(names["lesson file"].replace(f"\n{right} =", f"\n{wrong} =", 1).encode())
    assert str(raised.value).partition(",")[2] == example.text.strip().partition(",")[2]


def load_hub_config(example, *_):
    Path("config.py").write_text(example.text, encoding="utf-8")
    config = PyFileConfigLoader("config.py", ".").load_config()
    assert config == {"Spawner": {"default_url": site.url()}}


def follow_binder_link(example, *_):
    """No test can reach Binder, but the link must ask it for our home page."""
    (path,) = parse_qs(urlsplit(example.text.strip()).query)["urlpath"]
    config = json.loads((ROOT / "binder" / "jupyter_server_config.json").read_bytes())
    assert f"/{path}/" == config["ServerApp"]["default_url"] == site.url()


def find_folders(example, *_):
    """Each line starts with folders, which are in the unindented one above if it is indented."""
    for line in example.text.splitlines():
        folders = re.findall(r"\S+/(?!\S)", re.split(r"(?<=\S) {2,}", line)[0])
        if not line.startswith(" "):
            parent = ROOT / folders[0]
        assert all(((parent if line[0] == " " else ROOT) / name).is_dir() for name in folders), line


def leave_to_the_guides_test(example, *_):
    """tests/browser/test_adding_a_game.py builds these files into a game, and plays it."""
    assert example.page == GUIDE


def run_commands(example, *_):
    for line in example.text.replace("\\\n", " ").splitlines():
        if words := shlex.split(line, comments=True):
            run_command(*words)


def run_command(program, *arguments):
    """For real, unless it would never end, take minutes or install something."""
    match program.removeprefix(".venv/bin/"), *arguments:
        case "tablegames", *_:
            parsed = cli.parse(arguments)
            serves = parsed.run is cli.parse([]).run or getattr(parsed, "open", False)
            assert serves or cli.main(arguments) == 0  # tests/browser starts both kinds of server.
        case "scripts/start", *_:
            assert os.access(ROOT / program, os.X_OK)
            run_command("tablegames", *arguments)
        case "scripts/test", *_:
            assert os.access(ROOT / program, os.X_OK)
            run_command("pytest", *arguments)
        case "pytest", *_:
            paths = [word.partition("::")[0] for word in arguments if word.startswith("tests")]
            assert all((ROOT / path).exists() for path in paths)
        case "python", "-c", code:
            python("-c", code, cwd=".")
        case "python", "-m", "pip", *rest:
            python(
                "-m", "pip", *rest, "--help"
            )  # tests/browser/test_install.py builds and installs.
            check_it_names_this_project(rest[-1])
        case "python", "-m", module, *rest:
            path = module.replace(".", "/")
            script = f"{path}/__main__.py" if (ROOT / path).is_dir() else f"{path}.py"
            check_script_takes(rest, script, "-m", module)
        case "python", script, *rest:
            check_script_takes(rest, script, script)
        case _:
            pytest.fail(f"No test knows how to check `{program}`.")


def check_it_names_this_project(requirement):
    wheel = f"{PROJECT['name']}-{PROJECT['version']}-py3-none-any.whl"
    extras = [f".[{extra}]" for extra in PROJECT["optional-dependencies"]]
    assert requirement in (".", *extras, f"dist/{wheel}") or requirement.startswith("git+file:///")


def check_script_takes(arguments, path, *command):
    """One with `--help` is asked. Of any other, each argument is a number or a word in it."""
    known = (ROOT / path).read_text(encoding="utf-8")
    if "ArgumentParser" in known:
        known = python(*command, *arguments, "--help")
        arguments = [word for word in arguments if word.startswith("-")]
    assert all(word.isdigit() or word in known for word in arguments)


def python(*arguments, cwd=ROOT):
    return subprocess.check_output([sys.executable, *arguments], cwd=cwd, text=True)


CHECKS = {
    "python": run_python,
    "python strategy": play_strategy,
    "python jupyterhub": load_hub_config,
    "sh": run_commands,
    "toml lesson": add_to_lesson,
    "text mistake": make_mistake,
    "text rules": read_rules,
    "text house": read_house_rules,
    "text setting": read_ward_setting,
    "text binder": follow_binder_link,
    "text folders": find_folders,
} | {
    f"{language} file": leave_to_the_guides_test
    for language in ("python", "diff", "html", "css", "markdown")
}


def check_page(page, capsys):
    """Its examples run in order, in one namespace."""
    names = {"__name__": "__main__"}
    for example in examples(page):
        where = f"{page.name}, line {example.line}"
        assert example.kind in CHECKS, f"{where}: start the fence with one of {list(CHECKS)}"
        try:
            CHECKS[example.kind](example, names, capsys)
        except Exception as error:
            error.add_note(where)
            raise
