"""Results that no device will ask for: a file's, or one whose tab was closed too soon."""

from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tablegames.engine import Refusal

from ..bench import Bench
from ..kind import Brief
from ..records import Try
from .wall import Tile

AT_ONCE = 2
"""So that a class which leaves in a hurry does not keep the teacher's computer busy."""


class Finisher:
    def __init__(self) -> None:
        self._benches: dict[bytes, Bench[Any, Any]] = {}
        self._failed: set[bytes] = set()

    @property
    def topics(self) -> Set[str]:
        return {topic for bench in self._benches.values() for topic in bench.topics}

    def look(self, tiles: Iterable[Tile], connected: Set[str]) -> None:
        """Store what has been worked out since the last look, and ask for the rest."""
        before, self._benches = self._benches, {}
        for tile, made in _unfinished(tiles, connected):
            settings = bytes(made.settings)
            if len(self._benches) < AT_ONCE and settings not in self._failed:
                with suppress(Refusal):
                    bench = before.get(settings) or Bench(tile.lab, Brief(tile.lab.read(settings)))
                    self._look_at(bench, tile, made)

    def _look_at(self, bench: Bench[Any, Any], tile: Tile, made: Try) -> None:
        settings = bytes(made.settings)
        run = bench.look().now
        if run.failure:
            self._failed.add(settings)
        elif run.over:
            with tile.logbook.transaction():
                if tile.logbook.get(made.number) == made:
                    tile.logbook.rewrite(replace(made, summary=run.summary, progress=run.progress))
        else:
            self._benches[settings] = bench


def _unfinished(tiles: Iterable[Tile], connected: Set[str]) -> Iterator[tuple[Tile, Try]]:
    for tile in tiles:
        work, away = tile.work, connected.isdisjoint(tile.desk.party.ids)
        given = work.handed_in.number if work.handed_in else 0
        with suppress(Refusal):
            for made in filter(None, map(tile.logbook.get, {given, work.current} - {0})):
                lacking = made.progress < 1 if made.number == given else made.summary is None
                if lacking and (away or made.number != work.current):
                    yield tile, made
