"""Diagnostic Ward's board: the story tracker, the step, and the story to take away."""

from tablegames.ward import GAME, moves
from tablegames.ward.content import sample_case
from tablegames.ward.state import DESIGNED_FOR

from ..boards import Board, Export, Link, Paper
from . import anthology, exports
from .context import context, onlooker
from .faces import with_drawing
from .outcomes import outcomes
from .settings import together
from .settings.picker import SettingPicker, prepare


def _seats_note(count: int) -> str:
    if count in DESIGNED_FOR:
        return ""
    effect = "few arguments" if count < DESIGNED_FOR[0] else "long scenes: try Short scenes"
    return f"The game is designed for 4 to 6 players. With {count}, expect {effect}."


BOARD = Board(
    game=GAME,
    blurb="A medical mystery, set wherever you like. One of you is ill, and the rest disagree.",
    teaches="Storytelling, listening and arguing a case",
    players="3–8",
    minutes="15–40",
    projector="Story tracker",
    again="Next case",
    context=context,
    exports=(
        Export("Story as Markdown", exports.as_markdown),
        Export("Story to print", exports.as_page),
        Export("Play script to print", exports.script_as_page),
        Export("Play script as Markdown", exports.script_as_markdown),
    ),
    papers=(Paper("Role cards", "role_cards.html"), Paper("Tracker sheet", "tracker_sheet.html")),
    outcomes=outcomes,
    compose=with_drawing,
    composed=("tease", "portray"),
    to_ending=moves.GoToEnding(),
    common=True,
    onlooker=onlooker,
    sample=sample_case,
    help="ward",
    seats_note=_seats_note,
    picker=SettingPicker(),
    prepare=prepare,
    activities=(together.ACTIVITY, anthology.ACTIVITY),
    links=(
        Link("Lesson: a case in twenty minutes", "lessons", {"name": "ward-short"}),
        Link("Lesson: a case for the ward", "lessons", {"name": "ward"}),
        Link("Settings: myths, a starship, your own", "settings"),
        Link("Run sheet for a class of 28", "notes/ward-run-sheet"),
    ),
)

__all__ = ["BOARD"]
