"""Ends the kernels of Voila pages that went away without saying goodbye."""

import time
from typing import Any

from jupyter_core.utils import ensure_async
from traitlets import TraitError

from .notebooks import FOLDER

# A page that drops out for longer gets its banner, and resumes with a new kernel.
GONE_AFTER_SECONDS = 10
# Counted from the last word of a page that is still loading.
NEVER_CAME_AFTER_SECONDS = 60


class Reaper:
    def __init__(self, kernels: Any) -> None:
        self._kernels = kernels
        self._deadlines: dict[str, float] = {}

    def wait_for(self, kernel_id: str) -> None:
        """Its page is still loading."""
        self._deadlines[kernel_id] = time.monotonic() + NEVER_CAME_AFTER_SECONDS

    async def reap(self) -> None:
        now = time.monotonic()
        ours = [kernel for kernel in self._kernels.list_kernel_ids() if self._is_ours(kernel)]
        self._deadlines = {
            kernel: now + GONE_AFTER_SECONDS
            if self._is_connected(kernel)
            else self._deadlines.get(kernel, now + NEVER_CAME_AFTER_SECONDS)
            for kernel in ours
        }
        for kernel, deadline in self._deadlines.items():
            if deadline < now and kernel in self._kernels:
                await ensure_async(self._kernels.shutdown_kernel(kernel, now=True))

    def _is_connected(self, kernel_id: str) -> bool:
        """Jupyter cannot describe a kernel that is still starting, which has no activity yet."""
        try:
            return bool(self._kernels.kernel_model(kernel_id)["connections"])
        except (AttributeError, TraitError):
            return False

    def _is_ours(self, kernel_id: str) -> bool:
        """Only Voila's request, in the kernel's environment, tells it from a JupyterLab one."""
        launch = getattr(self._kernels.get_kernel(kernel_id), "_launch_args", None) or {}
        return f"/voila/render/{FOLDER}/" in launch.get("env", {}).get("VOILA_REQUEST_URL", "")
