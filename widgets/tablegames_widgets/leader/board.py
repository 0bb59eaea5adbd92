"""Save our Leader's board: secret orders on a picture of the body, reports, and the reveal."""

import msgspec

from tablegames.engine import Refusal
from tablegames.leader import GAME, warm_up
from tablegames.leader.view import LeaderView

from ..boards import Board, Export, Fields, Link, Paper, Scene
from . import exports, handout, setup
from .context import context
from .draft import draft_of, revise
from .guessing import changed_guess
from .outcomes import outcomes


def _compose(scene: Scene, fields: Fields) -> Fields:
    view: LeaderView = scene.view
    move = fields.get("type")
    if move not in ("send", "guess"):
        return fields
    if view.own is None:
        raise Refusal("Only a player can do that.")
    if move == "send":
        return {"type": move, "orders": msgspec.to_builtins(draft_of(scene).orders)}
    return {"type": move, "rules": msgspec.to_builtins(changed_guess(view.own.guess, fields))}


BOARD = Board(
    game=GAME,
    blurb="A virus and a doctor fight over a stricken head of state, by rules neither can see.",
    teaches="Chance, chaos, and finding hidden rules by experiment",
    players="2–32",
    minutes="20–40",
    context=context,
    revise=revise,
    compose=_compose,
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
    activities=(handout.ACTIVITY,),
    links=(
        Link("The live lab", "lab"),
        Link("Tweak and rerun a game", "rerun"),
        Link("Lesson: what stimulation does", "lessons/stimulation"),
        Link("Lesson: finding hidden rules", "lessons/hidden-rules"),
        Link("Lesson: designing fair rules", "lessons/fair-rules"),
    ),
    afterwards=(Link("Tweak and rerun", "rerun"),),
)
