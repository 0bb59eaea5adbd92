"""A class at a paced lesson, on a server that is held to one core. It needs Linux, and two cores.

Run from the project's root: `python -m benchmarks.lesson_class [grid] [kills]`.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

import psutil
from msgspec.structs import replace
from websocket import WebSocketException

from tablegames.classroom import Classrooms
from tablegames_widgets import site
from tablegames_widgets.lessons.taught import ClassLessons, Keeping, Taught
from tests.browser.harness import Server, chromium
from tests.browser.socket_phone import SocketPhone, open_socket
from tests.lessons.sample import PLAN

from .kills import looking_into
from .lab_class import server_on_one_core
from .load_room import Room

FEW, MANY = 4, 120
SECONDS_AN_ANSWER = 5
KEYSTROKES = (0.9, 0.6, 0.3)
"""How long before an answer its pupil's typing is saved."""
SPELLS = 3
LONGEST_LIFE_SECONDS = 1.0
ANSWERS_A_LIFE = 4
"""For each pupil, so that all that 20 kills bring are among the tries that are kept."""

STEP = "rolls"
EARLIER = tuple(replace(s, id=f"{s.id}-{n}", reveals="") for n in range(3) for s in PLAN.steps)
LESSON = replace(PLAN, steps=(*EARLIER, PLAN.step(STEP)))
"""Sixteen steps, of which the class is at the last, so the grid is full."""

numbers = count(100_000)
"""Each answer is wrong in a way of its own, and so can be told from every other."""


class Class:
    def __init__(self, server: Server, classrooms: Classrooms, size: int) -> None:
        self.classroom = classroom = classrooms.start(f"A class of {size}")
        self.ids = [pupil.id for pupil in classroom.enrol(f"Pupil {n}" for n in range(size))]
        self.taught = ClassLessons(classroom).start(LESSON)
        self.server = server
        with classroom.store.transaction():
            for step in EARLIER:
                self.taught.hold(step.id)
                for pupil in self.ids:
                    self.taught.sitting([pupil]).render()
                    for value in step.examples()[0][:1]:
                        self.taught.slot([pupil], step.id).send(value)
            self.taught.hold(STEP)

    def join(self) -> list[SocketPhone]:
        phones = []
        for pupil in self.ids:
            phones.append(
                phone := SocketPhone(self.server.url("join"), self.classroom.register.code)
            )
            assert phone.do("join", pupil=pupil) is None
            assert f'id="step-{STEP}"' in phone.page
        return phones


def spell(
    server: Server, group: Class, phones: list[SocketPhone], page: Any, seconds: float
) -> list[float]:
    """How long each answer took, from the pupil's socket to the grid in the teacher's browser."""
    room, rng, sent = Room(), Random(next(numbers)), {}
    projector = open_socket(server.url(f"tablegames/class/{group.classroom.id}/socket"))
    for phone in phones:
        phone.connect()
        room.add(phone.socket)
    room.add(projector)
    events = []
    for phone in phones:
        phase = rng.random()
        for turn in range(max(1, int(seconds / SECONDS_AN_ANSWER))):
            moment = 2 + (turn + phase) * SECONDS_AN_ANSWER + rng.random() / 2
            value = str(next(numbers))
            typing = enumerate(KEYSTROKES, start=2)
            events += [(moment - ahead, "type", value[:n], phone) for n, ahead in typing]
            events.append((moment, "send", value, phone))
    start = time.perf_counter()
    for moment, action, value, phone in sorted(events, key=lambda event: event[0]):
        room.listen_until(start + moment)
        if action == "send":
            sent[LESSON.step(STEP).words(value)] = time.time()
        phone.send(action, step=STEP, value=value)
    room.listen_until(time.perf_counter() + 1)
    page.wait_for_function("latest => latest in window.reached", arg=[*sent][-1], timeout=60_000)
    reached = page.evaluate("window.reached")
    for socket in (projector, *(phone.socket for phone in phones)):
        socket.shutdown()
    # One that its pupil's next overtook never stood in the grid.
    return [reached.get(words, time.time()) - at for words, at in sent.items()]


