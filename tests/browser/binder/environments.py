"""Environments that start as Binder's does. Making one needs a package index."""

import shutil
import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement
from uv import find_uv_bin

from tests.manual import ROOT

PINS = ROOT / "tests" / "reference" / "binder-pins.txt"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OLD_PYTHONS = ">=3.11,<3.13"
"""The oldest numpy has no wheel for later ones. uv fetches a Python if the machine has none."""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments):
    return run(find_uv_bin(), *arguments)


def binders_python():
    """The one in runtime.txt if this machine has it, or else the nearest."""
    version = (ROOT / "binder" / "runtime.txt").read_text().strip().removeprefix("python-")
    search = subprocess.run([find_uv_bin(), "python", "find", version], capture_output=True)
    return OLD_PYTHONS if search.returncode else version


def lower_bounds():
    for_users = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["pandas"]]
    return {
        f"{requirement.name}=={bound.version}"
        for requirement in map(Requirement, for_users)
        for bound in requirement.specifier
        if bound.operator == ">="
    }


@dataclass(frozen=True)
class Image:
    """Binder's packages, and a home folder that is a copy of the repository, as on Binder."""

    home: Path
    python: Path

    @classmethod
    def make(cls, folder, python):
        image = cls(folder / "home", folder / "environment" / "bin" / "python")
        shutil.copytree(
            ROOT, image.home, ignore=shutil.ignore_patterns(".*", "__pycache__", "node_modules")
        )
        uv("venv", "--no-project", "--python", python, folder / "environment")
        image.install("--requirements", PINS)
        return image

    def install(self, *requirements):
        uv("pip", "install", "--python", self.python, *requirements)

    def compiled_kernels(self):
        return {path: path.stat().st_mtime for path in self.python.parents[1].rglob("*.nbc")}
