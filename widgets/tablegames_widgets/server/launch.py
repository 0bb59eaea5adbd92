"""The `tablegames` command's server: a real jupyter-server, with Voila and JupyterLab."""

import gc
import os
import secrets
import signal
import subprocess
import sys
import warnings
import webbrowser
from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

from tablegames.engine import Refusal

from .. import site

USUAL_PORT = 8866
PORTS_TO_TRY = 100


class _Server(ServerApp):
    def init_signal(self) -> None:
        """Stop, kernels and all, on the first Ctrl-C: nothing can be lost, so nothing is asked."""
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: self.stop(from_signal=True))

    def _find_http_port(self) -> None:
        self.log.disabled = True
        try:
            super()._find_http_port()
        except SystemExit:
            raise Refusal(f"Port {self.port} is taken. Choose another with --port.") from None
        finally:
            self.log.disabled = False


def serve(
    port: int | None, *, browser: bool, lan: bool, data_dir: Path | None, lessons: Path | None
) -> None:
    """Start at the home page or, given a folder of `lessons`, in JupyterLab there."""
    folder = (data_dir or site.data_dir()).expanduser().resolve()
    os.environ[site.DATA_DIR] = str(folder)
    site.store()
    token = secrets.token_hex(24)
    config = Config()
    config.IdentityProvider.token = token
    config.MappingKernelManager.transport_encryption = "auto"
    config.ServerApp.update(
        ip="0.0.0.0" if lan else "127.0.0.1",
        port=USUAL_PORT if port is None else port,
        port_retries=PORTS_TO_TRY if port is None else 0,
        root_dir=str(lessons or folder),
        default_url="/tablegames/",
        open_browser=False,
        allow_root=True,
        terminals_enabled=False,
        log_level="ERROR",
        tornado_settings={"page_config_hook": _without_news},
        jpserver_extensions={"jupyter_lsp": False},
    )
    # Its news, update checks and extension catalogue would all call other servers.
    config.LabApp.update(
        log_level="ERROR",
        news_url=None,
        check_for_updates_class="jupyterlab.NeverCheckForUpdate",
        extension_manager="readonly",
    )
    # Jupyter's notes to its own developers would only worry a teacher.
    warnings.showwarning = lambda *_, **__: None
    server = _Server.instance(config=config)
    server.initialize(argv=[])
    if lan:
        os.environ[site.LAN_PORT] = str(server.port)
    page = f"{server.base_url}lab?token={token}" if lessons else site.url(token=token)
    address = f"http://127.0.0.1:{server.port}{page}"

    def announce() -> None:
        print(f"tablegames is at {address}\nPress Ctrl-C to stop. Games are kept in {folder}.")
        sys.stdout.flush()
        if browser:
            webbrowser.open(address)

    server.io_loop.add_callback(announce)
    compiler = _compile_kernel()
    # Or each full collection would walk all of Jupyter, and stop every table for a moment.
    gc.freeze()
    try:
        server.start()
    finally:
        compiler.kill()
        compiler.wait()


def _without_news(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """JupyterLab would greet every pupil by asking whether they want Jupyter's news."""
    news = "@jupyterlab/apputils-extension:announcements"
    return page | {"disabledExtensions": [*page.get("disabledExtensions", ()), news]}


def _compile_kernel() -> subprocess.Popen[bytes]:
    """The first lab would wait for numba to compile, so that starts now, in a passing process."""
    command = [sys.executable, "-P", "-c", "from tablegames.leader import warm_up; warm_up()"]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
