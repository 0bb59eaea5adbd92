"""The patient's face on a page: one of ours, which shows how they feel, or a drawing."""

import base64
from functools import cache
from typing import Literal

from markupsafe import Markup

from tablegames.engine import require
from tablegames.ward.faces import MAX_DRAWING_BYTES, STOCK_FACES, WEBP, StockFace
from tablegames.ward.view import WardView

from ..boards import Fields, Scene
from ..cards import pictures
from ..cards.draft import MAX_DRAWN_PIXELS, Drawing
from ..web.screen import read_field
from ..web.templates import render

Mood = Literal["unsure", "better", "worse", "asleep"]

SIDE = 240
"""Of a drawing: about its size on a projector."""
_LABELS: dict[StockFace, str] = {
    "bandage": "A bandaged head",
    "curls": "Curly hair",
    "granny": "Grey hair and glasses",
    "scarf": "A headscarf",
    "beard": "A big beard",
}


def portrait(view: WardView) -> Markup:
    if view.drawing.startswith(WEBP):
        image = Markup('<img class="ward-face" src="{}" alt="The patient, as drawn">')
        return image.format(view.drawing)
    return stock_face(view.face, _mood(view))


@cache
def stock_face(name: StockFace, mood: Mood = "unsure") -> Markup:
    drawn = render("ward/faces.html", name=name, mood=mood, label=_label(name))
    return Markup(" ".join(drawn.split()).replace("> <", "><"))


def face_labels() -> list[tuple[StockFace, str]]:
    return [(name, _label(name)) for name in STOCK_FACES]


def with_drawing(scene: Scene, fields: Fields) -> Fields:
    """A move's fields, with what came from the pad made small, or left out for one of our faces."""
    rest = {name: value for name, value in fields.items() if name != "drawing"}
    if fields.get("face") != "drawn":
        return rest
    require(fields.get("drawing"), "The pad is empty. Draw a face, or pick one.", "W2")
    drawn = read_field("drawing", Drawing, fields)
    assert isinstance(drawn, bytes)
    small = pictures.shrunk(drawn, MAX_DRAWING_BYTES, MAX_DRAWN_PIXELS, SIDE)
    return rest | {"face": STOCK_FACES[0], "drawing": WEBP + base64.b64encode(small).decode()}


def _label(name: StockFace) -> str:
    return _LABELS.get(name, name.capitalize())


def _mood(view: WardView) -> Mood:
    if view.fate in ("recovery", "manageable"):
        return "better"
    if view.fate == "death":
        return "asleep"
    dice = view.deciding_dice if view.fate else view.condition
    if view.fate == "terminal" or dice.worse > dice.better:
        return "worse"
    return "better" if dice.better > dice.worse else "unsure"
