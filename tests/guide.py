"""A guide to adding a game, followed to the letter in a copy of the project."""

import os
import shutil
import subprocess
import sys

from tests.manual import ROOT, examples


def files_in(guide):
    return [example for example in examples(guide) if example.kind.endswith(" file")]


def patched(text, diff):
    lines, place = text.splitlines(), 0
    for mark, line in ((change[0], change[1:]) for change in diff.splitlines()):
        if mark == "+":
            lines.insert(place, line)
        else:
            place = lines.index(line, place)
        if mark == "-":
            del lines[place]
        else:
            place += 1
    return "\n".join(lines) + "\n"


def follow(guide, project):
    for folder in ("tablegames", "widgets", "notebooks", "scripts", "tests"):
        shutil.copytree(
            ROOT / folder, project / folder, ignore=shutil.ignore_patterns("node_modules")
        )
    for name in ("pyproject.toml", "conftest.py"):
        shutil.copy(ROOT / name, project)
    for example in files_in(guide):
        path, text = project / example.named, example.text
        if example.kind == "diff file":
            text = patched(path.read_text(encoding="utf-8"), text)
        else:
            assert not path.exists()
            path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")


def search_path(project):
    return f"{project}{os.pathsep}{project / 'widgets'}"


def python_in(project, *arguments):
    environment = os.environ | {"PYTHONPATH": search_path(project)}
    run = subprocess.run(
        [sys.executable, *arguments], cwd=project, env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout
