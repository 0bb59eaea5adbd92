"""How many processors may be kept busy. A container sees all its host's, but has a quota."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

CGROUPS = Path("/sys/fs/cgroup")


def processors(cgroups: Path = CGROUPS) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return math.ceil(min([cores or 1, *_quotas(cgroups)]))


def _quotas(cgroups: Path) -> Iterator[float]:
    """Each is a time allowed in a period. With no quota, the time is `max` or -1."""
    for words in (
        [os.environ.get("CPU_LIMIT", ""), "1"],  # JupyterHub and Binder set this.
        _words(cgroups / "cpu.max"),
        _words(cgroups / "cpu" / "cpu.cfs_quota_us")
        + _words(cgroups / "cpu" / "cpu.cfs_period_us"),
    ):
        try:
            time, period = map(float, words)
        except ValueError:
            continue
        if time > 0:
            yield time / period


def _words(path: Path) -> list[str]:
    try:
        return path.read_text("ascii").split()
    except OSError:
        return []
