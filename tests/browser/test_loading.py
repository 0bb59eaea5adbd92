"""Pages are light, and arrive over slow Wi-Fi and on a busy machine."""

import gzip
import math
import urllib.request
from pathlib import Path

import plotly
import pytest
from playwright.sync_api import expect

from tablegames.leader import PRESETS
from tablegames_widgets import site
from tablegames_widgets.leader.lab.plan import Plan
from tests.browser.driving import button
from tests.browser.wifi import Wifi, weigh
from tests.labs.classes import hand_out

# The widget manager's sleeps between looks for a widget, as a busy machine stretches them.
OVERSLEEP = """
const punctual = setTimeout;
window.setTimeout = (task, ms, ...rest) => punctual(task, ms === 100 ? 4000 : ms, ...rest);
"""


@pytest.mark.parametrize(
    ("path", "ready", "most"),
    [("tablegames/open/lab?token={}", "tg-dish", 2_500_000), ("join", "input", 100_000)],
)
def test_a_first_visit_is_light_and_a_second_a_tenth_of_it(server, visit, path, ready, most):
    context, address = visit("about:blank").context, server.url(path.format(server.token))
    with Wifi(server) as wifi:
        first, second = (weigh(context, wifi, address, ready) for _ in range(2))
    assert 10 * second < first < most


def test_a_pupils_dish_is_usable_after_300_kb(server, visit):
    classroom = site.classrooms().start("9B")
    hand_out(classroom, Plan.of(PRESETS[0]))
    with Wifi(server) as wifi:
        phone = visit(wifi.url(server.url(f"join?code={classroom.register.code}")), size=(360, 740))
        phone.get_by_role("textbox", name="Your name").fill("Ada")
        button(phone, "Join").click()
        button(phone, "Step").click()
        expect(phone.locator("tg-dish")).to_contain_text("Meeting 1 of 500")
        print(f"From the join code to a first meeting: {wifi.carried / 1000:.0f} kB")
        assert wifi.carried < 300_000
        phone.goto("about:blank")


@pytest.mark.parametrize(("accepted", "unpack"), [("gzip", gzip.decompress), ("identity", bytes)])
def test_a_script_arrives_whole_compressed_or_not(server, accepted, unpack):
    address = server.url("tablegames/plotly.min.js")
    request = urllib.request.Request(address, headers={"Accept-Encoding": accepted})
    script = Path(plotly.__file__).with_name("package_data") / "plotly.min.js"
    assert unpack(urllib.request.urlopen(request).read()) == script.read_bytes()


def test_a_slow_page_calls_for_its_kernel_and_starts_again_if_that_has_gone(server, browser):
    with Wifi(server, megabits=3) as wifi, browser.new_page() as page:
        with page.expect_response("**/tablegames/loading/*") as call:
            page.goto(wifi.url(server.page_url("home")), wait_until="commit")
        assert call.value.status == 204
        kernel = call.value.url.rpartition("/")[2]
        address = server.url(f"api/kernels/{kernel}?token={server.token}")
        urllib.request.urlopen(urllib.request.Request(address, method="DELETE"))
        page.wait_for_function("document.body?.innerText.includes('Trying again')")
        wifi.megabits = math.inf
        expect(page.locator(".home")).to_be_visible()
        page.goto("about:blank")


def test_a_busy_machine_finds_its_widget_without_a_reload(server, visit):
    page, loads = visit(server.home), []
    expect(page.locator(".home")).to_be_visible()
    page.add_init_script(OVERSLEEP)
    page.on("domcontentloaded", lambda _: loads.append(page.url))
    page.reload()
    expect(page.locator(".home").or_(page.get_by_text("Error displaying widget"))).to_be_visible()
    assert page.locator(".home").is_visible()
    assert len(loads) == 1


def test_the_lab_comes_though_its_state_misses_the_managers_four_seconds(server, visit):
    page, missed = visit("about:blank"), []

    def lose_the_state(socket):
        def pass_on(message):
            (missed.append if "update_states" in str(message) else socket.send)(message)

        socket.connect_to_server().on_message(pass_on)

    page.route_web_socket("**/api/kernels/**", lose_the_state)
    page.goto(server.page_url("lab"))
    expect(page.locator("tg-dish")).to_be_visible()
    assert len(missed) == 1
