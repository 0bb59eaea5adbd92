"""300 seats at 50 Ward tables on one server, against a bare websocket echo at the same load.

Run from the project's root: `python -m benchmarks.load [TABLES]`.
"""

import gc
import os
import selectors
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

import psutil
from websocket import ABNF, WebSocket

from tablegames_widgets import site
from tests.browser.harness import Server
from tests.browser.socket_phone import (
    SEATS,
    ScriptedTable,
    SocketPhone,
    lay_class,
    message,
    open_socket,
)

SPELLS, SECONDS_A_SPELL = 4, 5
PATIENCE_SECONDS = 120


@dataclass
class Flight:
    """Something sent, until each of these sockets has had a message that holds `sign`."""

    sign: bytes
    unreached: set[WebSocket]
    sent: float = field(default_factory=time.perf_counter)
    seconds: float = 0


class Room:
    """Every socket to either server, read by one loop."""

    def __init__(self) -> None:
        self._selector = selectors.DefaultSelector()
        self._flights: list[Flight] = []

    def add(self, socket: WebSocket) -> None:
        self._selector.register(socket, selectors.EVENT_READ, socket)

    def send(self, socket: WebSocket, text: str, sign: str, to: set[WebSocket]) -> Flight:
        self._flights.append(flight := Flight(sign.encode(), to))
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


@contextmanager
def echo_server() -> Iterator[tuple[str, int]]:
    command = [sys.executable, "-m", "benchmarks.load_echo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield f"http://127.0.0.1:{int(process.stdout.readline())}", process.pid
        finally:
            process.kill()


def join_at_once(room: Room, server: Server, code: str, tables: list[ScriptedTable]) -> float:
    """Everybody presses Join together. Returns the seconds until the last has a seat."""
    places = [(table, seat) for table in tables for seat in SEATS]
    classroom = site.classrooms().with_code(code)
    assert classroom
    pupils = classroom.enrol(f"Pupil {number}" for number in range(len(places)))
    classroom.seat({p.id: (t.id, seat) for p, (t, seat) in zip(pupils, places, strict=True)})
    for table, seat in places:
        table.phones[seat] = SocketPhone(server.url("join"), code)
        room.add(table.phones[seat].socket)
        room.listen(0)
    start, flights = time.perf_counter(), []
    for pupil, (table, seat) in zip(pupils, places, strict=True):
        socket = table.phones[seat].socket
        flights.append(room.send(socket, message("join", pupil=pupil.id), "data-by=", {socket}))
    room.land(flights)
    return time.perf_counter() - start


def spell(
    room: Room, tables: list[ScriptedTable], echoes: dict[str, dict[str, WebSocket]] | None
) -> list[float]:
    """Each table moves once a second, at its own random point in the second."""
    rng = Random(tables[0].made)
    phases = sorted(rng.random() for _ in tables)
    start, flights = time.perf_counter(), list[Flight]()
    for second in range(SECONDS_A_SPELL):
        for phase, table in zip(phases, tables, strict=True):
            go = table.goes[table.made + second]
            if echoes:
                sockets, sign = echoes[table.id], f'"0.{go.before}"'
            else:
                sockets = {seat: phone.socket for seat, phone in table.phones.items()}
                sign = rf"data-at=\"0.{go.after}\""
            text = message("play", **go.fields)
            room.listen_until(start + second + phase)
            if second:  # Nobody moves before they have seen the last move.
                room.land([flights[-len(tables)]])
            flights.append(room.send(sockets[go.seat], text, sign, set(sockets.values())))
    room.land(flights)
    return [flight.seconds for flight in flights]


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def measure(server: Server, count: int, echo_url: str, echo_pid: int) -> None:
    processes = psutil.Process(echo_pid), psutil.Process(server.process.pid)
    psutil.wait_procs(server.children(), timeout=5)  # It compiles Leader's kernel as it starts.
    empty = processes[1].memory_info().rss
    classroom, tables = lay_class(site.classrooms(), count)
    room = Room()
    echoes = {t.id: {seat: open_socket(f"{echo_url}/{t.id}") for seat in SEATS} for t in tables}
    for sockets in echoes.values():
        for socket in sockets.values():
            room.add(socket)
    seats = count * len(SEATS)
    joining = join_at_once(room, server, classroom.register.code, tables)
    print(f"{seats} phones of one class pressed Join together, and all sat in {joining:.1f} s")

    room.listen_until(time.perf_counter() + 2)
    gc.disable()  # A pause in this process would be blamed on a server.
    before = [cpu_seconds(process) for process in processes]
    bare, ours = list[float](), list[float]()
    for _ in range(SPELLS):
        bare += spell(room, tables, echoes)
        ours += spell(room, tables, None)
        for table in tables:
            table.made += SECONDS_A_SPELL
    slow = [statistics.quantiles(seconds, n=20)[-1] for seconds in (bare, ours)]
    for index, (name, seconds) in enumerate({"echo": bare, "tablegames": ours}.items()):
        cpu = (cpu_seconds(processes[index]) - before[index]) / len(seconds)
        print(
            f"{name}: median {1000 * statistics.median(seconds):.2f} ms,"
            f" 95th percentile {1000 * slow[index]:.2f} ms, worst {1000 * max(seconds):.0f} ms,"
            f" server CPU {1000 * cpu:.2f} ms a move"
        )
    print(f"95th percentile: {slow[1] / slow[0]:.1f} times the echo's (target: at most 5)")
    assert all(table.is_kept_in(site.tables()) for table in tables), "A move was lost or doubled."
    print(f"{len(ours)} moves, none lost or doubled")
    grown = processes[1].memory_info().rss - empty
    print(f"memory: {grown / seats / 1e6:.2f} MB a seat (target: under 1)")


def main(tables: int = 50) -> None:
    with tempfile.TemporaryDirectory() as folder, echo_server() as echo:
        os.environ[site.DATA_DIR] = folder
        server = Server(folder)
        try:
            measure(server, tables, *echo)
        finally:
            server.stop()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
