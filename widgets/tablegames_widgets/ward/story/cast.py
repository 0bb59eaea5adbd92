"""Who is in a case, and what its story calls them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from tablegames.engine import SeatId
from tablegames.ward.view import WardView

from .plot import is_said
from .sentences import phrase

STAGE_NAMES = ("Finch", "Heron", "Lark", "Wren", "Swift", "Crane", "Rook")
"""For doctors whose players are not named, one for each there can be."""

_NO_NAME = re.compile(r"((Player|Bot) \d+)?")
_TITLED = re.compile(r"(?i)(dr|doc|doctor|prof|professor|nurse|mr|mrs|ms|miss)\b")
_NOT_A_NAME = {"a", "an", "the", "i", "my", "some", "yes", "no", "well", "hello", "hi", "help"}


@dataclass(frozen=True)
class Part:
    seat: SeatId
    called: str
    player: str
    """Nothing, if they are not to be named or have no name."""
    description: str = ""

    @property
    def heading(self) -> str:
        return self.called[0].upper() + self.called[1:]


def in_english(view: WardView) -> bool:
    return view.setting.language.lower().partition("-")[0] == "en"


def cast_of(view: WardView, names: Mapping[SeatId, str]) -> dict[SeatId, Part]:
    """The patient, and then the doctors. A seat that is not in `names` has a stage name."""
    players = {seat: name for seat, name in names.items() if not _NO_NAME.fullmatch(name)}
    cast = [_patient(view, players.get(view.patient, ""))]
    spare = (name for name in STAGE_NAMES if name not in players.values())
    for seat in view.doctors:
        player = players.get(seat, "")
        name = phrase(player, english=False) or next(spare, seat)
        titled = view.setting.line("story.doctor").replace("{name}", name)
        cast.append(Part(seat, name if _TITLED.match(name) else titled, player))
    return {part.seat: part for part in cast}


def _patient(view: WardView, player: str) -> Part:
    english = in_english(view)
    character = phrase(view.character, english=english) if is_said(view.character) else ""
    name, _, rest = character.partition(",")
    words = name.split()
    # One word alone may be a dragon or a teacher, and has only just been given its capital.
    named = (1 if rest else 2) <= len(words) <= 3 and words[0].lower() not in _NOT_A_NAME
    if named and all(word[0].isupper() and not word.isupper() for word in words):
        return Part(view.patient, name, player, rest.strip())
    has_words = english or "story.patient" in view.setting.lines
    called = view.setting.line("story.patient") if has_words else player or "Patient"
    return Part(view.patient, called, player, character)
