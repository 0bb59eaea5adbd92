"""What is loaded, and when. `.importlinter` holds the order of the folders."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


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
