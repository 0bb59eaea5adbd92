import os

import pytest

from tablegames.simulation.processors import processors

HOST = 64


def version_1(quota):
    return {"cpu/cpu.cfs_quota_us": f"{quota}\n", "cpu/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("limit", "files", "count"),
    [
        ("", {}, HOST),
        ("1.0", {}, 1),
        ("0.25", {}, 1),
        ("200", {}, HOST),
        *((nonsense, {}, HOST) for nonsense in ("0", "-1", "lots", "nan", "inf")),
        ("", {"cpu.max": "max 100000\n"}, HOST),
        ("", {"cpu.max": "125000 50000\n"}, 3),
        ("", version_1(-1), HOST),
        ("", version_1(200000), 2),
        ("4", {"cpu.max": "200000 100000\n"}, 2),
        ("2", {"cpu.max": "400000 100000\n"}, 2),
    ],
)
def test_the_tightest_quota_counts(tmp_path, monkeypatch, limit, files, count):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(HOST)), raising=False)
    monkeypatch.setenv("CPU_LIMIT", limit)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert processors(tmp_path) == count
