"""A school's Wi-Fi between the browser and a server: it counts every byte, and can be slow."""

import math
import socket
import socketserver
import threading
import time
from contextlib import suppress

PACKET = 4096


class Wifi(socketserver.ThreadingTCPServer):
    """A relay on a port of its own. All connections share the one link to the browser."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server, megabits=math.inf):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.server = server
        self.megabits = megabits
        self.carried = 0
        self.link = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def url(self, address):
        return address.replace(self.server.origin, f"http://127.0.0.1:{self.server_address[1]}")

    def carry(self, source, sink, downwards):
        with suppress(OSError):
            while data := source.recv(PACKET):
                if downwards:
                    with self.link:
                        time.sleep(len(data) * 8 / (self.megabits * 1e6))
                self.carried += len(data)
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        wifi = self.server
        with socket.create_connection(("127.0.0.1", wifi.server.port)) as far:
            threading.Thread(
                target=wifi.carry, args=(self.request, far, False), daemon=True
            ).start()
            wifi.carry(far, self.request, True)


def weigh(context, wifi, address, ready):
    """The bytes, both ways, of one visit in a new tab, until `ready` shows and a second more."""
    before = wifi.carried
    page = context.new_page()
    page.goto(wifi.url(address), wait_until="commit")
    page.locator(ready).first.wait_for()
    page.wait_for_timeout(1000)
    carried = wifi.carried - before
    page.goto("about:blank")
    return carried
