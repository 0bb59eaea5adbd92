"""Make `.venv` and install the project into it, unless that is done already.

It runs on the machine's own Python, however old, so it uses the standard library alone.
"""

import hashlib
import os
import platform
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


PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
"""Those for which every dependency has a wheel, as `check_wheels.py` finds."""
SAFEST = "3.13"


def pythons_for(system: str, machine: str) -> "tuple[str, ...]":
    intel_mac = (system, machine) == ("darwin", "x86_64")
    return PYTHONS[:3] if intel_mac else PYTHONS  # numba's last wheels there are for 3.13.


def python_to_use(version: str, system: str, machine: str, bits: int) -> str:
    """Advice, or nothing if this Python will do."""
    allowed = pythons_for(system, machine)
    if version in allowed and bits == 64:
        return ""
    start = f"py -{SAFEST} scripts\\start" if system == "win32" else f"python{SAFEST} scripts/start"
    return (
        f"On this computer tablegames needs a 64-bit Python from {allowed[0]} to {allowed[-1]}, "
        f"and this is a {bits}-bit {version}.\nInstall {SAFEST} from python.org, then run: {start}"
    )


def prepare(*, for_tests: bool = False) -> None:
    stamp = VENV / ("installed-for-tests" if for_tests else "installed")
    if stamp.exists() and stamp.read_text("utf-8") == _fingerprint():
        return
    if not any(PROGRAMS.glob("pip*")):
        _make_venv()
    print("Installing tablegames into .venv. The first time takes a few minutes.", file=sys.stderr)
    project = f"{ROOT}[test]" if for_tests else str(ROOT)
    # An older wheel is better than newer source, which a school's computer cannot compile.
    install = [program("python"), "-m", "pip", "install", "--quiet", "--prefer-binary"]
    if for_tests:
        _fetch_ahead(install)
    if subprocess.call([*install, "--editable", project], stdout=sys.stderr):
        sys.exit(
            "tablegames could not be installed. The reason is above. If a package could not be "
            f"built or has no version that fits, delete {VENV} and try Python {SAFEST}."
        )
    for done in {stamp, VENV / "installed"}:
        done.write_text(_fingerprint(), "utf-8")


def _fetch_ahead(install: "list[str]") -> None:
    """uv, which the tests need anyway, is far faster. pip has the last word, as for a user."""
    subprocess.call([*install, "uv"], stdout=sys.stderr)
    uv = [program("python"), "-m", "uv", "pip", "install", "--python", program("python")]
    wanted = ["--requirements", str(ROOT / "pyproject.toml"), "--extra=test", "--only-binary=:all:"]
    subprocess.call([*uv, "--quiet", *wanted], stdout=sys.stderr)


def _make_venv() -> None:
    version = ".".join(platform.python_version_tuple()[:2])
    bits = sys.maxsize.bit_length() + 1
    advice = python_to_use(version, sys.platform, platform.machine(), bits)
    if advice:
        sys.exit(advice)
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("This Python has no venv. On Debian or Ubuntu: sudo apt install python3-venv")


def _fingerprint() -> str:
    """Of all that an editable install copies, where it does not link."""
    shared = filter(Path.is_file, (ROOT / "widgets" / "jupyter").rglob("*"))
    files = [ROOT / "pyproject.toml", *sorted(shared)]
    return hashlib.sha256(os.fsencode(ROOT) + b"".join(map(Path.read_bytes, files))).hexdigest()
