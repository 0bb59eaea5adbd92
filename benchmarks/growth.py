"""At ten times the usual size, time and memory grow no faster than the work.

Each scene sets a store up at one size, and yields what a user then does there.
"""

import os
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from itertools import count, cycle, islice
from pathlib import Path

from msgspec.structs import replace

from tablegames.cards import Library, export_library, import_library
from tablegames.dubious import KIND
from tablegames.engine import Match, seat_ids
from tablegames.games import CARD_KINDS, GAMES
from tablegames.leader import PRESETS, interact
from tablegames.leader.experiments import example_game, rerun
from tablegames.storage.saves import Save, read_save, write_save
from tablegames.storage.seats import seats_named
from tablegames.storage.store import Store
from tablegames.storage.table import Table
from tablegames.surgeon import GAME as SURGEON
from tablegames.surgeon.strategies import READY, tournament_of
from tablegames_widgets import site
from tablegames_widgets.cards.exhibits import Search
from tablegames_widgets.cards.gallery_screen import GalleryScreen
from tablegames_widgets.classroom.archive import download_everything, restore
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.phones.phone_screen import PhoneScreen
from tablegames_widgets.web import Screen
from tablegames_widgets.web.visit import Follower, Visit

from .timing import on_cores, side_by_side

Task = Callable[[], object]
Tasks = Iterator[tuple[str, Task]]

TIMES = 10
NOISE = 1.25
"""How far past the work's own growth a ratio may be before it counts as a miss."""


def draw(screen: Screen) -> None:
    Visit(screen, lambda html: None).redraw()


def a_long_log(patients: int) -> Tasks:
    match = Match(SURGEON, SURGEON.setup(seat_ids(4), patients=patients, cards=0), seed=1)
    match.play_out()
    table = site.tables().resume(Save(match, seats_named([""] * 4)))
    data = write_save(table.save())
    print(f"A race for {patients} patients has {match.position:,} moves.")

    def undo_and_redo() -> None:
        table.undo(table.at)
        table.redo(table.at)

    yield "Open the table", lambda: Table(site.store(), table.id, GAMES)
    yield "Write a save", lambda: write_save(table.save())
    yield "Read a save", lambda: read_save(data, GAMES)
    yield "Undo and redo", undo_and_redo
    yield "Draw the panel", lambda: draw(PanelScreen(table))


def a_class(pupils: int) -> Tasks:
    devices = map(str, count())

    def split() -> ClassScreen:
        classroom = site.classrooms().start("Year 9")
        classroom.enrol(f"Pupil {number}" for number in range(pupils))
        page = ClassScreen(classroom)
        page.do_open_step("game")
        page.act("start", {})
        return page

    def join_one_by_one() -> None:
        classroom, follower, phones = split().classroom, Follower(), []
        for pupil in classroom.register.pupils:
            screen = PhoneScreen(next(devices), "", classroom.register.code)
            phones.append(Visit(screen, lambda html: None, follower))
            phones[-1].redraw()
            reply = phones[-1].receive({"id": 1, "action": "join", "fields": {"pupil": pupil.id}})
            assert "refusal" not in reply, reply
            follower.catch_up()

    classroom = split().classroom
    for table in classroom.tables().values():
        table.reseat(tuple(replace(seat, bot="random") for seat in table.seats))
    data = download_everything(classroom).data
    yield "Split into tables", split
    yield "Split, and every phone joins", join_one_by_one
    yield "Draw the overview", lambda: draw(ClassScreen(classroom))
    yield "Download everything", lambda: download_everything(classroom)
    yield "Restore and delete", lambda: site.classrooms().delete(restore(data))


def a_collection(cards: int) -> Tasks:
    library, folders = site.library(), count()
    with library.store.transaction():
        owners = [library.add_owner(f"Pupil {number}") for number in range(28)]
        for number, card in enumerate(islice(cycle(KIND.ready_made()), cards)):
            numbered = replace(card, title=f"{card.title} {number}")
            library.add(KIND.name, numbered, maker=owners[number % len(owners)].id)
    data = export_library(library)

    def import_afresh() -> None:
        store = Store(site.data_dir() / str(next(folders)))
        import_library(Library(store, CARD_KINDS), data)
        store.close()

    yield "Open the gallery", lambda: draw(GalleryScreen(Search()))
    yield "Search it", lambda: draw(GalleryScreen(Search(words="1")))
    yield "Export", lambda: export_library(library)
    yield "Import", import_afresh


def many_runs(runs: int) -> Tasks:
    cells, game = {"black": 50, "red": 30, "white": 20}, example_game()
    strategies = list(READY.values())[:4]
    yield "Interact", lambda: interact(cells, PRESETS[0].rules, stimulation=3, runs=runs, seed=1)
    yield "Rerun a game", lambda: rerun(game, runs=runs).findings()
    yield "A tournament of a tenth as many", tournament_of(strategies, games=runs // 10).run


SCENES: dict[str, tuple[Callable[[int], Tasks], int]] = {
    "log": (a_long_log, 20),
    "class": (a_class, 28),
    "collection": (a_collection, 200),
    "runs": (many_runs, 1000),
}


def tasks_in(folder: Path, scene: Callable[[int], Tasks], size: int) -> dict[str, Task]:
    def there(task: Task) -> Task:
        def run() -> object:
            os.environ[site.DATA_DIR] = str(folder)
            return task()

        return run

    os.environ[site.DATA_DIR] = str(folder)
    return {name: there(task) for name, task in scene(size)}


def peak_bytes(task: Task) -> int:
    tracemalloc.start()
    task()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main(*asked: str) -> int:
    worst = 0.0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, on_cores(1):
        for name in asked or SCENES:
            scene, usual = SCENES[name]
            small, large = (
                tasks_in(Path(folder, f"{name}-{size}"), scene, size)
                for size in (usual, TIMES * usual)
            )
            for what in small:
                few, many = side_by_side(small[what], large[what], rounds=5)
                memory = peak_bytes(large[what]) / peak_bytes(small[what])
                worst = max(worst, many / few, memory)
                print(
                    f"| {what} | {1000 * few:.1f} | {many / few:.1f} | {memory:.1f} |", flush=True
                )
    return int(worst > TIMES * NOISE)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
