"""A class that has been handed the living lab."""

import time

from tablegames.leader import PRESETS
from tablegames_widgets.labs import Brief
from tablegames_widgets.labs.activity.handouts import Handouts
from tablegames_widgets.leader.lab.plan import Plan
from tablegames_widgets.registry import LABS

# One cell each, so the first death decides it: the virus wins 1 time in 4.
DUEL = "black + red -> destroy black 30%\nblack + red -> destroy red 10%\n"


def duel(stimulation=0):
    return Plan.of(PRESETS[0], cells={"black": 1, "red": 1}, stimulation=stimulation).written(DUEL)


def hand_out(classroom, start, question="", free=None):
    handouts = Handouts(classroom, LABS)
    handouts.start("living")
    return handouts.desks(handouts.hand_out(LABS["living"], Brief(start, "", question, free)))


def settled(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.01)
