"""Thirty pupils at a lab, on a server that is held to one core. It needs Linux, and two cores.

Run from the project's root: `python -m benchmarks.lab_class [PART ...] [--seconds N]`.
"""

import argparse
import gc
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

import psutil
from msgspec.structs import replace

from tablegames.leader import COLOURS, PRESETS, warm_up
from tablegames_widgets import site
from tablegames_widgets.labs import Brief
from tablegames_widgets.labs.activity.handouts import Handouts
from tablegames_widgets.labs.kind import AnyLab
from tablegames_widgets.labs.workers import digest
from tablegames_widgets.leader.lab.kind import LIVING
from tablegames_widgets.leader.lab.plan import Plan
from tablegames_widgets.leader.lab.settings import MAX_RUNS
from tablegames_widgets.registry import FIRST_PLAYTEST, LABS, OWN_LABS
from tests.browser.harness import Server, chromium
from tests.browser.socket_phone import SocketPhone, lay_class, message, open_socket, seat_phones

from .load_room import Flight, Room

PUPILS = 30
SECONDS_A_MOVE = 2
SPELLS = 3
RUSHES = 6
TABLES = 20
"""A table lasts for about 70 moves, and a 95th percentile needs as many to be steady."""
TABLE_MOVES_A_SECOND = 4
LONE_MOVES_A_SECOND = 2
"""Few enough that one move's runs are over before the next."""

Move = Callable[[Random, Any], tuple[str, dict[str, object], Any]]
"""From a pupil's settings: an action, its fields, and the settings that it leads to."""


def slide(rng: Random, plan: Plan) -> tuple[str, dict[str, object], Plan]:
    """The cards or a count. Pupils soon differ, so the cache is of little help."""
    if rng.random() < 0.5:
        cards = rng.choice([cards for cards in range(4) if cards != plan.stimulation])
        return "set", {"stimulation": cards}, replace(plan, stimulation=cards)
    colour = rng.choice(COLOURS)
    count = rng.choice([count for count in range(1, 151) if count != plan.cells[colour]])
    moved = replace(plan, cells=plan.cells | {colour: count})
    return "count", {"colour": colour, "count": count}, moved


def reseed(rng: Random, settings: Any) -> tuple[str, dict[str, object], Any]:
    """No work can be shared."""
    seed = rng.randrange(2, 1_000_000)
    return "set", {"seed": seed}, replace(settings, seed=seed)


@dataclass
class Pupil:
    phone: SocketPhone
    settings: Any = None
    flight: Flight | None = None


@dataclass
class Timings:
    pictures: list[Flight] = field(default_factory=list)
    table: list[Flight] = field(default_factory=list)
    cpu_seconds: float = 0
    seconds: float = 0


