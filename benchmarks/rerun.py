"""A thousand reruns of a whole game, beside their interactions alone. The aim is 1.5 or less.

"Alone" is the kernel on the very starts and lengths that the reruns gave it, recorded beforehand:
as the same calls, or as one call for them all, whichever is faster.
"""

import sys
from unittest.mock import patch

import numpy as np

from tablegames.leader import PRESETS
from tablegames.leader.experiments import FinishedGame, example_game, rerun
from tablegames.leader.simulator import batches

from .timing import on_cores, side_by_side

RUNS = 1000
AIM = 1.5


def ratio(game: FinishedGame) -> float:
    with patch.object(batches, "simulate", wraps=batches.simulate) as recorder:
        game.run(RUNS, seed=1)
    calls = [call.args for call in recorder.call_args_list]
    starts = np.concatenate([call[0] for call in calls])
    lengths = np.repeat([call[1] for call in calls], RUNS, axis=0)
    whole, *alone = side_by_side(
        lambda: rerun(game, runs=RUNS).findings(),
        lambda: [batches.simulate(*call) for call in calls],
        lambda: batches.simulate(starts, lengths, game.rules, len(starts), 1),
        rounds=15,
    )
    return whole / min(alone)


def main() -> int:
    game = example_game()
    with on_cores(1):
        ratios = {preset.title: ratio(game.with_rules(preset.rules)) for preset in PRESETS}
    for title, times in ratios.items():
        print(f"{title:24}{times:5.2f} times{'' if times <= AIM else '  MISSED'}")
    return int(max(ratios.values()) > AIM)


if __name__ == "__main__":
    sys.exit(main())
