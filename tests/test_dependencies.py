"""What pyproject.toml and `scripts/start` allow. tests/browser/binder runs the lower bounds."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts.environment import python_to_use
from tests.manual import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
FOR_USERS = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["pandas"]]


def imported():
    for path in [*ROOT.glob("tablegames/**/*.py"), *ROOT.glob("widgets/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_package_that_we_import_has_a_lower_bound():
    bounded = {
        canonicalize_name(requirement.name)
        for requirement in map(Requirement, FOR_USERS)
        if any(bound.operator == ">=" for bound in requirement.specifier)
    }
    modules = set(imported()) - {"tablegames", "tablegames_widgets", *sys.stdlib_module_names}
    packages = packages_distributions()
    assert modules
    assert {canonicalize_name(packages[module][0]) for module in modules} - bounded == set()


@pytest.mark.parametrize(
    ("python", "command"),
    [
        (("3.13", "darwin", "x86_64", 64), ""),
        (("3.14", "darwin", "arm64", 64), ""),
        (("3.11", "win32", "AMD64", 64), ""),
        (("3.14", "darwin", "x86_64", 64), "python3.13 scripts/start"),
        (("3.9", "darwin", "arm64", 64), "python3.13 scripts/start"),
        (("3.30", "linux", "x86_64", 64), "python3.13 scripts/start"),
        (("3.12", "win32", "AMD64", 32), r"py -3.13 scripts\start"),
    ],
)
def test_a_python_with_no_wheels_is_told_which_to_use(python, command):
    assert python_to_use(*python).partition("then run: ")[2] == command
