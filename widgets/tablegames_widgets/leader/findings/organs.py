"""Each organ's story in a rerun of a game, as small plots that need no chart library."""

from typing import NamedTuple

import numpy as np

from tablegames.leader.body import EMPTY, LOCATIONS, Location, margin
from tablegames.leader.experiments import GameRerun
from tablegames.leader.experiments.subject import Runs, sides
from tablegames.simulation.shares import Share

from ...charts import round_top


class Course(NamedTuple):
    """After each turn, antibody cells minus virus cells: the middle run, and 8 runs in 10."""

    low: list[int]
    middle: list[int]
    high: list[int]


class OrganStory(NamedTuple):
    organ: Location
    courses: dict[str, Course]
    """Before and, if anything was changed, after."""
    real: list[int]
    held: tuple[Share, Share] | None
    """None if the organ is gone by the end."""

    @property
    def top(self) -> float:
        ends = (each for course in self.courses.values() for each in course.low + course.high)
        return round_top(max(map(abs, [*ends, *self.real])))

    def points(self, leads: list[int]) -> list[str]:
        """For an SVG in which the game is 100 wide, and `top` is 36 above 0."""
        step, scale = 100 / (len(leads) - 1), -36 / self.top
        return [f"{step * turn:.3g},{lead * scale:.1f}" for turn, lead in enumerate(leads)]


def stories(result: GameRerun) -> list[OrganStory]:
    leader = result.original.leader
    bodies = [{}, *(turn.body for turn in leader.turns)]
    trials = {"before": result.before} | ({"after": result.after} if result.changes else {})
    bands = {when: _bands(runs) for when, runs in trials.items()}
    return [
        OrganStory(
            organ,
            {when: Course(*band[LOCATIONS.index(organ)]) for when, band in bands.items()},
            [-margin(body.get(organ, EMPTY)) for body in bodies],
            result.held(organ) if organ in leader.body else None,
        )
        for organ in result.locations
    ]


def _bands(runs: Runs) -> list[list[list[int]]]:
    """By organ, percentile and turn."""
    totals = sides(runs.paths)
    bands = np.percentile(totals[..., 1] - totals[..., 0], [10, 50, 90], axis=0, method="nearest")
    by_organ: list[list[list[int]]] = bands.transpose(2, 0, 1).tolist()
    return by_organ
