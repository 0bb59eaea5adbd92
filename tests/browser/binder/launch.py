"""A server started as BinderHub starts one."""

import os
import secrets
import socket
import subprocess
from urllib.error import URLError
from urllib.request import urlopen

from tests.browser.driving import eventually
from tests.browser.harness import Server


class Launch(Server):
    """The arguments are those of `BinderSpawnerMixin.get_args`, but for two: it listens on this
    machine alone, and may run as root."""

    def __init__(self, image):
        super().__init__(image.home, "/user/owner-tablegames-k3x9q2ab/", python=image.python)

    def start(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.origin, self.token = f"http://127.0.0.1:{self.port}", secrets.token_urlsafe(16)
        self.home = self.url(f"tablegames?token={self.token}")
        settings = {
            "base_url": self.base_url,
            "token": self.token,
            "trust_xheaders": True,
            "allow_origin": "*",
            "allow_origin_pat": ".*",
        }
        arguments = ["--ip=127.0.0.1", f"--port={self.port}", "--allow-root"] + [
            f"--{app}.{name}={value}"
            for app in ("NotebookApp", "ServerApp")
            for name, value in settings.items()
        ]
        hosted = {
            "BINDER_LAUNCH_HOST": "https://binder.example/",
            "BINDER_REPO_URL": "https://git.example/owner/tablegames",
            "BINDER_PERSISTENT_REQUEST": "v2/gh/owner/tablegames/0123abc",
            "BROWSER": "true",  # A container has none to open.
            "CPU_LIMIT": "1.0",
            "JUPYTERHUB_SERVICE_PREFIX": self.base_url,
        }
        self.log = self.data_dir / ".jupyter-server-log.txt"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [self.data_dir / "binder" / "start", "jupyter-lab", *arguments],
                env=os.environ | hosted,
                cwd=self.data_dir,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        eventually(self._answers, seconds=120)

    def stop(self):
        self.process.terminate()  # At Ctrl-C, JupyterLab would ask whether we are sure.
        super().stop()

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            with urlopen(self.url("api")):
                return True
        except URLError:
            return False
