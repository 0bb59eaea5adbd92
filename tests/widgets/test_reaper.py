from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

from tablegames_widgets.server import reaper
from tests import loops


class Kernels(dict):
    """As much of Jupyter's kernel manager as the reaper uses. No page has connected."""

    get_kernel = dict.get

    def list_kernel_ids(self):
        return list(self)

    def kernel_model(self, kernel):
        return {"last_activity": self[kernel].last_activity.isoformat(), "connections": 0}

    def shutdown_kernel(self, kernel, now):
        del self[kernel]


@pytest.mark.parametrize("last_activity", [None, datetime.now(UTC)], ids=["starting", "started"])
def test_a_kernel_waits_while_its_page_is_loading_and_no_longer(monkeypatch, last_activity):
    launch = {"env": {"VOILA_REQUEST_URL": "/voila/render/tablegames-notebooks/lab.ipynb"}}
    kernel = ServerKernelManager()
    kernel._launch_args = launch
    if last_activity:
        kernel.last_activity = last_activity
    kernels = Kernels(slow=kernel, closed=kernel)
    keeper = reaper.Reaper(kernels)

    def left_at(seconds):
        monkeypatch.setattr(reaper, "time", SimpleNamespace(monotonic=lambda: seconds))
        loops.run(keeper.reap())
        return set(kernels)

    assert left_at(0) == {"slow", "closed"}
    for seconds in (50, 100, 150):
        assert "slow" in left_at(seconds)
        keeper.wait_for("slow")
    assert left_at(200) == {"slow"}
    assert left_at(211) == set()
