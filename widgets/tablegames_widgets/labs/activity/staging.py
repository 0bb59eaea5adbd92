"""Tries that are played on the projector, alone or side by side."""

import zlib
from collections.abc import Sequence, Set
from contextlib import suppress
from typing import Any

from markupsafe import Markup

from tablegames.engine import Refusal

from ..bench import Bench
from ..kind import Brief
from .wall import Tile

MOST_PLAYING = 4
"""Any more are shown as their pictures."""


class Staging:
    def __init__(self) -> None:
        self._benches: dict[str, Bench[Any, Any]] = {}
        """One for each tile, in memory, so that nothing done here reaches a pupil's work."""

    @property
    def topics(self) -> Set[str]:
        return {topic for bench in self._benches.values() for topic in bench.topics}

    def stages(self, tiles: Sequence[Tile], occasion: str) -> list[Markup | None]:
        """None where only the picture can be shown. On a new `occasion`, all begin together."""
        before, self._benches = self._benches, {}
        if len(tiles) > MOST_PLAYING:
            return [None] * len(tiles)
        mark = zlib.crc32(occasion.encode())
        return [self._stage(tile, f"stage-{mark}-{n}", before) for n, tile in enumerate(tiles)]

    def _stage(self, tile: Tile, id: str, before: dict[str, Bench[Any, Any]]) -> Markup | None:
        lab = tile.lab
        if lab.stage is None:
            return None
        with suppress(Refusal):  # The lab no longer admits those settings.
            settings = lab.read(tile.shown.settings)
            bench = self._benches[id] = before.get(id) or Bench(lab, Brief(settings))
            bench.change(settings, gesture="projecting")
            if shown := bench.look().shown:
                return lab.stage(shown.settings, shown.result, id)
        return None
