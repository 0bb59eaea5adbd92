"""Make `.venv` and install the project into it, unless that is done already.

It runs on the machine's own Python, so it uses the standard library alone.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")


def program(name: str) -> str:
    return str(PROGRAMS / (f"{name}.exe" if os.name == "nt" else name))


CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""For the tests, best first: the shell opens a window for half the processor time."""


def prepare(*, for_tests: bool = False) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"tablegames needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    stamp = VENV / ("installed-for-tests" if for_tests else "installed")
    if stamp.exists() and stamp.read_text("utf-8") == _fingerprint():
        return
    print("Installing tablegames into .venv. The first time takes a few minutes.", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        try:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            sys.exit("This Python has no venv. On Debian or Ubuntu: sudo apt install python3-venv")
    project = f"{ROOT}[test]" if for_tests else str(ROOT)
    install = [program("python"), "-m", "pip", "install", "--quiet", "--editable", project]
    if subprocess.call(install, stdout=sys.stderr):
        sys.exit("tablegames could not be installed. The reason is above.")
    for done in {stamp, VENV / "installed"}:
        done.write_text(_fingerprint(), "utf-8")


def _fingerprint() -> str:
    """Of all that an editable install copies, where it does not link."""
    shared = filter(Path.is_file, (ROOT / "widgets" / "jupyter").rglob("*"))
    files = [ROOT / "pyproject.toml", *sorted(shared)]
    return hashlib.sha256(os.fsencode(ROOT) + b"".join(map(Path.read_bytes, files))).hexdigest()
