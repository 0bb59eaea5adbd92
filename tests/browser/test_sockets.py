"""What a device with no token can and cannot do, over real sockets to a real server."""

import sys
import time
from datetime import datetime
from http.client import HTTPConnection

import msgspec
import psutil
import pytest
import websocket

from tablegames_widgets import site
from tablegames_widgets.web import limits
from tests.browser.driving import eventually
from tests.browser.socket_phone import SocketPhone, lay_class, message, open_socket, seat_phones


def seated(server):
    classroom, (table,) = lay_class(site.classrooms(), 1)
    table.classroom = classroom
    seat_phones(server.url("join"), classroom.register.code, [table])
    yield table
    for phone in table.phones.values():
        phone.close()


@pytest.fixture
def table(server):
    yield from seated(server)


@pytest.fixture
def own_table(own_server):
    yield from seated(own_server)


@pytest.fixture
def bystander(table):
    """A phone whose go it is not."""
    return next(phone for seat, phone in table.phones.items() if seat != table.next.seat)


def assert_play_goes_on(table):
    assert table.play() is None
    assert table.is_kept_in(site.tables())


def fetch(server, path, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request(method, server.base_url + path, headers=headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def test_a_move_reaches_every_phone_unasked_and_counts_once(table):
    go = table.next
    assert table.play() is None
    for phone in table.phones.values():
        while phone.at != f"0.{go.after}":
            phone.hear()
    assert "made already" in table.phones[go.seat].do("play", **go.fields)
    assert table.is_kept_in(site.tables())


def test_a_long_message_is_told_the_limit(table, bystander):
    assert "at most 64 kB" in bystander.do("draft", words="x" * limits.MAX_MESSAGE_BYTES)
    assert bystander.do("ping") is None
    assert_play_goes_on(table)


def test_a_huge_message_closes_its_own_socket_and_keeps_its_seat(table, bystander):
    seat = bystander.seat
    with pytest.raises((OSError, websocket.WebSocketException)):
        bystander.do("draft", words="x" * 2 * limits.MAX_MESSAGE_BYTES)
    assert_play_goes_on(table)
    bystander.close()
    bystander.connect()
    assert bystander.seat == seat


def test_a_phone_that_is_too_fast_is_slowed_alone(table, bystander):
    for _ in range(400):
        bystander.send("ping")
    refusals = [bystander.reply() for _ in range(400)]
    assert not any(refusals[:90])
    assert set(refusals) == {None, "That is too fast. Wait a moment, then try again."}
    assert_play_goes_on(table)
    eventually(lambda: bystander.do("ping") is None)


def test_one_tab_too_many_is_told_so(table, bystander):
    def another_tab():
        return SocketPhone(bystander.join_url, cookie=bystander.cookie)

    tabs = [another_tab() for _ in range(limits.MAX_SOCKETS_A_DEVICE)]
    assert {tab.seat for tab in tabs[:-1]} == {bystander.seat}
    assert "Too many tabs" in tabs[-1].page
    assert_play_goes_on(table)
    for tab in tabs:
        tab.close()
    eventually(lambda: another_tab().seat == bystander.seat)


def test_wrong_codes_are_slowed_for_that_phone_alone(server, table):
    guesser, code = SocketPhone(server.url("join")), table.classroom.register.code
    refusals = [guesser.do("code", code="AAAAAA") for _ in range(20)]
    assert "No class has that code" in refusals[0]
    assert "Too many wrong codes" in guesser.do("code", code=code)
    assert SocketPhone(server.url("join")).do("code", code=code) is None


def test_junk_gets_a_refusal(table, bystander):
    junk = ["", "hello", "[]", "{}", "[" * 20_000, '{"id": "x", "action": 1}', '{"id": 1e999}']
    junk += ['{"id": 1, "action": "\\ud800"}', '{"id": ' + "[" * 900 + "]" * 900 + "}"]
    junk += [message("play"), message("play", at=[]), message("play", at="0.0", type="nothing")]
    junk += [message(action) for action in ("", "render", "redo", "invite", "wording")]
    for text in junk:
        bystander.socket.send(text)
        refusal = bystander.reply()
        assert refusal, text
        assert "Something went wrong" not in refusal, text
    bystander.socket.send_binary(b"\xff\x00")
    assert bystander.reply()
    assert_play_goes_on(table)


def test_a_cookie_and_a_code_open_nothing_of_the_teachers(server, table, bystander):
    code = table.classroom.register.code
    home = "tablegames-notebooks/home.ipynb"
    paths = ["tablegames/", "tablegames/open/ward", "tablegames/edit/lab", "tablegames/notes/"]
    paths += ["api/kernels", "api/sessions", f"api/contents/{home}", "files/tablegames.sqlite"]
    for path in paths:
        assert fetch(server, f"{path}?token={server.token}").status in (200, 302), path
    for path in [*paths, "lab", f"voila/render/{home}", "voila/files/tablegames.sqlite"]:
        for token in (code, bystander.cookie.partition("=")[2]):
            answer = fetch(server, f"{path}?code={code}&token={token}", Cookie=bystander.cookie)
            sent_to = answer.getheader("Location", "")
            assert answer.status == 403 or sent_to.startswith(f"{server.base_url}login"), path
    assert fetch(server, "api/kernels", "POST", Cookie=bystander.cookie).status == 403


def test_a_socket_needs_a_cookie_and_a_page_of_ours(server):
    assert "must allow this page" in open_socket(server.url("join/socket")).recv()
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Origin": "http://127.0.0.1:1"}
    assert fetch(server, "join/socket", **upgrade).status == 403


def test_presence_follows_the_sockets(table, bystander):
    classroom = table.classroom
    classroom.refresh()
    pupils = {pupil.seat: pupil.id for pupil in classroom.register.pupils}
    everyone = set(pupils.values())
    eventually(lambda: classroom.connected() == everyone)
    bystander.close()
    eventually(lambda: classroom.connected() == everyone - {pupils[bystander.seat]})
    bystander.connect()
    eventually(lambda: classroom.connected() == everyone)


def test_a_move_counts_as_activity_so_that_a_host_keeps_the_server(server, table):
    before = time.time()
    assert table.play() is None
    status = msgspec.json.decode(fetch(server, f"api/status?token={server.token}").body)
    assert datetime.fromisoformat(status["last_activity"]).timestamp() >= before


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process.")
def test_a_full_disk_is_explained_and_play_goes_on_once_there_is_room(own_server, own_table):
    process, table = psutil.Process(own_server.process.pid), own_table
    assert_play_goes_on(table)
    room = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, room[1]))
    assert "Check the space on the teacher's computer" in table.play()
    phone = table.phones[table.next.seat]
    phone.close()
    phone.connect()
    assert phone.at == f"0.{table.position}"
    assert table.is_kept_in(site.tables())

    process.rlimit(psutil.RLIMIT_FSIZE, room)
    assert_play_goes_on(table)
    assert site.store().sql("PRAGMA integrity_check") == [("ok",)]
