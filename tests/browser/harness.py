"""A real server and a real Chromium. The benchmarks use these too."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

import psutil
from playwright.sync_api import sync_playwright

from scripts.environment import CHROMIUMS

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Server:
    """The `tablegames` command, on a free port of this machine."""

    def __init__(self, data_dir, base_url="/", port=0, flags=(), python=sys.executable):
        self.python = Path(python)
        self.data_dir = Path(data_dir)
        self.base_url = base_url
        self.port = port
        self.flags = flags
        self.start()

    def start(self):
        config = self.data_dir / "jupyter"
        config.mkdir(parents=True, exist_ok=True)
        (config / "jupyter_server_config.py").write_text(
            f"c.ServerApp.base_url = {self.base_url!r}"
        )
        self.log = self.data_dir / "server.log"
        command = [self.python.with_name("tablegames"), "--no-browser", *self.flags]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), "--data-dir", self.data_dir],
                env=os.environ
                | {"JUPYTER_CONFIG_DIR": str(config), "JUPYTER_RUNTIME_DIR": str(config)},
                cwd=self.data_dir,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        address = re.compile(r"(http://127.0.0.1:(\d+))\S*token=(\w+)")
        found = next(filter(None, map(address.search, self.process.stdout)), None)
        assert found, self.log.read_text()
        self.home, self.origin, self.token = found[0], found[1], found[3]
        self.port = int(found[2])

    def url(self, path):
        return f"{self.origin}{self.base_url}{path}"

    def page_url(self, notebook, **query):
        return self.url(f"tablegames/open/{notebook}?{urlencode(query | {'token': self.token})}")

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kernels(self):
        return [child for child in self.children() if _is_kernel(child)]

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
        try:
            self.process.communicate(timeout=30)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def kill(self):
        for process in [psutil.Process(self.process.pid), *self.children()]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.communicate()


def _is_kernel(process):
    try:
        return "ipykernel_launcher" in process.cmdline()
    except psutil.Error:
        return False


@contextmanager
def chromium():
    """The one named by CHROMIUM, or one on the PATH, or else Playwright's own."""
    names = filter(None, (os.environ.get("CHROMIUM"), *CHROMIUMS))
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()
