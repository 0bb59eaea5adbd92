"""The choice of a setting, on the set-up page, a class's Game step and a lesson's."""

from collections.abc import Set

import msgspec
from markupsafe import Markup

from tablegames.engine import require
from tablegames.engine.values import read_value
from tablegames.storage.seats import Seat
from tablegames.ward.settings import SHIPPED, USUAL, Setting
from tablegames.ward.settings.kept import KeptSettings

from ...boards import Fields
from ...boards.picker import Picker
from ...web import render
from .shelf import ShelvingSettings, every_setting, kept_settings, setting_named

THE_LESSONS = "in-this-lesson"


def prepare(seats: tuple[Seat, ...], options: Fields) -> Fields:
    """A form gives a setting's name. A lesson may give a whole one."""
    chosen = options.get("setting", USUAL)
    if not isinstance(chosen, str):
        return options
    require(
        chosen in SHIPPED or chosen.startswith("own-"), f"Our settings are {', '.join(SHIPPED)}."
    )
    return {**options, "setting": None if chosen == USUAL else setting_named(chosen)}


class SettingPicker(Picker, ShelvingSettings):
    option = "setting"

    @property
    def topics(self) -> Set[str]:
        return {KeptSettings.topic}

    def draw(self, chosen: object, live: bool = True) -> Markup:
        settings, name = every_setting(), chosen or USUAL
        if not isinstance(name, str):
            held = read_value(chosen, Setting, "This lesson's setting")
            name = next((name for name, each in settings.items() if each == held), THE_LESSONS)
            settings[name] = held
        return render(
            "ward/settings/picker.html",
            settings=settings,
            chosen=name if name in settings else USUAL,
            gone=name not in settings,
            the_lessons=THE_LESSONS,
            live=live,
            shelf=self.shelf(shown=False),
        )

    def for_lesson(self, chosen: object, held: object) -> object:
        """One of ours by name, and a copy of any other."""
        if chosen in (None, THE_LESSONS):
            return held
        if chosen in SHIPPED:
            return None if chosen == USUAL else chosen
        return msgspec.json.decode(msgspec.json.encode(kept_settings().named(str(chosen))))
