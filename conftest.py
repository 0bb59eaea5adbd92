"""Set-up for all tests, the notebooks' too."""

import gc
import os
import tempfile

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """Every test has a store of its own."""
    folder = tmp_path / "data"
    monkeypatch.setenv("TABLEGAMES_DATA_DIR", str(folder))
    return folder


def pytest_configure(config):
    gc.set_threshold(50_000)  # At the usual 700, collecting takes a fifteenth of the time.
    # nbmake's kernels use no fixtures, and must not touch the user's own games either.
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    os.environ["TABLEGAMES_DATA_DIR"] = folder.name


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would walk every module and test.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report