def grid(server: Server, seconds: float, pupils: int) -> None:
    watch = Path(__file__).with_name("time_the_grid.js").read_text(encoding="utf-8")
    times: dict[int, list[float]] = {FEW: [], pupils: []}
    busy = dict.fromkeys(times, 0.0)
    with chromium() as browser:
        rooms = {}
        for size in times:
            group = Class(server, site.classrooms(), size)
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(server.page_url("class", id=group.classroom.id))
            page.locator(f"#row-{group.ids[-1]}").wait_for(timeout=120_000)
            page.evaluate(watch)
            phones = group.join()
            for phone in phones:
                phone.close()
            rooms[size] = group, phones, page
        for _ in range(SPELLS):
            for size, taken in times.items():
                before = cpu_seconds(server)
                taken += spell(server, *rooms[size], seconds / SPELLS)
                busy[size] += cpu_seconds(server) - before
    print(f"From an answer to the grid, with one from each pupil every {SECONDS_AN_ANSWER} s")
    for name, place in (("median", 9), ("95th percentile", 18)):
        few, many = (1000 * statistics.quantiles(each, n=20)[place] for each in times.values())
        ratio = f"ratio {many / few:.1f} (target: 3)"
        print(f"  {name}: {many:.0f} ms with {pupils}, {few:.0f} ms with {FEW}, {ratio}")
    print(f"  of {len(times[pupils]):,} and {len(times[FEW])} answers")
    each = busy[pupils] / len(times[pupils])
    share = each * pupils / SECONDS_AN_ANSWER
    print(f"  with {pupils}, each cost the core {1000 * each:.0f} ms, which is {share:.0%} of it")


def cpu_seconds(server: Server) -> float:
    processes = (psutil.Process(server.process.pid), *server.children())
    return sum(sum(process.cpu_times()[:2]) for process in processes)


@dataclass
class Answering:
    pupil: str
    phone: SocketPhone
    acknowledged: list[float] = field(default_factory=list)
    unanswered: int | None = None

    def until_cut_off(self) -> None:
        with suppress(OSError, WebSocketException):
            for _ in range(ANSWERS_A_LIFE):
                self.unanswered = next(numbers)
                self.send()

    def send(self) -> None:
        assert self.unanswered is not None
        assert self.phone.do("send", step=STEP, value=str(self.unanswered)) is None
        self.acknowledged.append(self.unanswered)
        self.unanswered = None

    def kept_in(self, taught: Taught) -> list[float]:
        return [float(each.value) for each in taught.slot([self.pupil], STEP).answer.tries]


def start_on(core: list[int], server: Server) -> None:
    us = psutil.Process()
    ours = us.cpu_affinity()
    us.cpu_affinity(core)
    server.start()
    us.cpu_affinity(ours)


def kills(server: Server, times: int, pupils: int) -> None:
    rng, tally = Random(1), Counter[str]()
    core = psutil.Process(server.process.pid).cpu_affinity()
    with looking_into(server) as classrooms:
        group = Class(server, classrooms, pupils)
    everyone = [Answering(*each) for each in zip(group.ids, group.join(), strict=True)]
    for kill in range(1, times + 1):
        with ThreadPoolExecutor(pupils) as pool:
            answering = pool.map(Answering.until_cut_off, everyone)
            time.sleep(rng.uniform(0, LONGEST_LIFE_SECONDS))
            server.kill()
            list(answering)
        start_on(core, server)
        tally["kills with an answer on its way"] += any(each.unanswered for each in everyone)
        for each in everyone:
            each.phone.close()
            each.phone.connect()
            if each.unanswered:  # It may have been kept or not. Sent again, it must count once.
                tally["answers sent again"] += 1
                each.send()
        with looking_into(server) as classrooms:
            taught = Taught(Keeping("work", group.taught.keeping.root, classrooms.store))
            assert all(each.kept_in(taught) == each.acknowledged for each in everyone), (
                "Lost or doubled."
            )
            assert classrooms.store.sql("PRAGMA integrity_check") == [("ok",)]
        tally["answers"] = sum(len(each.acknowledged) for each in everyone)
        print(f"{kill} kills, no answer lost or doubled: {dict(tally)}", flush=True)


def main(parts: list[str], seconds: float, times: int, pupils: int) -> None:
    cores = psutil.Process().cpu_affinity()
    for part in parts or ("grid", "kills"):
        psutil.Process().cpu_affinity(cores)
        with tempfile.TemporaryDirectory() as folder, server_on_one_core(folder) as server:
            os.environ[site.DATA_DIR] = folder
            if part == "grid":
                grid(server, seconds, pupils)
            else:
                kills(server, times, pupils)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="grid, kills")
    parser.add_argument("--seconds", type=float, default=60, help="of answering, for each class")
    parser.add_argument("--kills", type=int, default=20, dest="times", help="at most 25")
    parser.add_argument("--pupils", type=int, default=MANY)
    main(**vars(parser.parse_args()))