class School:
    """One class at the lab, with its projector and its teacher's page, and another playing Ward."""

    def __init__(self, server: Server) -> None:
        self.server, self.room, self.rng = server, Room(), Random(1)
        self.megabytes = 0.0
        classrooms = site.classrooms()
        other, self.tables = lay_class(classrooms, TABLES)
        self.classroom = classrooms.start("Year 8")
        self.handouts = Handouts(self.classroom, LABS)
        self.handouts.start(LIVING.name)
        self.handouts.hand_out(LIVING, LIVING.briefs()[0])
        self._other_code = other.register.code

    def arrive(self) -> None:
        """After all else that is slow: a phone that is not listened to misses its pings."""
        join, code = self.server.url("join"), self.classroom.register.code
        seat_phones(join, self._other_code, self.tables)
        self.pupils = [Pupil(SocketPhone(join, code)) for _ in range(PUPILS)]
        for number, pupil in enumerate(self.pupils, 1):
            assert pupil.phone.do("join", name=f"Pupil {number}") is None
        self.classroom.refresh()
        phones = [phone for table in self.tables for phone in table.phones.values()]
        for phone in [*phones, *(pupil.phone for pupil in self.pupils)]:
            self.room.add(phone.socket)
        self.room.add(open_socket(self.server.url(f"tablegames/class/{self.classroom.id}/socket")))

    def hand_out(self, lab: AnyLab, start: Any, then: str = "") -> float:
        """Returns the seconds until the last pupil had a picture."""
        self.lab = lab
        start = lab.for_pupil(self.classroom, self.classroom.register.pupils[0].id, start)
        start = lab.read(lab.write(start))  # As the server has it: 6 may have become 6.0.
        sockets = {pupil.phone.socket for pupil in self.pupils}
        pictured = self.room.expect(self._sign(start), sockets)
        number = self.handouts.hand_out(lab, Brief(start))
        self.handouts.show(replace(self.handouts.showing, handout=number, view="wall"))
        self.room.land([pictured])
        for pupil in self.pupils:
            pupil.settings, pupil.flight = start, None
            if then:
                pupil.phone.send(then)
        self.rest(2)
        return pictured.seconds

    def rest(self, seconds: float) -> None:
        self.room.listen_until(time.perf_counter() + seconds)

    def move(self, pupil: Pupil, move: Move, timings: Timings) -> None:
        if pupil.flight:  # Nobody moves again before they have seen their picture.
            self.room.land([pupil.flight])
        action, fields, pupil.settings = move(self.rng, pupil.settings)
        socket, sign = pupil.phone.socket, self._sign(pupil.settings)
        pupil.flight = self.room.send(socket, message(action, **fields), sign, {socket})
        timings.pictures.append(pupil.flight)

    def spell(self, seconds: float, timings: Timings, move: Move | None, alone: bool) -> None:
        """Pupils move, unless `move` is None. The tables play, unless a pupil is `alone`."""
        events: list[tuple[float, Callable[[], None]]] = []
        if move and alone:
            for number in range(int(seconds * LONE_MOVES_A_SECOND)):
                act = partial(self.move, self.pupils[number % PUPILS], move, timings)
                events.append((number / LONE_MOVES_A_SECOND, act))
        elif move:
            for pupil in self.pupils:
                phase, act = self.rng.random(), partial(self.move, pupil, move, timings)
                turns = range(int(seconds / SECONDS_A_MOVE))
                events += [((turn + phase) * SECONDS_A_MOVE, act) for turn in turns]
        if not alone:
            for number in range(int(seconds * TABLE_MOVES_A_SECOND)):
                moment = (number + self.rng.random()) / TABLE_MOVES_A_SECOND
                events.append((moment, partial(self._play, timings)))
        start, cpu = time.perf_counter(), self._cpu_seconds()
        for moment, happen in sorted(events, key=lambda event: event[0]):
            self.room.listen_until(start + moment)
            happen()
        self.room.land(timings.pictures + timings.table)
        timings.cpu_seconds += self._cpu_seconds() - cpu
        timings.seconds += time.perf_counter() - start
        self.weigh()

    def weigh(self) -> None:
        resident = sum(process.memory_info().rss for process in self._processes())
        self.megabytes = max(self.megabytes, resident / 1e6)

    def _play(self, timings: Timings) -> None:
        table = max(self.tables, key=lambda table: len(table.goes) - table.made)
        self.room.land(timings.table)  # Nobody moves before they have seen the last move.
        go, sockets = table.next, {phone.socket for phone in table.phones.values()}
        text, sign = message("play", **go.fields), rf"data-at=\"0.{go.after}\""
        timings.table.append(self.room.send(table.phones[go.seat].socket, text, sign, sockets))
        table.made += 1

    def _sign(self, settings: Any) -> str:
        return rf"data-result=\"{digest(self.lab, settings)}"

    def _processes(self) -> list[psutil.Process]:
        return [psutil.Process(self.server.process.pid), *self.server.children()]

    def _cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._processes())


def slow(flights: list[Flight]) -> float:
    return statistics.quantiles([flight.seconds for flight in flights], n=20)[-1]


def compare(what: str, loaded: list[Flight], quiet: list[Flight], when: str) -> None:
    medians = (1000 * statistics.median(f.seconds for f in each) for each in (loaded, quiet))
    print(
        f"  {what}: 95th percentile {1000 * slow(loaded):.1f} ms, {1000 * slow(quiet):.1f} ms"
        f" {when}, ratio {slow(loaded) / slow(quiet):.1f}"
        " (medians {:.1f} and {:.1f} ms)".format(*medians)
    )


