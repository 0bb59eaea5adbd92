"""Kill the server in mid-play, again and again, and check that no acknowledged move is lost.

Run from the project's root: `python -m benchmarks.kills [KILLS]`.
"""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random

from playwright.sync_api import Page, expect
from websocket import WebSocketException

from tablegames.classroom import Classrooms
from tablegames.games import GAMES
from tablegames.storage.store import Store
from tablegames.storage.tables import Tables
from tests.browser.harness import Server, chromium
from tests.browser.socket_phone import ScriptedTable, lay_class, seat_phones

TABLES = 4
LONGEST_LIFE_SECONDS = 0.1
FEWEST_GOES_LEFT = 15


@contextmanager
def looking_into(server: Server) -> Iterator[Classrooms]:
    """Briefly, so that the restarted server is the one that has to recover the file."""
    with closing(Store(server.data_dir)) as store:
        yield Classrooms(Tables(store, GAMES))


def new_class(server: Server, seed: int) -> list[ScriptedTable]:
    with looking_into(server) as classrooms:
        classroom, tables = lay_class(classrooms, TABLES, seed)
    seat_phones(server.url("join"), classroom.register.code, tables)
    return list(tables)


def play_until_cut_off(table: ScriptedTable) -> bool:
    """True if the server died while this table was waiting for an answer."""
    with suppress(OSError, WebSocketException):
        while table.made < len(table.goes):
            refusal = table.play()
            assert refusal is None, refusal
        return False
    return True


def kill_in_mid_play(server: Server, tables: list[ScriptedTable], seconds: float) -> list[bool]:
    with ThreadPoolExecutor(len(tables)) as pool:
        cut_off = pool.map(play_until_cut_off, tables)
        time.sleep(seconds)
        server.kill()
        return list(cut_off)


def rejoin(server: Server, table: ScriptedTable, cut_off: bool, tally: Counter[str]) -> None:
    for seat, phone in table.phones.items():
        phone.close()
        phone.connect()
        assert phone.seat == seat, "A phone came back to another seat."
        tally["sockets back in their seats"] += 1
    if cut_off:
        # An unanswered move may have been kept or not. Sent again, it must count once.
        kept = phone.at == f"0.{table.next.after}"
        assert (table.play() is not None) == kept
        table.made += kept
        tally[f"unanswered moves, {'kept and refused' if kept else 'taken'} when sent again"] += 1
    with looking_into(server) as classrooms:
        assert table.is_kept_in(classrooms.tables), "A move was lost or doubled."


def join_in_chromium(server: Server, page: Page) -> str:
    with looking_into(server) as classrooms:
        classroom, (table,) = lay_class(classrooms, 1)
    page.goto(server.url(f"join?code={classroom.register.code}"))
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("button", name="Join").click()
    page.locator("[data-by]").wait_for()
    return str(table.id)


def main(kills: int = 100) -> None:
    rng = Random(1)
    tally = Counter[str]()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        server = Server(Path(folder))
        try:
            page = browser.new_page(viewport={"width": 360, "height": 740})
            chromiums_table = join_in_chromium(server, page)
            tables: list[ScriptedTable] = []
            for kill in range(1, kills + 1):
                if min((len(t.goes) - t.made for t in tables), default=0) < FEWEST_GOES_LEFT:
                    tables = new_class(server, kill * TABLES)
                before = sum(table.made for table in tables)
                cut_off = kill_in_mid_play(server, tables, rng.uniform(0, LONGEST_LIFE_SECONDS))
                tally["acknowledged moves"] += sum(table.made for table in tables) - before
                tally["kills with a move unanswered"] += any(cut_off)
                server.start()
                for table, was_cut_off in zip(tables, cut_off, strict=True):
                    rejoin(server, table, was_cut_off, tally)
                with looking_into(server) as classrooms:
                    assert classrooms.store.sql("PRAGMA integrity_check") == [("ok",)]
                    classrooms.tables.open(chromiums_table).tell(f"Restart {kill}.")
                expect(page.locator("p.note")).to_have_text(f"Restart {kill}.", timeout=30_000)
                tally["times Chromium rejoined untouched"] += 1
                print(f"{kill} kills, no move lost or doubled: {dict(tally)}", flush=True)
        finally:
            server.stop()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
