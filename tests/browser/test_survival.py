"""Kernels and servers come and go, and no move is lost."""

import json
import shutil
import socket
import urllib.error
import urllib.request

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.access import faults
from tests.browser.driving import button, eventually, lay_table, play_moves, point_in_log


def status_of(url):
    try:
        return urllib.request.urlopen(url).status
    except urllib.error.HTTPError as error:
        return error.code


def last_activity(server):
    status = urllib.request.urlopen(server.url(f"api/status?token={server.token}"))
    return json.load(status)["last_activity"]


def resume(page):
    with page.expect_navigation():
        button(page, "Resume").click()


def test_a_game_outlives_its_kernel_then_its_server_then_its_disk(own_server, visit):
    table = lay_table("ward")
    projector = visit(own_server.url(f"tablegames/watch/{table.id}"))
    expect(projector.locator(".stage")).to_be_visible()
    before = last_activity(own_server)
    eventually(lambda: last_activity(own_server) > before)
    assert own_server.kernels() == [], "A projector alone keeps the server awake."

    page = visit(own_server.page_url("ward", table=table.id))
    play_moves(page, 3)
    at = point_in_log(page)
    (kernel,) = own_server.kernels()
    kernel.kill()
    resume(page)
    assert point_in_log(page) == at

    play_moves(page, 1)
    at = point_in_log(page)
    own_server.kill()
    expect(projector.get_by_role("alert")).to_contain_text("lost touch")
    assert not faults(projector)
    own_server.start()
    resume(page)
    assert point_in_log(page) == at
    button(page, "Safety pause").click()
    expect(projector.get_by_role("heading", name="Paused")).to_be_visible()
    button(page, "Carry on").click()
    projector.close()

    play_moves(page, 1)
    stage, step = page.locator(".stage").inner_text(), page.locator("tg-backup").get_attribute("at")
    page.wait_for_function("at => Object.values(localStorage).join().includes(at)", arg=f'"{step}"')
    page.goto("about:blank")
    own_server.stop()
    shutil.rmtree(own_server.data_dir)
    own_server.start()
    page.goto(own_server.home)
    button(page, "kept by this browser").click()
    expect(page.locator(".stage")).to_have_text(stage, use_inner_text=True)


def test_a_page_of_several_widgets_raises_one_banner(own_server, visit):
    cells = [nbformat.v4.new_code_cell("from tablegames_widgets import home\nhome()") for _ in "ab"]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), own_server.data_dir / "two.ipynb")
    query = f"template=tablegames&token={own_server.token}"
    page = visit(own_server.url(f"voila/render/two.ipynb?{query}"))
    expect(page.locator(".home")).to_have_count(2)
    own_server.kill()
    page.wait_for_function(
        "[...document.querySelectorAll('.tg-screen')].every((s) => s.parentNode.tablegames.isLost)"
    )
    expect(button(page, "Resume")).to_have_count(1)


def test_kernels_end_with_their_pages_and_with_ctrl_c(own_server, visit):
    pages = [visit(own_server.home) for _ in range(3)]
    for page in pages:
        expect(page.locator(".home")).to_be_visible()
    with pages[0].expect_response(lambda response: "shutdown" in response.url) as goodbye:
        pages[0].evaluate("window.dispatchEvent(new Event('beforeunload'))")
    assert goodbye.value.status == 204
    pages[1].close()  # As a crashed tab does, with no goodbye.
    eventually(lambda: len(own_server.kernels()) == 1)

    children = own_server.children()
    own_server.stop()
    assert own_server.process.returncode == 0
    assert psutil.wait_procs(children, timeout=5)[1] == []


def test_the_server_listens_on_loopback_and_wants_its_token(server):
    connections = psutil.Process(server.process.pid).net_connections()
    assert {c.laddr.ip for c in connections if c.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    assert status_of(server.url("api/kernels")) == 403
    assert "/login" in urllib.request.urlopen(server.url("tablegames/open/ward")).url


@pytest.mark.parametrize(("origin", "status"), [("http://other.example", b"403"), (None, b"101")])
def test_a_socket_answers_only_our_own_pages(server, origin, status):
    request = (
        f"GET {server.base_url}tablegames/watch/x/socket HTTP/1.1\r\n"
        f"Host: 127.0.0.1:{server.port}\r\nOrigin: {origin or server.origin}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: dGFibGVnYW1lcy10ZXN0cw==\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(request.encode())
        assert connection.recv(100).split()[1] == status
