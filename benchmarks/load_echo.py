"""The yardstick for `load`: bare tornado, echoing each message to every socket of its table."""

import asyncio
from collections import defaultdict

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application
from tornado.websocket import WebSocketHandler

TABLES: defaultdict[str, list["Echo"]] = defaultdict(list)


class Echo(WebSocketHandler):
    def open(self, *path: str, **_named: str) -> None:
        self.set_nodelay(True)
        self.table = TABLES[path[0]]
        self.table.append(self)

    def on_message(self, message: str | bytes) -> None:
        for socket in self.table:
            socket.write_message(message)


async def main() -> None:
    sockets = bind_sockets(0, "127.0.0.1")
    HTTPServer(Application([(r"/(\w+)", Echo)])).add_sockets(sockets)
    print(sockets[0].getsockname()[1], flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
