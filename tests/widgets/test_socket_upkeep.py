"""How a socket's messages are framed, and how one that has gone silent is found out."""

import asyncio
from contextlib import asynccontextmanager

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application
from tornado.websocket import websocket_connect
from websocket import ABNF

from tablegames_widgets.server import sockets
from tablegames_widgets.web import Screen
from tests import loops
from tests.browser.socket_phone import message, open_socket


class Blank(Screen):
    def render(self):
        return ""


@asynccontextmanager
async def served():
    """Its address, and its open sockets."""

    class Socket(sockets.ScreenSocket):
        open_now = set()  # noqa: RUF012

        def first_screen(self):
            return Blank()

    listening = bind_sockets(0, "127.0.0.1")
    server = HTTPServer(Application([("/", Socket)]))
    server.add_sockets(listening)
    try:
        yield f"ws://127.0.0.1:{listening[0].getsockname()[1]}/", Socket
    finally:
        server.stop()
        sockets.follower.cache_clear()


def test_pages_of_every_size_arrive_whole_and_in_order_though_the_phone_is_slow():
    around = len('{"html":""}')
    pages = ["a" * (size - around) for size in (125, 126, 65_535, 65_536, 9_000_000, 20)] + ["é"]

    async def heard():
        async with served() as (url, handler):
            phone = await websocket_connect(url)
            (socket,) = handler.open_now
            for page in pages:
                socket.show(page)
            return [await phone.read_message() for _ in pages]

    whole = [f'{{"html":"{page}"}}' for page in pages] == loops.run(heard())
    assert whole


def test_a_phone_that_neither_speaks_nor_answers_pings_is_closed():
    async def call_the_roll():
        async with served() as (url, handler):
            asleep, talking = [await asyncio.to_thread(open_socket, url) for _ in range(2)]
            answering = await websocket_connect(url)
            for _ in range(2 * sockets.CLOSE_AFTER_CALLS):
                handler.call_the_roll()
                for _ in range(2):  # So that a pong has had time to arrive.
                    talking.send(message("ping"))
                    assert (await asyncio.to_thread(talking.recv_frame)).opcode == ABNF.OPCODE_TEXT
            assert [asleep.recv_frame().opcode for _ in range(2)] == [
                ABNF.OPCODE_PING,
                ABNF.OPCODE_CLOSE,
            ]
            await answering.write_message(message("ping"))
            assert await answering.read_message() == '{"id":1}'

    loops.run(call_the_roll())
