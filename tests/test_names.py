"""All that the manual and the lessons use comes from two places, and the reference lists it."""

import ast
import json
import re

import pytest

import tablegames
import tablegames_widgets
from tests.manual import GUIDE, PAGES, ROOT, examples
from tests.test_layers import loaded_by

PLACES = {package.__name__: package for package in (tablegames, tablegames_widgets)}
NOTES = sorted(ROOT.glob("widgets/*/lessons/notes/*.md"))
LESSONS = sorted(ROOT.glob("notebooks/lessons/*.ipynb"))


def python_in(path):
    if path.suffix == ".md":
        return [example.text for example in examples(path) if example.kind == "python"]
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def test_the_manual_and_the_lessons_import_only_listed_names():
    # The guide writes a game inside the package, from the engine's parts.
    imports = [
        (path.name, node.module, alias.name)
        if isinstance(node, ast.ImportFrom)
        else (path.name, alias.name, "")
        for path in {*PAGES, *NOTES, *LESSONS} - {GUIDE}
        for source in python_in(path)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]
    ours = [each for each in imports if each[1].startswith("tablegames")]
    assert len(ours) > 50
    listed = {(place, name) for place, package in PLACES.items() for name in ["", *package.__all__]}
    assert [each for each in ours if each[1:] not in listed] == []


@pytest.mark.parametrize("place", PLACES)
def test_every_name_loads_and_is_in_the_reference(place):
    reference = (ROOT / "docs" / "reference" / "python.md").read_text(encoding="utf-8")
    table = reference.partition(f"| From `{place}` |")[2].partition("\n\n")[0]
    first_column = " ".join(row.split("|")[1] for row in table.splitlines()[2:])
    assert sorted(re.findall(r"`(\w+)", first_column)) == PLACES[place].__all__
    assert all(getattr(PLACES[place], name) for name in PLACES[place].__all__)


def test_a_match_draws_itself_though_only_the_rules_were_imported():
    code = "import tablegames\nmatch = tablegames.new_match('surgeon')"
    heavy = ("numba", "pandas", "plotly", "ipywidgets", "IPython")
    assert not loaded_by(f"{code}; repr(match)", "tablegames_widgets", "numpy", *heavy)
    drawing = f"{code}; assert 'game-surgeon' in match._repr_html_()"
    assert loaded_by(drawing, "jinja2", *heavy) == ["jinja2"]
