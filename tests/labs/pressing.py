"""Work a lab's controls by the names that its page gives them."""

import json

from bs4 import BeautifulSoup
from msgspec.structs import replace

from tablegames_widgets.labs import Bench, Brief


def open_lab(kind, pupils=(), free=None, **start):
    brief = Brief(replace(kind.briefs()[0].start, **start), free=free)
    return kind.screen(Bench(kind, brief, pupils=pupils))


def page_of(screen):
    return BeautifulSoup(screen.render(), "html.parser")


def words(screen):
    return " ".join(page_of(screen).get_text().split())


def control(screen, name):
    """Its action and fields."""
    found = _named(screen, name)
    return found["data-action"], json.loads(found.get("data-fields", "{}"))


def press(screen, name):
    screen.act(*control(screen, name))


def options(screen, name):
    return {each.get_text(): each["value"] for each in _named(screen, name).select("option")}


def choose(screen, name, option):
    action, fields = control(screen, name)
    screen.act(action, fields | {_named(screen, name)["name"]: options(screen, name)[option]})


def _named(screen, name):
    controls = page_of(screen).select("[data-action]")
    return next(
        each for each in controls if name in (each.get("aria-label"), each.get_text().strip())
    )
