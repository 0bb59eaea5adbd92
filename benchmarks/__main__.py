"""Every benchmark that docs/maintaining/benchmarks.md publishes, in one run on idle cores."""

import subprocess
import sys
import time

PUBLISHED = (
    "growth",
    "gallery",
    "playtest",
    "tournaments",
    "dubious_games",
    "dubious_grid",
    "pages",
    "lab",
    "dish",
    "load",
    "lab_class",
    "lesson_class",
    "load_growth",
    "kills",
    "kernel",
    "rerun",
)


def succeeds(name: str) -> bool:
    """A process each, so that none inherits another's caches or its choice of cores."""
    print(f"\n## {name}\n", flush=True)
    start = time.monotonic()
    status = subprocess.call([sys.executable, "-m", f"{__package__}.{name}"])
    print(f"\n{name} took {time.monotonic() - start:.0f} s.", flush=True)
    return status == 0


if __name__ == "__main__" and (failed := [name for name in PUBLISHED if not succeeds(name)]):
    sys.exit(f"Missed a target, or broke: {', '.join(failed)}.")
