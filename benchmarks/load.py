"""300 seats at 50 Ward tables on one server, against another commit and a bare websocket echo.

Run from the project's root: `python -m benchmarks.load [TABLES] [--against COMMIT]`.
"""

import argparse
import gc
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import psutil
from websocket import WebSocket

from tablegames.games import GAMES
from tablegames.storage.store import Store
from tablegames.storage.tables import Tables
from tablegames_widgets import site
from tests.browser.harness import Server
from tests.browser.socket_phone import SEATS, Go, SocketPhone, message, open_socket

from .commits import HERE, RELEASED, running, tree_of
from .load_room import Flight, Room

SPELLS, SECONDS_A_SPELL = 10, 2


class Script(msgspec.Struct):
    """One table, as `load_class` laid and rehearsed it."""

    id: str
    pupils: dict[str, str]
    goes: list[Go]
    log: list[Any]


@dataclass
class Side:
    """One of the servers compared, and what its moves have cost."""

    name: str
    process: psutil.Process
    scripts: list[Script]
    sockets: list[dict[str, WebSocket]]
    sign: Callable[[Go], str]
    """What a socket is sent once that go has been made."""
    seconds: list[float] = field(default_factory=list)
    cpu_seconds: list[float] = field(default_factory=list)
    """For a move, in each spell."""

    @property
    def slow(self) -> float:
        return statistics.quantiles(self.seconds, n=20)[-1]


@contextmanager
def echo(room: Room, scripts: list[Script]) -> Iterator[Side]:
    command = [sys.executable, "-m", "benchmarks.load_echo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            url = f"http://127.0.0.1:{int(process.stdout.readline())}"
            sockets = [{seat: open_socket(f"{url}/{s.id}") for seat in SEATS} for s in scripts]
            for table in sockets:
                for socket in table.values():
                    room.add(socket)
            yield Side(
                "echo", psutil.Process(process.pid), scripts, sockets, lambda go: f'"0.{go.before}"'
            )
        finally:
            process.kill()


@contextmanager
def server_of(tree: Path) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        with running(tree):
            server = Server(folder)
        try:
            psutil.wait_procs(server.children(), timeout=5)  # It compiles Leader's kernel.
            yield server
        finally:
            server.stop()


def lay_class(tree: Path, server: Server, count: int) -> tuple[str, list[Script]]:
    """By the server's own code, since an older commit cannot read a newer store."""
    with running(tree):
        laid = subprocess.check_output(
            [sys.executable, HERE / "benchmarks" / "load_class.py", str(count)],
            env=os.environ | {site.DATA_DIR: str(server.data_dir)},
        )
    return msgspec.json.decode(laid, type=tuple[str, list[Script]])


def join_at_once(room: Room, name: str, server: Server, code: str, scripts: list[Script]) -> Side:
    sockets: list[dict[str, WebSocket]] = [{} for _ in scripts]
    for table in sockets:
        for seat in SEATS:
            table[seat] = SocketPhone(server.url("join"), code).socket
            room.add(table[seat])
            room.listen(0)
    start = time.perf_counter()
    flights = [
        room.send(socket, message("join", pupil=script.pupils[seat]), "data-by=", {socket})
        for script, table in zip(scripts, sockets, strict=True)
        for seat, socket in table.items()
    ]
    room.land(flights)
    taken = time.perf_counter() - start
    print(f"{name}: {len(flights)} phones pressed Join together, and all sat in {taken:.1f} s")
    process = psutil.Process(server.process.pid)
    return Side(name, process, scripts, sockets, lambda go: rf"data-at=\"0.{go.after}\"")


def spell(room: Room, side: Side, made: int) -> None:
    """Each table moves once a second, at its own random point in the second."""
    rng = Random(made)
    phases = sorted(rng.random() for _ in side.scripts)
    cpu, start, flights = cpu_seconds(side.process), time.perf_counter(), list[Flight]()
    for second in range(SECONDS_A_SPELL):
        for phase, script, sockets in zip(phases, side.scripts, side.sockets, strict=True):
            go = script.goes[made + second]
            text = message("play", **go.fields)
            room.listen_until(start + second + phase)
            if second:  # Nobody moves before they have seen the last move.
                room.land([flights[-len(phases)]])
            flights.append(room.send(sockets[go.seat], text, side.sign(go), set(sockets.values())))
    room.land(flights)
    side.seconds += [flight.seconds for flight in flights]
    side.cpu_seconds.append((cpu_seconds(side.process) - cpu) / len(flights))


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def check_logs(server: Server, scripts: list[Script], made: int) -> None:
    with closing(Store(server.data_dir)) as store:
        for script in scripts:
            log = msgspec.json.encode(Tables(store, GAMES).open(script.id).match.log)
            rehearsed = script.log[: script.goes[made - 1].after]
            assert msgspec.json.decode(log) == rehearsed, "A move was lost or doubled."
    print(f"{made * len(scripts)} moves, none lost or doubled")


def report(bare: Side, theirs: Side, ours: Side) -> None:
    for side in (bare, theirs, ours):
        print(
            f"{side.name}: median {1000 * statistics.median(side.seconds):.2f} ms,"
            f" 95th percentile {1000 * side.slow:.2f} ms, worst {1000 * max(side.seconds):.0f} ms,"
            f" server CPU {1000 * statistics.mean(side.cpu_seconds):.2f} ms a move"
        )
    spells = [our / their for our, their in zip(ours.cpu_seconds, theirs.cpu_seconds, strict=True)]
    print(
        f"CPU for a move: {sum(ours.cpu_seconds) / sum(theirs.cpu_seconds):.2f} of {theirs.name}'s"
        f" (from {min(spells):.2f} to {max(spells):.2f} in single spells)"
    )
    print(f"95th percentile: {ours.slow / bare.slow:.1f} times the echo's (target: at most 5)")


def main(tables: int, against: str) -> None:
    room = Room()
    with ExitStack() as stack:
        trees = {against: stack.enter_context(tree_of(against)), "this tree": HERE}
        servers = [stack.enter_context(server_of(tree)) for tree in trees.values()]
        empty = psutil.Process(servers[1].process.pid).memory_info().rss
        # Phones come last: one that is not listened to misses its pings.
        laid = [lay_class(*each, tables) for each in zip(trees.values(), servers, strict=True)]
        bare = stack.enter_context(echo(room, laid[1][1]))
        theirs, ours = (
            join_at_once(room, name, server, code, scripts)
            for name, server, (code, scripts) in zip(trees, servers, laid, strict=True)
        )
        room.listen_until(time.perf_counter() + 2)
        gc.disable()  # A pause in this process would be blamed on a server.
        for number in range(SPELLS):
            for side in (bare, ours, theirs) if number % 2 else (bare, theirs, ours):
                spell(room, side, number * SECONDS_A_SPELL)
        report(bare, theirs, ours)
        check_logs(servers[1], ours.scripts, SPELLS * SECONDS_A_SPELL)
        grown = (ours.process.memory_info().rss - empty) / (tables * len(SEATS))
        print(f"memory: {grown / 1e6:.2f} MB a seat (target: under 1)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=int, nargs="?", default=50)
    parser.add_argument("--against", default=RELEASED, metavar="COMMIT")
    main(**vars(parser.parse_args()))
