"""A phone that wakes does not wait for its pings to go unanswered."""

import pytest
from playwright.sync_api import expect

KEEP_THE_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(address) { super(address); sockets.push(this); }
}"""
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture
def phone(server, visit):
    """Its clock stands still, so that only a test's own waits can bring a new socket."""
    page = visit("about:blank")
    page.add_init_script(KEEP_THE_SOCKETS)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto(server.url("join"))
    expect(page.get_by_label("The code on the board")).to_be_visible()
    return page


def sockets_after(phone, milliseconds):
    phone.clock.run_for(milliseconds)
    return phone.evaluate("sockets.length")


def test_a_closed_socket_is_replaced_at_once(phone):
    phone.evaluate(f"sockets[0].close(); {WAKE}")
    assert sockets_after(phone, 1) == 2


def test_a_silent_socket_is_replaced_and_one_that_answers_is_kept(phone):
    phone.evaluate(
        f"new Promise((heard) => {{ sockets[0].addEventListener('message', heard); {WAKE} }})"
    )
    assert sockets_after(phone, 1600) == 1
    phone.evaluate(f"sockets[0].send = () => {{}}; {WAKE}")
    assert sockets_after(phone, 1600) == 2
