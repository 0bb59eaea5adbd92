"""Many websockets, read by one loop that times how long each message takes to reach them."""

import selectors
import time
from dataclasses import dataclass, field

from websocket import ABNF, WebSocket

PATIENCE_SECONDS = 120


@dataclass
class Flight:
    """Something sent, until each of these sockets has had a message that holds `sign`."""

    sign: bytes
    unreached: set[WebSocket]
    sent: float = field(default_factory=time.perf_counter)
    seconds: float = 0


class Room:
    """Every socket to every server, read by one loop."""

    def __init__(self) -> None:
        self._selector = selectors.DefaultSelector()
        self._flights: list[Flight] = []

    def add(self, socket: WebSocket) -> None:
        self._selector.register(socket, selectors.EVENT_READ, socket)

    def expect(self, sign: str, to: set[WebSocket]) -> Flight:
        self._flights.append(flight := Flight(sign.encode(), to))
        return flight

    def send(self, socket: WebSocket, text: str, sign: str, to: set[WebSocket]) -> Flight:
        flight = self.expect(sign, to)
        socket.send(text)
        return flight

    def listen(self, seconds: float) -> None:
        for key, _ in self._selector.select(max(seconds, 0)):
            kind, data = key.data.recv_data(control_frame=True)
            assert kind != ABNF.OPCODE_CLOSE, "The server closed a socket."
            assert b'"refusal":' not in data, data
            for flight in self._flights:
                if key.data in flight.unreached and flight.sign in data:
                    flight.unreached.remove(key.data)
                    flight.seconds = time.perf_counter() - flight.sent
            self._flights = [flight for flight in self._flights if flight.unreached]

    def listen_until(self, moment: float) -> None:
        while (left := moment - time.perf_counter()) > 0:
            self.listen(left)

    def land(self, flights: list[Flight]) -> None:
        deadline = time.perf_counter() + PATIENCE_SECONDS
        while any(flight.unreached for flight in flights):
            assert time.perf_counter() < deadline, "A message never arrived."
            self.listen(1)
