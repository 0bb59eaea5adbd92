"""Save our Leader's board: secret orders on a picture of the body, reports, and the reveal."""

from tablegames.leader import GAME, warm_up

from ..boards import Board, Export, Link, Paper
from . import exports, setup
from .box.kind import BOX
from .choices import compose, revise, unsent
from .context import context
from .lab.kind import LIVING
from .outcomes import outcomes
from .rerun.kind import RERUN

BOARD = Board(
    game=GAME,
    blurb="A virus and a doctor fight over a stricken head of state, by rules neither can see.",
    teaches="Chance, chaos, and finding hidden rules by experiment",
    players="2–32",
    minutes="20–40",
    context=context,
    revise=revise,
    compose=compose,
    unsent=unsent,
    warm_up=warm_up,
    role=setup.role,
    setup_context=setup.setup_context,
    prepare=setup.prepare,
    exports=(
        Export("Reports as CSV", exports.reports),
        Export("Rules as a file", exports.rules),
    ),
    papers=(Paper("Order slips", "order_slips.html"),),
    outcomes=outcomes,
    labs=(LIVING, RERUN, BOX),
    links=(
        Link("The living lab", "lab"),
        Link("Tweak and rerun a game", "rerun"),
        Link("Lesson: what stimulation does", "lessons", {"name": "stimulation"}),
        Link("Lesson: finding hidden rules", "lessons", {"name": "hidden-rules"}),
        Link("Lesson: designing fair rules", "lessons", {"name": "fair-rules"}),
        Link("Lesson: chaos or chance?", "lessons", {"name": "chaos"}),
        Link("Lesson: play the mystery", "lessons", {"name": "mystery"}),
    ),
    afterwards=(Link("Tweak and rerun", "rerun"),),
)

__all__ = ["BOARD"]
