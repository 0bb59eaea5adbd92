"""Feed spoilt files and phone messages to the parsers, and keep any input that finds a fault.

    .venv/bin/python scripts/fuzz.py [TARGET ...] [--seconds N] [--seed S] [--out FOLDER]

A target's first word, such as `saves`, stands for all that share it. The inputs have the seeds S,
S + 1 and so on, so `--seed S --seconds 0` tries one again. It exits with 1 if it finds a fault.
"""

import argparse
import itertools
import os
import pprint
import secrets
import sys
import tempfile
import time
import traceback
from pathlib import Path
from random import Random

from tablegames_widgets import site

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.fuzz.oracles import Fault
from tests.fuzz.targets import TARGETS, try_one


def fuzz(target: str, seconds: float, first_seed: int, out: Path) -> int:
    """The number of different faults. Two are the same if they were raised by the same line."""
    deadline = time.monotonic() + seconds
    places: set[tuple[str, int | None]] = set()
    tried = accepted = 0
    for seed in itertools.count(first_seed):
        tried += 1
        try:
            accepted += try_one(target, Random(seed))
        except Fault as fault:
            last = traceback.extract_tb(fault.__cause__.__traceback__)[-1]
            if (last.filename, last.lineno) not in places:
                places.add((last.filename, last.lineno))
                report(fault, out / f"{target}-{seed}")
        if time.monotonic() >= deadline:
            break
    print(f"{target}: {tried:,} tried, {accepted:,} accepted, {len(places)} faults", flush=True)
    return len(places)


def report(fault: Fault, path: Path) -> None:
    given = fault.given
    if not isinstance(given, bytes | str):
        given = pprint.pformat(given, width=100, sort_dicts=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(given if isinstance(given, bytes) else given.encode(errors="surrogatepass"))
    traceback.print_exception(fault.__cause__, limit=-6, chain=False, file=sys.stdout)
    print(f"{fault}\nIt is saved as {path}, whose name ends with its seed.\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fuzz the parsers.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=10, help="for each target (default: 10)")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir(), "tablegames-fuzz"))
    asked = parser.parse_args()
    targets = []
    for word in asked.targets:
        matching = [name for name in TARGETS if word in (name, name.partition("-")[0])]
        if not matching:
            parser.error(f"there is no target called {word}. Choose from {', '.join(TARGETS)}")
        targets += matching
    print(f"Seed {asked.seed}", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ[site.DATA_DIR] = scratch
        faults = [fuzz(name, asked.seconds, asked.seed, asked.out) for name in targets or TARGETS]
    sys.exit(any(faults))


if __name__ == "__main__":
    main()
