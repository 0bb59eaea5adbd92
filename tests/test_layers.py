"""Imports point one way: notebooks, widgets, games, engine."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
RULES_MAY_USE = {"msgspec", "numba", "llvmlite", "numpy", "openpyxl", *sys.stdlib_module_names}


def imports_of(path, top):
    package = path.relative_to(top).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) - node.level + 1] if node.level else ()
            module = tuple(node.module.split(".")) if node.module else ()
            yield from ((*start, *module, alias.name) for alias in node.names)


def test_the_rules_import_no_front_end_and_no_game_imports_another():
    paths = list((ROOT / "tablegames").glob("*/**/*.py"))
    assert paths
    for path in paths:
        folder = path.relative_to(ROOT).parts[1]
        for name in imports_of(path, ROOT):
            ours = name[0] == "tablegames" and name[1] in ("engine", folder)
            assert ours or name[0] in RULES_MAY_USE, f"{path} imports {'.'.join(name)}"


def test_the_command_and_the_panel_load_no_numba():
    code = (
        "import sys, tablegames_widgets.cli; tablegames_widgets.panel('ward');"
        "print({'numba', 'numpy', 'plotly', 'openpyxl'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/**/*.ipynb")), ids=lambda p: p.name)
def test_notebooks_are_stored_without_outputs(path):
    cells = json.loads(path.read_bytes())["cells"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


@pytest.mark.parametrize(("folder", "above"), [("auction", "lessons"), ("pages", "phones")])
def test_a_shared_folder_does_not_import_one_that_is_built_on_it(folder, above):
    top = ROOT / "widgets" / "tablegames_widgets"
    used = {name[0] for path in (top / folder).rglob("*.py") for name in imports_of(path, top)}
    assert "boards" in used or "charts" in used
    assert above not in used
