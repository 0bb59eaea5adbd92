"""Check that every dependency has a wheel for each computer and Python that we support.

    .venv/bin/python -m scripts.check_wheels [COMPUTER ...]

A package with none would have to be compiled, which a school's computer cannot do. It exits with 1
if any is missing. It keeps no download outside pip's cache.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from packaging.tags import mac_platforms
from packaging.utils import parse_wheel_filename

from scripts.environment import PYTHONS, ROOT, pythons_for

MACOS = (13, 0)
LINUX = ["manylinux2014_x86_64", *(f"manylinux_2_{glibc}_x86_64" for glibc in range(17, 29))]
COMPUTERS = {
    # Python's names for the system and the machine, then uv's, then pip's.
    "windows": (("win32", "AMD64"), "x86_64-pc-windows-msvc", ["win_amd64"]),
    "apple-mac": (("darwin", "arm64"), "aarch64-apple-darwin", [*mac_platforms(MACOS, "arm64")]),
    "intel-mac": (("darwin", "x86_64"), "x86_64-apple-darwin", [*mac_platforms(MACOS, "x86_64")]),
    "linux": (("linux", "x86_64"), "x86_64-manylinux_2_28", LINUX),
}


def run(*command: str) -> str:
    return subprocess.check_output(
        [sys.executable, "-m", *command], stderr=subprocess.STDOUT, encoding="utf-8"
    )


def chosen(target: str, python: str) -> set[str]:
    """What an install there would choose. pip would read markers as of this computer."""
    return set(
        run(
            *("uv", "pip", "compile", str(ROOT / "pyproject.toml"), "--no-header", "--no-annotate"),
            *(f"--python-platform={target}", f"--python-version={python}", "--quiet"),
        ).split()
    )


def for_any_computer(folder: str) -> set[str]:
    wheels = (parse_wheel_filename(path.name) for path in Path(folder).glob("*-none-any.whl"))
    return {f"{name}=={version}" for name, version, *_ in wheels}


def download(pins: set[str], platforms: list[str], python: str, folder: str) -> None:
    run(
        *("pip", "download", "-qq", "--no-deps", "--only-binary=:all:", f"--dest={folder}"),
        *(f"--platform={platform}" for platform in platforms),
        f"--python-version={python}",
        *sorted(pins - for_any_computer(folder)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=f"Check wheels for Python {', '.join(PYTHONS)}.")
    parser.add_argument("computers", nargs="*", metavar="COMPUTER", help=", ".join(COMPUTERS))
    asked = parser.parse_args().computers or list(COMPUTERS)
    if unknown := set(asked) - set(COMPUTERS):
        parser.error(f"there is no computer called {', '.join(unknown)}")
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        for name in asked:
            computer, target, platforms = COMPUTERS[name]
            for python in pythons_for(*computer):
                try:
                    pins = chosen(target, python)
                    download(pins, platforms, python, folder)
                    print(f"{name}, Python {python}: all {len(pins)} have wheels", flush=True)
                except subprocess.CalledProcessError as error:
                    failed = True
                    print(f"{name}, Python {python}: FAILED\n{error.output}", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
