"""The sdist and the wheel, and a lesson run from an environment that has nothing else of ours."""

import json
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

from tests.browser.driving import button, first_move, press
from tests.browser.harness import Server
from tests.manual import ROOT

INSTALLED_AS = {
    "tablegames/": "tablegames/",
    "widgets/tablegames_widgets/": "tablegames_widgets/",
    "notebooks/": "tablegames_notebooks/",
    "docs/teaching/": "tablegames_docs/teaching/",
    "docs/reference/": "tablegames_docs/reference/",
    "docs/pictures/": "tablegames_docs/pictures/",
    "widgets/jupyter/etc/": "tablegames.data/data/etc/jupyter/",
    "widgets/jupyter/share/": "tablegames.data/data/share/jupyter/",
}
JUNK = (
    "notebooks/.ipynb_checkpoints/home-checkpoint.ipynb",
    "notebooks/.DS_Store",
    "tablegames/leader/__pycache__/kernel.nbi",
    ".venv/pyvenv.cfg",
)


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def build(target, source):
    run(sys.executable, "-m", "hatchling", "build", "--target", target, cwd=source)
    (built,) = (source / "dist").iterdir()
    return built


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The project without its hidden files and caches."""
    source = tmp_path_factory.mktemp("source") / "tablegames"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "node_modules", "dist")
    )
    shutil.copy(ROOT / ".gitignore", source)
    return source


def littered(source, copy):
    shutil.copytree(source, copy)
    for name in JUNK:
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).touch()
    return copy


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    return build("wheel", littered(source, tmp_path_factory.mktemp("wheel") / "used"))


@pytest.fixture
def python(wheel, tmp_path, monkeypatch):
    """A new environment with the wheel in it, which borrows this one's other packages."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    prefix = tmp_path / "new environment"
    venv.create(prefix, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": prefix, "platbase": prefix})
    python = shutil.which("python", path=paths["scripts"])
    pip = (sys.executable, "-m", "pip", "--python", python)
    run(*pip, "install", "--no-deps", "--no-index", "--no-compile", wheel, cwd=tmp_path)

    # A folder added like this has its own .pth files ignored, and they name the checkout.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    ours = shutil.ignore_patterns("tablegames*")
    for shared in ("etc/jupyter", "share/jupyter"):
        shutil.copytree(Path(sys.prefix, shared), prefix / shared, ignore=ours, dirs_exist_ok=True)
    return Path(python)


def test_the_sdist_holds_the_project_and_no_junk(source, tmp_path):
    with tarfile.open(build("sdist", littered(source, tmp_path / "used"))) as sdist:
        held = {name.partition("/")[2] for name in sdist.getnames()}
    assert held == files_in(source) | {"PKG-INFO"}


def test_the_wheel_holds_the_packages_notebooks_help_and_jupyters_files_and_no_junk(source, wheel):
    release = "-".join(wheel.name.split("-")[:2])
    with zipfile.ZipFile(wheel) as archive:
        held = {name.replace(release, "tablegames") for name in archive.namelist()}
    about = ("METADATA", "RECORD", "WHEEL", "entry_points.txt", "licenses/LICENSE")
    assert held == {f"tablegames.dist-info/{name}" for name in about} | {
        installed + name
        for folder, installed in INSTALLED_AS.items()
        for name in files_in(source / folder)
    }


def test_an_installed_wheel_runs_a_game_and_a_lesson_from_an_empty_folder(
    python, tmp_path, visit, monkeypatch
):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # The server would compile what is not used here.
    folder = tmp_path / "Zoë’s class"
    folder.mkdir()
    ask = (
        "import json, sys, tablegames, tablegames_widgets.server.notebooks as n;"
        "print(json.dumps([sys.path, [tablegames.__file__, n.__file__, str(n.originals())]]))"
    )
    searched, found = json.loads(run(python, "-c", ask, cwd=folder))
    assert not {ROOT, ROOT / "widgets"} & set(map(Path, searched))
    assert all(Path(path).is_relative_to(python.parents[1]) for path in found)

    server = Server(folder, python=python, flags=("lessons", "to edit", "--open"))
    try:
        page = visit(server.page_url("home"))
        assert "<title>JupyterLab" in page.request.get(server.home).text()
        assert page.request.get(
            server.url(f"api/contents/probability.ipynb?token={server.token}")
        ).ok
        for shipped in ("teaching/first-lesson.md", "pictures/grid.png"):
            assert page.request.get(server.url(f"tablegames/help/{shipped}"), max_redirects=0).ok
        page.get_by_role("link", name="Play Diagnostic Ward").click()
        button(page, "Start the game").click()
        press(page, first_move(page))
        assert {kernel.cmdline()[0] for kernel in server.kernels()} == {str(python)}
    finally:
        server.stop()

    execute = ("-m", "nbconvert", "--execute", "--to=notebook", "--stdout", "probability.ipynb")
    assert "exercises solved" in run(python, *execute, cwd=folder / "to edit")