def sliding(school: School, seconds: float, counted: bool) -> None:
    print(f"The living lab, watching {'1,000 runs' if counted else 'the dish'} (targets: 3)")
    start = replace(Plan.of(PRESETS[0]), counted=counted)
    school.hand_out(LIVING, start, "run" if counted else "")
    idle, lone, crowd = Timings(), Timings(), Timings()
    for _ in range(SPELLS):
        school.spell(seconds / SPELLS, idle, None, alone=False)
        school.spell(seconds / SPELLS, lone, slide, alone=True)
        school.spell(seconds / SPELLS, crowd, slide, alone=False)
        school.rest(2)
    compare("first picture", crowd.pictures, lone.pictures, "alone")
    compare("a table's move", crowd.table, idle.table, "idle")
    print(f"  the core was {crowd.cpu_seconds / crowd.seconds:.0%} busy")


def heaviest(school: School, seconds: float) -> None:
    print(f"The living lab at its heaviest: Runaway, twins, 12 cards, {MAX_RUNS:,} runs")
    runaway = next(preset for preset in PRESETS if preset.name == "runaway")
    start = replace(Plan.of(runaway), stimulation=12, runs=MAX_RUNS, counted=True, twin="black")
    idle = Timings()
    school.hand_out(LIVING, LIVING.briefs()[0].start)
    school.spell(seconds, idle, None, alone=False)
    school.hand_out(LIVING, start, "run")
    rush(school, 1, seconds, idle)


def other_labs(school: School, seconds: float) -> None:
    idle = Timings()
    school.hand_out(LIVING, LIVING.briefs()[0].start)
    school.spell(seconds, idle, None, alone=False)
    for lab in (*OWN_LABS.values(), FIRST_PLAYTEST):
        if lab is not LIVING:
            start = lab.briefs()[0].start
            print(f"{lab.title}: handed out in {school.hand_out(lab, start):.2f} s")
            rush(school, RUSHES, seconds / 8, idle)


def rush(school: School, times: int, seconds_each: float, idle: Timings) -> None:
    """Everyone asks in the same instant, and the tables play while the work goes on."""
    crowd = Timings()
    for _ in range(times):
        for pupil in school.pupils:
            school.move(pupil, reseed, crowd)
        school.room.land(crowd.pictures)
        school.spell(seconds_each, crowd, None, alone=False)
    last = max(flight.seconds for flight in crowd.pictures)
    print(f"  all asked at once, and the last first picture came after {last:.2f} s (target: 3)")
    compare("a table's move meanwhile", crowd.table, idle.table, "idle")


PARTS: dict[str, Callable[[School, float], None]] = {
    "dish": partial(sliding, counted=False),
    "runs": partial(sliding, counted=True),
    "heaviest": heaviest,
    "others": other_labs,
}


@contextmanager
def server_on_one_core(folder: str) -> Iterator[Server]:
    """This process and its browser keep to the other cores."""
    warm_up()  # So that the server finds Leader's kernel compiled.
    us = psutil.Process()
    first, *others = us.cpu_affinity()
    us.cpu_affinity([first])
    server = Server(folder)
    try:
        us.cpu_affinity(others)
        yield server
    finally:
        server.stop()


def main(parts: list[str], seconds: float) -> None:
    with ExitStack() as stack:
        folder = os.environ[site.DATA_DIR] = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(server_on_one_core(folder))
        school = School(server)
        page = stack.enter_context(chromium()).new_page()
        page.goto(server.page_url("class", id=school.classroom.id))
        page.locator("#handout-1").wait_for(timeout=120_000)
        for process in set(psutil.Process().children(recursive=True)) - set(server.children()):
            if process.pid != server.process.pid:
                with suppress(psutil.Error):
                    process.nice(19)  # The browser must not delay the loop that does the timing.
        school.arrive()
        gc.disable()  # A pause in this process would be blamed on the server.
        for part in parts or PARTS:
            PARTS[part](school, seconds)
        print(f"The server and its children held {school.megabytes:.0f} MB (target: 800)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--seconds", type=float, default=24, help="of each kind of load")
    main(**vars(parser.parse_args()))
