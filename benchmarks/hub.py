"""A teacher and a phone under a real JupyterHub, on loopback.

`jupyterhub` (installed beside tablegames) and `configurable-http-proxy` must be on the PATH.
Run from the project's root: `python -m benchmarks.hub`.
"""

import os
import secrets
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, expect

from tests.browser.driving import button, eventually, open_menu, play_moves, point_in_log
from tests.browser.harness import chromium

CONFIG = Path(__file__).with_name("hub_config.py").resolve()
PASSWORD = secrets.token_hex(16)
PATIENCE_MS = 90_000


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


@contextmanager
def running_hub(folder: Path) -> Iterator[str]:
    ports = free_ports(3)
    settings = {"HUB_PORTS": " ".join(map(str, ports)), "HUB_PASSWORD": PASSWORD}
    log = folder / "hub.log"
    with log.open("w") as output:
        command = ["jupyterhub", "-f", str(CONFIG)]
        hub = subprocess.Popen(
            command, cwd=folder, env=os.environ | settings, stdout=output, stderr=output
        )
    try:
        eventually(lambda: hub.poll() is not None or "is now running" in log.read_text(), 90)
        yield f"http://127.0.0.1:{ports[0]}"
    except Exception:
        print(log.read_text()[-6000:])
        raise
    finally:
        hub.terminate()  # It stops its proxy and the teacher's server.
        hub.wait(60)


def new_device(browser: Browser, url: str, width: int, height: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height})
    page.set_default_timeout(PATIENCE_MS)
    page.goto(url)
    return page


def teacher_starts_a_game(browser: Browser, hub: str) -> Page:
    page = new_device(browser, hub, 1024, 768)
    page.get_by_label("Username").fill("teacher")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    page.get_by_role("link", name="Play Diagnostic Ward").click()
    button(page, "Start the game").click()
    open_menu(page, "Phones")
    button(page, "Get a join code").click()
    assert page.url.startswith(f"{hub}/user/teacher/voila/"), page.url
    print("The teacher signed in, and her Voila pages work under /user/teacher/")
    return page


def phone_joins_and_moves(browser: Browser, hub: str, panel: Page) -> Page:
    address = f"{hub}/user/teacher/join"
    expect(panel.locator(".address").first).to_have_text(address.removeprefix("http://"))
    code = panel.locator(".join-code").first.inner_text()
    phone = new_device(browser, f"{address}?code={code}", 360, 740)
    phone.get_by_label("Your name").fill("Ada")
    button(phone, "Join").click()
    play_moves(phone, 1)
    expect(panel.locator("[data-at]").first).to_have_attribute("data-at", point_in_log(phone))
    assert [cookie["name"] for cookie in phone.context.cookies()] == ["tablegames-device"]
    print("A phone with no Hub login joined through the proxy, and its move reached the panel")

    panel.bring_to_front()
    open_menu(panel, "Phones")
    play_moves(panel, 1)
    expect(phone.locator("[data-at]")).to_have_attribute("data-at", point_in_log(panel))
    print("The panel's move reached the phone")
    return phone


def phone_is_kept_out(phone: Page, hub: str) -> None:
    for path in ("api/kernels", "api/contents"):
        assert phone.request.get(f"{hub}/user/teacher/{path}").status == 403, path
    for path in (
        "tablegames/",
        "tablegames/notes/",
        "voila/render/tablegames-notebooks/home.ipynb",
    ):
        phone.goto(f"{hub}/user/teacher/{path}")
        assert phone.url.startswith(f"{hub}/hub/login"), path
    print("The phone was refused kernels and files, and the teacher's pages asked it to sign in")


def main() -> None:
    expect.set_options(timeout=PATIENCE_MS)
    with (
        tempfile.TemporaryDirectory() as folder,
        running_hub(Path(folder)) as hub,
        chromium() as browser,
    ):
        panel = teacher_starts_a_game(browser, hub)
        phone_is_kept_out(phone_joins_and_moves(browser, hub, panel), hub)


if __name__ == "__main__":
    main()
